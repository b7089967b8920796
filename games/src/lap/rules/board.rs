//! A board divided into labelled regions.

use std::fmt;

use super::geometry::Geometry;
use crate::lap::{Answer, Lap, Window};
use crate::limits::LAP_REGIONS;
use crate::{Cell, Size, Stream, Turn};

/// A legal division of a board into labelled regions. It prints as `1122/1122/3344/3344`.
///
/// [`Lap::board`](crate::lap::Lap::board) builds one. Equal boards have equal labels too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(in crate::lap) size: Size,
    /// The cells of each region, then empty sets.
    pub(in crate::lap) masks: [u128; LAP_REGIONS],
}

impl Board {
    /// The region of `cell`, counted from 0, or `None` if the cell is off the board.
    pub fn region_at(&self, cell: Cell) -> Option<usize> {
        let index = self.size.index_of(cell)?;
        self.masks.iter().position(|mask| mask >> index & 1 == 1)
    }

    /// What this board answers to `window`, or `None` if the window is not wholly on it.
    pub fn answer(&self, window: Window) -> Option<Answer> {
        window.is_on(self.size).then(|| self.look(window))
    }

    /// The number of neighbouring pairs of cells that lie in different regions: the length of all
    /// borders.
    pub fn cut_edges(&self) -> usize {
        let geometry = Geometry::<u128>::new(self.size);
        let cut = |&mask: &u128| {
            let others = geometry.all & !mask;
            (geometry.right_of(mask) & others).count_ones()
                + (mask << geometry.width & others).count_ones()
        };
        self.masks.iter().map(cut).sum::<u32>() as usize
    }

    /// Deals the labels anew at random. A hider should, since labels in any fixed order would leak
    /// positions.
    pub fn shuffle_labels(&mut self, stream: &mut Stream) {
        let regions = self.regions();
        stream.shuffle(&mut self.masks[..regions]);
    }

    pub(in crate::lap) fn regions(&self) -> usize {
        self.masks.iter().filter(|&&mask| mask != 0).count()
    }

    /// The answer to a `window` that is on the board.
    pub(in crate::lap) fn look(&self, window: Window) -> Answer {
        let cells = window.mask(self.size);
        let counts = self.masks.map(|mask| (mask & cells).count_ones() as u8);
        Answer::from_counts(counts, self.regions())
    }

    pub(in crate::lap) fn fits(&self, window: Window, answer: Answer) -> bool {
        let cells = window.mask(self.size);
        let mut counts = self.masks.iter().zip(answer.counts());
        counts.all(|(mask, &count)| (mask & cells).count_ones() == u32::from(count))
    }

    pub(in crate::lap) fn fits_all(&self, turns: &[Turn<Lap>]) -> bool {
        turns.iter().rev().all(|t| self.fits(t.shot, t.answer))
    }

    /// Visits this board with the labels of `regions` in every order.
    pub(in crate::lap) fn relabellings(&mut self, regions: &[usize], visit: &mut dyn FnMut(&Self)) {
        let Some((&first, rest)) = regions.split_first() else {
            return visit(self);
        };
        for &other in regions {
            self.masks.swap(first, other);
            self.relabellings(rest, visit);
            self.masks.swap(first, other);
        }
    }

    /// The regions without their labels.
    pub(in crate::lap) fn shapes(&self) -> [u128; LAP_REGIONS] {
        let mut shapes = self.masks;
        shapes.sort_unstable();
        shapes
    }

    /// Each region's count in every window, without the labels. Twins have the same.
    pub(in crate::lap) fn signature(&self) -> [[u128; 4]; LAP_REGIONS] {
        let geometry = Geometry::<u128>::new(self.size);
        let corners = geometry.corners();
        let counts = |mask| geometry.window_counts(mask).map(|at| at & corners);
        let mut signature = self.masks.map(counts);
        signature.sort_unstable();
        signature
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.size.cells() {
            if cell.x() == 0 && cell.y() > 0 {
                f.write_str("/")?;
            }
            write!(f, "{}", self.region_at(cell).map_or(0, |region| region + 1))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
