//! Where the rival searches more eagerly than `minimax` would, and so where not to hide.
//!
//! Each shot is set against the shares that `minimax` gives the cells in the same position. That
//! is fair to the cells that a hunt never reached, and finds nothing in a rival with no habit.

use super::leans::{Basis, touch};
use crate::battleship::weighing::mixer::Mixer;
use crate::battleship::weighing::traits::Aim;
use crate::battleship::{Battleship, Cells};
use crate::learning::{rates::Rates, trust::Trust};
use crate::{Game, Stream, View};

/// A rival that learns is best foreseen by its last few games, and one that does not by many.
const MEMORIES: [f64; 3] = [0.5, 0.8, 0.95];
/// How strongly a ship shuns the cells that the rival likes.
const SHYNESS: f64 = 5.0;

#[derive(Clone)]
pub(super) struct Hiding {
    /// By memory and mark, the rival's shots out of those expected.
    eagerness: [Rates; MEMORIES.len()],
    /// In each memory, and last in the rival having no habit.
    trust: Trust,
}

impl Hiding {
    pub fn new(basis: &Basis) -> Self {
        Self {
            eagerness: MEMORIES.map(|memory| Rates::new(basis.usual.len(), memory, [1.0; 2])),
            trust: Trust::even(MEMORIES.len() + 1),
        }
    }

    pub fn learn(&mut self, hunt: &View<Battleship>, mixer: &mut Mixer) {
        let (game, area) = (hunt.game(), hunt.game().size().area());
        let index = |cell| game.shot_index(cell).unwrap_or(0);
        let (mut view, mut unused) = (View::new(game), Stream::new(0));
        let mut counts = vec![[0.0; 2]; area + 2];
        for turn in hunt.turns() {
            // The shots at a wounded ship tell where that ship lay, and little of the rival.
            if mixer.draw(&view, &mut unused).is_some() && mixer.survey.aim != Aim::Wound {
                let targets = &mixer.survey.targets;
                for target in targets {
                    let way = touch(Cells::of(target.cell), view.notes().hits());
                    for mark in way
                        .map(|way| area + way)
                        .into_iter()
                        .chain([index(target.cell)])
                    {
                        counts[mark][0] += f64::from(target.cell == turn.shot);
                        counts[mark][1] += f64::from(target.share);
                    }
                }
                let gain = |rates: &Rates| {
                    let each = targets
                        .iter()
                        .map(|it| rates.of(index(it.cell)) * it.share as f64);
                    rates.of(index(turn.shot)) / each.sum::<f64>()
                };
                self.trust
                    .weigh(self.eagerness.iter().map(gain).chain([1.0]));
            }
            let recorded = view.record(turn.shot, turn.answer);
            assert!(recorded.is_ok(), "another view has accepted this turn");
        }
        self.trust.end_game();
        for rates in &mut self.eagerness {
            rates.add(counts.iter().copied());
        }
    }

    pub fn weights(&self, basis: &Basis) -> Vec<f32> {
        let lean = |mark| {
            let logs = self.eagerness.iter().map(|rates| libm::log(rates.of(mark)));
            -self.trust.mean(logs)
        };
        let leans = Vec::from_iter((0..basis.usual.len()).map(lean));
        basis.on_minimax(&basis.weights(&leans, SHYNESS, 1.0))
    }
}
