//! The cells of a board in random order.

use std::sync::Arc;

use super::Battleship;
use super::cells::BITS;
use crate::game::{Cell, Game, Stream};

/// Deals the cells of a board like cards: in random order, each once. A deal is several times as
/// quick as [`Cells::pick`](super::Cells::pick).
#[derive(Clone, Debug)]
pub struct Deck {
    full: Arc<[Cell]>,
    cards: [Cell; BITS],
    /// The number of cards not yet dealt, which come first.
    left: usize,
}

impl Deck {
    /// A deck of every cell.
    pub fn new(game: &Battleship) -> Self {
        let mut deck = Self {
            full: game.shots().into(),
            cards: [Cell::new(0, 0); BITS],
            left: 0,
        };
        deck.reset();
        deck
    }

    /// Puts every cell back.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.left = self.full.len();
        self.cards[..self.left].copy_from_slice(&self.full);
    }

    /// Deals until a cell is `wanted`, and returns it. Those passed over stay out of the deck.
    #[inline(always)]
    pub fn deal(&mut self, stream: &mut Stream, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        while self.left > 0 {
            let at = stream.below(self.left) % BITS;
            let cell = self.cards[at];
            self.left -= 1;
            self.cards[at] = self.cards[self.left % BITS];
            if wanted(cell) {
                return Some(cell);
            }
        }
        None
    }
}
