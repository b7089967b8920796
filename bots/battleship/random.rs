//! Shoots at random and learns nothing: the floor for every other seeker.

use fogbench::battleship::Battleship;
use fogbench::{Cell, Error, Game, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots any cell that it has not shot yet";
    Strategy::seeker("random", summary, |game: &Battleship, _| {
        Ok(Random {
            deck: game.shots().to_vec(),
            left: 0,
        })
    })
}

/// Deals the cells like a deck of cards.
#[derive(Clone)]
struct Random {
    deck: Vec<Cell>,
    /// The cards not yet dealt, which come first in the deck.
    left: usize,
}

impl Seeker<Battleship> for Random {
    fn begin(&mut self) {
        self.left = 0;
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        if self.left == 0 {
            self.deck.copy_from_slice(view.game().shots());
            self.left = self.deck.len();
        }
        while self.left > 0 {
            let at = stream.below(self.left);
            let cell = self.deck[at];
            self.left -= 1;
            self.deck[at] = self.deck[self.left];
            if view.is_open(cell) {
                return Ok(Move::Shot(cell));
            }
        }
        Err(Error::new("every cell has been shot"))
    }
}
