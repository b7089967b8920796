//! A codebook for ships that share no edge, where the occupied cells say everything.

use super::tables::Tables;
use crate::battleship::{Answer, Battleship, Board, Notes};
use crate::bits::Bits;
use crate::rules::counting::partition;
use crate::{Cell, Codebook};

/// Codes that are the occupied cells of a board of up to 64.
pub(crate) struct Occupancy(pub Tables<u64>);

impl Occupancy {
    /// The cells of `within` that are joined to `cell`.
    fn ship(&self, within: u64, cell: usize) -> u64 {
        let mut ship = u64::at(cell);
        loop {
            let more = self.0.beside(ship) & within & !ship;
            if more == 0 {
                return ship;
            }
            ship |= more;
        }
    }
}

impl Codebook<Battleship> for Occupancy {
    fn board(&self, mut code: u64) -> Board {
        let ships = std::iter::from_fn(|| {
            let ship = self.ship(code, code.iter().next()?);
            code &= !ship;
            Some(ship)
        });
        self.0.board_of(ships)
    }

    fn gather(&self, codes: &mut [u64], shot: Cell, notes: &Notes) -> (Answer, usize) {
        let cell = self.0.index(shot);
        let misses = partition(codes, |code| !code.has(cell));
        if misses > 0 {
            return (Answer::Miss, misses);
        }
        // The hits that are joined to the shot are the same on every board.
        let fired = |&at: &usize| at == cell || notes.hits().contains(self.0.cells[at]);
        let hits = u64::of(self.ship(codes[0], cell).iter().filter(fired));
        let wreck = self.ship(hits, cell);
        let rim = self.0.beside(wreck) & !wreck;
        match partition(codes, |code| code.meets(rim)) {
            0 => (
                Answer::sinking(self.0.telling.sunk, wreck.len()),
                codes.len(),
            ),
            afloat => (Answer::Hit, afloat),
        }
    }
}
