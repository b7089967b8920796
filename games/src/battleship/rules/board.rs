//! A layout of ships, and its text form.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use super::cells::bit_of;
use crate::battleship::Cells;
use crate::{Cell, Result, Size, bail, excerpt};

/// A hidden fleet. It prints as rows joined by `/`, with `.` for water and a letter for each ship:
/// `aa./..b`. Letters go to the ships in reading order, so equal layouts print and compare equal.
#[derive(Clone)]
pub struct Board {
    pub(super) size: Size,
    ships: Vec<Cells>,
    occupied: Cells,
}

impl Board {
    /// A board with these ships, in any order. Whether it is legal is for
    /// [`check_board`](crate::Game::check_board) to say.
    #[inline]
    pub fn new(size: Size, ships: impl IntoIterator<Item = Cells>) -> Self {
        let ships = Vec::from_iter(ships);
        Self {
            size,
            occupied: Cells::union_of(&ships),
            ships,
        }
    }

    /// The cells of each ship, in no promised order.
    #[inline]
    pub fn ships(&self) -> impl ExactSizeIterator<Item = Cells> + Clone + '_ {
        self.ships.iter().copied()
    }

    /// The cells that hold a ship.
    #[inline]
    pub fn occupied(&self) -> Cells {
        self.occupied
    }

    /// The ship on `cell`. It looks at every ship, since to stop at the right one is a branch that
    /// no processor can foresee.
    #[inline(always)]
    pub(in crate::battleship) fn ship_on(&self, cell: Cell) -> Option<&Cells> {
        let bit = bit_of(cell);
        self.occupied.has_bit(bit).then_some(())?;
        let ships = self.ships.iter();
        ships.reduce(|found, ship| select_unpredictable(ship.has_bit(bit), ship, found))
    }

    /// Reads the text of a board of `size`, legal or not.
    pub(in crate::battleship) fn parse(text: &str, size: Size) -> Result<Self> {
        let rows: Vec<&str> = text.split('/').map(str::trim).collect();
        let is_stray = |letter: &char| *letter != '.' && !letter.is_ascii_alphabetic();
        if let Some(stray) = rows.iter().flat_map(|row| row.chars()).find(is_stray) {
            bail!(
                "the board has `{}`; write `.` for water, a letter from a to z for each ship and \
                 `/` between rows",
                excerpt(&stray.escape_debug().to_string())
            );
        }
        if rows.len() != size.height() {
            bail!(
                "size={size} takes {} rows joined by `/`, but the board has {}",
                size.height(),
                rows.len()
            );
        }
        let mut ships = [Cells::EMPTY; 26];
        for (y, row) in rows.iter().enumerate() {
            if row.len() != size.width() {
                bail!(
                    "size={size} takes {} cells in a row, but row {} has {}",
                    size.width(),
                    y + 1,
                    row.len()
                );
            }
            for (x, letter) in row.bytes().enumerate().filter(|cell| cell.1 != b'.') {
                let ship = usize::from(letter.to_ascii_lowercase() - b'a');
                ships[ship] |= Cells::of(Cell::new(x, y));
            }
        }
        let ships = ships.into_iter().filter(|ship| !ship.is_empty());
        Ok(Self::new(size, ships))
    }

    fn sorted_ships(&self) -> Vec<Cells> {
        let mut ships = self.ships.clone();
        ships.sort_unstable();
        ships
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.sorted_ships() == other.sorted_ships()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.sorted_ships().hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut seen = Vec::with_capacity(self.ships.len());
        let mut letter = |ship| {
            let place = seen.iter().position(|&other| other == ship);
            let place = place.unwrap_or_else(|| {
                seen.push(ship);
                seen.len() - 1
            });
            ('a'..='z').nth(place).unwrap_or('?')
        };
        let mut text = String::with_capacity(self.size.area() + self.size.height());
        for cell in self.size.cells() {
            if cell.x() == 0 && cell.y() > 0 {
                text.push('/');
            }
            text.push(self.ship_on(cell).map_or('.', &mut letter));
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
