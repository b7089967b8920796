//! The phases of a LAP hunt, and small changes to a division.

use super::sampling::dice::Dice;
use super::sampling::draw::free_walk;
use super::{Board, Candidates, Lap, Solver};
use crate::{Bits, Phase, Stream, Study, Turn, View};

const PHASES: [Phase; 3] = [
    Phase {
        name: "opening",
        meaning: "while too many boards fit to list them",
    },
    Phase {
        name: "endgame",
        meaning: "once the boards that fit can be listed",
    },
    Phase {
        name: Phase::LATE_CLAIM,
        meaning: "once no shot could improve a claim",
    },
];
/// The endgame begins with this many boards left.
const ENDGAME_BOARDS: usize = 1500;

impl Study<Self> for Lap {
    fn phases(&self) -> &'static [Phase] {
        &PHASES
    }

    fn phase(&self, view: &View<Self>, _: &Board) -> usize {
        let listed = Candidates::list(view, ENDGAME_BOARDS);
        listed.map_or(0, |boards| 1 + usize::from(boards.final_claim().is_some()))
    }

    fn bits(&self, turns: &[Turn<Self>]) -> Vec<Bits> {
        let (mut solver, mut view) = (Solver::thorough(self), View::new(self));
        let of_turn = |turn: &Turn<Self>| {
            let splits = solver.candidates(&view).splits();
            let played = splits.iter().find(|split| split.window == turn.shot);
            let total: f64 = splits.iter().map(|split| split.entropy).sum();
            let bits = Bits {
                played: played.map_or(0.0, |split| split.entropy),
                mean: total / view.open_shots().count() as f64,
                best: splits.first().map_or(0.0, |split| split.entropy),
            };
            view.record(turn.shot, turn.answer).ok().map(|()| bits)
        };
        turns.iter().map_while(of_turn).collect()
    }

    /// Walks just far enough to hand a few cells over, and now and then deals the labels anew.
    fn nudge(&self, board: &Board, stream: &mut Stream) -> Board {
        const STRIDE: f64 = 0.02;
        const STOPS: usize = 16;
        let start = std::slice::from_ref(board);
        let mut walked = free_walk(self, STRIDE).run(start, STOPS, &mut Dice(stream.bits()));
        let first_change = walked.iter().position(|new| new != board);
        let mut new = walked.swap_remove(first_change.unwrap_or(0));
        if stream.below(16) == 0 {
            new.shuffle_labels(stream);
        }
        new
    }
}
