//! Shots and their answers.

use std::fmt;

use crate::limits::LAP_REGIONS;
use crate::rules::grid::column_letter;
use crate::{Cell, Result, Size, bail};

/// A shot: a square of 2x2 cells, written with its columns and rows.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::{Cell, lap::Window};
///
/// assert_eq!(Window::new(Cell::new(5, 4)).to_string(), "FG-5,6");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Window(Cell);

impl Window {
    /// The window with this top-left cell.
    pub const fn new(top_left: Cell) -> Self {
        Self(top_left)
    }

    /// The top-left cell.
    pub const fn top_left(self) -> Cell {
        self.0
    }

    /// The four cells, in reading order.
    pub fn cells(self) -> [Cell; 4] {
        [0, 1, 2, 3].map(|at| Cell::new(self.0.x() + at % 2, self.0.y() + at / 2))
    }

    /// Whether all four cells lie on a board of `size`.
    pub(in crate::lap) fn is_on(self, size: Size) -> bool {
        self.0.x() + 1 < size.width() && self.0.y() + 1 < size.height()
    }

    /// The place of the top-left cell in reading order.
    pub(in crate::lap) fn corner(self, size: Size) -> usize {
        self.0.y() * size.width() + self.0.x()
    }

    /// The cells of a window that is on the board.
    pub(in crate::lap) fn mask(self, size: Size) -> u128 {
        (3 | 3 << size.width()) << self.corner(size)
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y) = (self.0.x(), self.0.y());
        let (left, right) = (column_letter(x), column_letter(x + 1));
        write!(f, "{left}{right}-{},{}", y + 1, y + 2)
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// How many of a window's four cells lie in each region. It prints as `0,2,1,1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Answer {
    counts: [u8; LAP_REGIONS],
    regions: u8,
}

impl Answer {
    /// The answer with one count for each region.
    ///
    /// # Errors
    /// Unless there are 2 to 6 counts that add up to 4.
    pub fn new(counts: &[u8]) -> Result<Self> {
        if !(2..=LAP_REGIONS).contains(&counts.len()) {
            let given = counts.len();
            bail!("an answer has one count for each of 2 to {LAP_REGIONS} regions, not {given}");
        }
        let total: u32 = counts.iter().map(|&count| u32::from(count)).sum();
        if total != 4 {
            bail!("the counts add up to {total}, but a window has 4 cells");
        }
        let mut padded = [0; LAP_REGIONS];
        padded[..counts.len()].copy_from_slice(counts);
        Ok(Self::from_counts(padded, counts.len()))
    }

    /// The number of cells in each region.
    pub fn counts(&self) -> &[u8] {
        &self.counts[..usize::from(self.regions)]
    }

    pub(in crate::lap) fn from_counts(counts: [u8; LAP_REGIONS], regions: usize) -> Self {
        Self {
            counts,
            regions: regions as u8,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (region, count) in self.counts().iter().enumerate() {
            write!(f, "{}{count}", if region == 0 { "" } else { "," })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
