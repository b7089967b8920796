//! Shoots a fixed pattern, and claims once the board is certain.
//!
//! The pattern tiles the board with windows, then shoots those where four tiles meet, then the rest.

use fogbench::lap::{Lap, Prover, Window};
use fogbench::{Error, Game, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Covers the board in a fixed pattern, and claims once certain";
    Strategy::seeker("sweep", summary, |game, _| Ok(Sweep::new(game)))
}

#[derive(Clone)]
struct Sweep {
    pattern: Vec<Window>,
    prover: Prover,
}

impl Sweep {
    fn new(game: &Lap) -> Self {
        // On an odd side the last tile overlaps the one before it.
        let starts_tile = |at: usize, side: usize| at.is_multiple_of(2) || at + 2 == side;
        let mut pattern = game.shots().to_vec();
        pattern.sort_by_key(|window| {
            let (cell, size) = (window.top_left(), game.size());
            let across = starts_tile(cell.x(), size.width());
            match (across, starts_tile(cell.y(), size.height())) {
                (true, true) => 0,
                (false, false) => 1,
                _ => 2,
            }
        });
        Self {
            pattern,
            prover: Prover::default(),
        }
    }
}

impl Seeker<Lap> for Sweep {
    fn begin(&mut self) {
        self.prover = Prover::default();
    }

    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        if let Some(board) = self.prover.final_claim(view)? {
            return Ok(Move::claim(board));
        }
        let next = self.pattern.iter().find(|&&window| view.is_open(window));
        let shot = next.copied().map(Move::Shot);
        shot.ok_or_else(|| Error::new("every window has been shot"))
    }
}
