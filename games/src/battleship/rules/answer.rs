//! The referee's answers.

use std::fmt;

use super::cells::{STRIDE, cell_at};
use crate::battleship::{Cells, Sunk};

/// What a shot found. It prints as `miss`, `hit`, `sunk`, `sunk 3`, `hit ship 2` or `sunk B-2+B-3`.
///
/// A bot for all rules matches on [`plain`](Self::plain), which is never [`Told`](Self::Told).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// A tag of its own, since one that is packed into the detail must be decoded at every shot.
#[repr(u8)]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that has cells left or, under [`Sunk::None`], any ship.
    Hit,
    /// The last cell of a ship, with the ship's size under [`Sunk::Length`].
    Sunk(Option<u8>),
    /// A hit or a sinking that also tells the [`ship`](Self::ship) or its [`wreck`](Self::wreck).
    Told(Detail),
}

/// The content of an [`Answer::Told`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Detail {
    /// The ship's place in the fleet plus 1, or 0.
    ship: u8,
    /// The size of the sunk ship, [`UNTOLD`], or 0 for a hit.
    length: u8,
    wreck: Outline,
}

const UNTOLD: u8 = u8::MAX;

/// The cells of a ship in three bytes, which keeps a turn within a machine word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Outline {
    /// The bit of the top left corner of the box around it.
    corner: u8,
    /// Nine bits for the cells of a box of 3x3 or 4x2, in reading order, and above them its width.
    /// A straight ship has only a width of 1 if it runs down, or else [`Self::ACROSS`].
    form: [u8; 2],
}

impl Outline {
    const CELL_BITS: usize = 9;
    const ACROSS: usize = STRIDE;

    /// `ship` must be one of the game's placements.
    fn of(ship: Cells) -> Self {
        let (xs, ys) = (ship.iter().map(|it| it.x()), ship.iter().map(|it| it.y()));
        let (left, top) = (xs.clone().min().unwrap_or(0), ys.clone().min().unwrap_or(0));
        let (width, cells) = match (xs.max().unwrap_or(0) - left + 1, ys.max()) {
            (1, _) => (1, 0),
            (_, bottom) if bottom == Some(top) => (Self::ACROSS, 0),
            (width, _) => {
                let places = ship.iter().map(|it| (it.y() - top) * width + it.x() - left);
                (width, places.map(|place| 1 << place).sum())
            }
        };
        Self {
            corner: (top * STRIDE + left) as u8,
            form: ((width << Self::CELL_BITS | cells) as u16).to_le_bytes(),
        }
    }

    fn cells(self, length: u8) -> Option<Cells> {
        let form = usize::from(u16::from_le_bytes(self.form));
        let width = Some(form >> Self::CELL_BITS).filter(|&width| width > 0)?;
        let cells = match form % (1 << Self::CELL_BITS) {
            0 => (1 << length) - 1,
            bent => bent,
        };
        let places = (0..STRIDE).filter(|place| cells >> place & 1 == 1);
        let bit = |place| usize::from(self.corner) + place / width * STRIDE + place % width;
        Some(places.map(bit).map(cell_at).collect())
    }
}

impl Answer {
    /// The same answer as a miss, a hit or a sinking. A wreck's cells become its size.
    #[inline]
    #[must_use]
    pub fn plain(self) -> Self {
        match self {
            Self::Told(Detail { length: 0, .. }) => Self::Hit,
            Self::Told(it) => Self::Sunk(Some(it.length).filter(|&length| length != UNTOLD)),
            plain => plain,
        }
    }

    /// Under `named=yes`, the place in the fleet of the ship that was struck, from 0. Ships of
    /// equal size are numbered in the order in which they are first hit.
    #[inline]
    pub fn ship(self) -> Option<usize> {
        match self {
            Self::Told(detail) => usize::from(detail.ship).checked_sub(1),
            _ => None,
        }
    }

    /// Under [`Sunk::Cells`], the cells of the ship that sank.
    #[inline]
    pub fn wreck(self) -> Option<Cells> {
        match self {
            Self::Told(detail) => detail.wreck.cells(detail.length),
            _ => None,
        }
    }

    /// The plain answer to the last cell of a ship of `length` cells.
    #[inline(always)]
    pub(in crate::battleship) fn sinking(sunk: Sunk, length: usize) -> Self {
        Self::Sunk((sunk == Sunk::Length).then_some(length as u8))
    }

    /// This plain hit or sinking, with what else is told.
    pub(in crate::battleship) fn telling(self, ship: Option<usize>, wreck: Option<Cells>) -> Self {
        let length = match (self, wreck) {
            (_, None) if ship.is_none() => return self,
            (_, Some(wreck)) => wreck.len() as u8,
            (Self::Sunk(length), _) => length.unwrap_or(UNTOLD),
            _ => 0,
        };
        Self::Told(Detail {
            ship: ship.map_or(0, |ship| ship as u8 + 1),

            length,
            wreck: wreck.map(Outline::of).unwrap_or_default(),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.plain(), self.wreck()) {
            (_, Some(wreck)) => {
                let cells = Vec::from_iter(wreck.iter().map(|cell| cell.to_string()));
                write!(f, "sunk {}", cells.join("+"))
            }
            (Self::Miss, _) => f.write_str("miss"),
            (Self::Sunk(None), _) => f.write_str("sunk"),
            (Self::Sunk(Some(length)), _) => write!(f, "sunk {length}"),
            _ => f.write_str("hit"),
        }?;
        self.ship().map_or(Ok(()), |ship| write!(f, " ship {ship}"))
    }
}
