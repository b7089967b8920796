//! Sizes and cells of rectangular boards.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, excerpt};

/// The width and height of a board, written `10x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    #[doc(hidden)]
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height }
    }

    /// Reads `WxH` with both sides in `sides`.
    pub(crate) fn parse(text: &str, sides: std::ops::RangeInclusive<u8>) -> Result<Self> {
        let side = |text: &str| text.trim().parse().ok().filter(|n| sides.contains(n));
        let halves = text.split_once(['x', 'X', '×']);
        let size = halves.and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)));
        let (text, least, most) = (excerpt(text), sides.start(), sides.end());
        let cure = format!("write WIDTHxHEIGHT with sides from {least} to {most}, as in 8x8");
        size.ok_or_else(|| Error::new(format!("`{text}` is no size; {cure}")))
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The place of `cell` in reading order, or `None` if it is off the board.
    #[inline(always)]
    pub fn index_of(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x(), cell.y());
        (x < self.width() && y < self.height()).then(|| y * self.width() + x)
    }

    /// The ways to turn or flip the board onto itself, each as what it does to a cell.
    pub(crate) fn mirrors(self) -> impl Iterator<Item = impl Fn(Cell) -> Cell + Copy> + Clone {
        let mirror = move |way: usize| {
            move |cell: Cell| {
                let flip = |bit: usize, at: usize, side: usize| [at, side - 1 - at][way >> bit & 1];
                let x = flip(0, cell.x(), self.width());
                let y = flip(1, cell.y(), self.height());
                let (x, y) = if way < 4 { (x, y) } else { (y, x) };
                Cell::new(x, y)
            }
        };
        (0..if self.width == self.height { 8 } else { 4 }).map(mirror)
    }

    /// Every cell in reading order: row by row, from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One square of a board, written with a column letter and a row number. Cells sort in reading
/// order.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::Cell;
///
/// assert_eq!(Cell::new(1, 4).to_string(), "B-5");
/// assert_eq!("b5".parse(), Ok(Cell::new(1, 4)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
// The row in the high byte. Two fields would be stored apart and then loaded together, which stalls
// the processor at each move that a seeker returns.
pub struct Cell(u16);

impl Cell {
    /// The cell in column `x` and row `y`, both counted from 0 at the top left.
    #[inline(always)]
    pub const fn new(x: usize, y: usize) -> Self {
        // Saturating keeps a wild coordinate off every board; wrapping could bring it back on.
        const fn narrow(n: usize) -> u16 {
            if n > 255 { 255 } else { n as u16 }
        }
        Self(narrow(y) << 8 | narrow(x))
    }

    /// The column, from 0 at the left.
    #[inline(always)]
    pub const fn x(self) -> usize {
        self.0 as usize % 256
    }

    /// The row, from 0 at the top.
    #[inline(always)]
    pub const fn y(self) -> usize {
        self.0 as usize / 256
    }
}

/// The letter of column `x`, or `?` past Z.
pub fn column_letter(x: usize) -> char {
    ('A'..='Z').nth(x).unwrap_or('?')
}

/// The columns of a Russian board, which has no Ё and no Й.
const RUSSIAN_COLUMNS: &str = "АБВГДЕЖЗИКЛМНОПР";

/// The column that a Latin or a Russian `letter` names.
pub(crate) fn column_of(letter: char) -> Option<usize> {
    let capital = letter.to_uppercase().next()?;
    match letter.is_ascii_alphabetic() {
        true => Some(capital as usize - 'A' as usize),
        false => RUSSIAN_COLUMNS.chars().position(|known| known == capital),
    }
}

/// Says which column is meant by each Russian letter in `text` that looks like another Latin one.
pub(crate) fn lookalike_columns(text: &str) -> impl Iterator<Item = String> {
    let before_rows = text.split_inclusive(|letter: char| letter.is_ascii_digit());
    let before_rows = before_rows.filter(|part| part.ends_with(|end: char| end.is_ascii_digit()));
    let words = before_rows.filter_map(|part| {
        let mut words = part.rsplit(|letter: char| !letter.is_alphabetic());
        words.find(|word| !word.is_empty())
    });
    let columns = words.filter(|word| word.chars().count() <= 2);
    let letters = columns.flat_map(str::chars).flat_map(char::to_uppercase);
    let lookalikes = letters.filter(|&letter| "ВЕКМНОР".contains(letter));
    let columns = lookalikes.filter_map(|letter| Some((letter, column_of(letter)?)));
    columns.map(|(letter, x)| {
        let (number, latin) = (x + 1, column_letter(x));
        format!("The Cyrillic {letter} is column {number}, written {latin} here.")
    })
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", column_letter(self.x()), self.y() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell {{ y: {}, x: {} }}", self.y(), self.x())
    }
}

impl FromStr for Cell {
    type Err = Error;

    /// Reads a cell as people write it: `B-2`, `b2`, `B 2`, or in Russian `Б2`.
    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let mut letters = text.trim().chars();
            let x = column_of(letters.next()?)?;
            let is_gap = |c: char| c.is_whitespace() || matches!(c, '-' | '–' | '—' | '−');
            let digits = letters.as_str().trim_start_matches(is_gap);
            let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            Some(Self::new(x, row.checked_sub(1)?.into()))
        };
        let cure = "write a column letter and a row number, as in B-2";
        read().ok_or_else(|| Error::new(format!("`{}` is no cell; {cure}", excerpt(text.trim()))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_read_as_people_write_them() {
        for text in ["B-12", "b12", "B 12", " b – 12 "] {
            assert_eq!(text.parse(), Ok(Cell::new(1, 11)), "{text}");
        }
        for text in ["", "B", "2", "B0", "B+2", "BB2", "é2", "B-999", "B2x"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_wild_coordinate_stays_off_the_board() {
        assert_eq!(Size::new(4, 3).index_of(Cell::new(3, 2)), Some(11));
        assert_eq!(Size::new(4, 3).index_of(Cell::new(256, 0)), None);
    }

    #[test]
    fn sizes_keep_to_their_range() {
        assert_eq!(Size::parse("4X16", 1..=16), Ok(Size::new(4, 16)));
        for text in ["4", "0x4", "17x4", "4x4x4", "x"] {
            assert!(Size::parse(text, 1..=16).is_err(), "{text}");
        }
    }
}
