//! Shoots random windows, and claims once the board is certain.

use fogbench::lap::{Lap, Prover};
use fogbench::{Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Shoots random windows, and claims once certain";
    Strategy::seeker("random", summary, |_, _| Ok(Random::default()))
}

#[derive(Clone, Default)]
struct Random {
    prover: Prover,
}

impl Seeker<Lap> for Random {
    fn begin(&mut self) {
        self.prover = Prover::default();
    }

    fn choose(&mut self, view: &View<Lap>, stream: &mut Stream) -> Result<Move<Lap>> {
        if let Some(board) = self.prover.final_claim(view)? {
            return Ok(Move::claim(board));
        }
        let shot = view.random_shot(stream).map(Move::Shot);
        shot.ok_or_else(|| Error::new("every window has been shot"))
    }
}
