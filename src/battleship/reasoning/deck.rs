//! The cells in a random order.

use crate::battleship::{Battleship, shoot};
use crate::error::Result;
use crate::game::{Cell, Game, Move, Seeker, Stream, View};

/// A seeker that shuffles the cells once a hunt and shoots the open ones in that order, which is
/// quicker than [`View::random_shot`] at each turn. Another seeker can keep one for blind shots.
#[derive(Clone, Debug, Default)]
pub struct Deck(Vec<Cell>);

impl Seeker<Battleship> for Deck {
    #[inline]
    fn begin(&mut self) {
        self.0.clear();
    }

    // Inlined early, its test of the cell merges with the referee's.
    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        loop {
            match self.0.pop() {
                Some(cell) if view.is_open(cell) => return Ok(Move::Shot(cell)),
                Some(_) => {}
                None if view.turns().len() < view.game().shots().len() => {
                    self.0.extend_from_slice(view.game().shots());
                    stream.shuffle(&mut self.0);
                }
                None => return shoot(None),
            }
        }
    }
}
