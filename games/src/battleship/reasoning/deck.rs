//! The cells in a random order.

use crate::battleship::rules::cells::{bit_of, cell_at};
use crate::battleship::{Battleship, shoot};
use crate::cpu::tuned;
use crate::{Cell, Game, Move, Result, Seeker, Size, Stream, View};

/// A seeker that shuffles the cells once a hunt and shoots the open ones in that order, which is
/// quicker than [`View::random_shot`] at each turn. Another seeker can keep one for blind shots.
#[derive(Clone, Debug, Default)]
pub struct Deck {
    cells: Vec<Cell>,
    /// How many of them have been dealt.
    dealt: usize,
    /// Scratch space. `u32`s shuffle faster than cells, which have two bytes.
    bits: Vec<u32>,
    /// What that starts from, on a board of `size`.
    unshuffled: Vec<u32>,
    size: Option<Size>,
}

impl Deck {
    fn shuffle(&mut self, game: &Battleship, stream: &mut Stream) {
        if self.size.replace(game.size()) != Some(game.size()) {
            self.unshuffled = game
                .shots()
                .iter()
                .map(|&cell| bit_of(cell) as u32)
                .collect();
        }
        tuned!(move || {
            self.bits.clone_from(&self.unshuffled);
            stream.shuffle(&mut self.bits);
            self.cells.clear();
            // From the end, as in stored runs.
            self.cells
                .extend(self.bits.iter().rev().map(|&bit| cell_at(bit as usize)));
            self.dealt = 0;
        })
    }
}

impl Seeker<Battleship> for Deck {
    #[inline]
    fn begin(&mut self) {
        self.dealt = self.cells.len();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        loop {
            if let Some(&cell) = self.queued().first() {
                self.dealt += 1;
                if view.is_open(cell) {
                    return Ok(Move::Shot(cell));
                }
            } else if view.turns().len() < view.game().shots().len() {
                self.shuffle(view.game(), stream);
            } else {
                return shoot(None);
            }
        }
    }

    #[inline]
    fn queued(&self) -> &[Cell] {
        &self.cells[self.dealt..]
    }
}
