//! The cells in a random order.

use crate::battleship::Battleship;
use crate::game::{Cell, Game, Stream, View};

/// The cells of a board, shuffled once a hunt, which is quicker than [`View::random_shot`] at each
/// turn. A seeker keeps one, and calls [`reset`](Self::reset) as a hunt begins.
#[derive(Clone, Debug, Default)]
pub struct Deck(Vec<Cell>);

impl Deck {
    /// Has the next [`deal`](Self::deal) shuffle all the cells again.
    #[inline]
    pub fn reset(&mut self) {
        self.0.clear();
    }

    /// The next cell that has not been shot, while there is one.
    #[inline]
    pub fn deal(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        loop {
            match self.0.pop() {
                Some(cell) if view.is_open(cell) => return Some(cell),
                Some(_) => {}
                None => self.shuffle(view.game().shots(), view.turns().len(), stream)?,
            }
        }
    }

    /// Out of line, so that a seeker that only deals is small enough to join the hunt's loop.
    #[cold]
    #[inline(never)]
    fn shuffle(&mut self, cells: &[Cell], shots: usize, stream: &mut Stream) -> Option<()> {
        (shots < cells.len()).then(|| {
            self.0.extend_from_slice(cells);
            stream.shuffle(&mut self.0);
        })
    }
}
