//! Shoots the window whose answer has the most entropy over the boards that are still possible.
//! It claims only when an exhaustive search has proved the claim.

use fogbench::lap::{Lap, Prior, Solver};
use fogbench::{Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Shoots the window whose answer is least predictable, and claims once certain";
    Strategy::seeker("entropy", summary, |game, _| Ok(Entropy(Solver::new(game))))
        .expecting(1000, |game, _, sample| {
            Prior::new(game, sample).map(Informed)
        })
}

#[derive(Clone)]
struct Entropy(Solver);

impl Seeker<Lap> for Entropy {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        let candidates = self.0.candidates(view);
        match candidates.final_claim() {
            Some(board) => Ok(Move::claim(board)),
            None => candidates.greedy_shot(view).map(Move::Shot),
        }
    }
}

#[derive(Clone)]
struct Informed(Prior);

impl Seeker<Lap> for Informed {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        self.0.best_move(view)
    }
}
