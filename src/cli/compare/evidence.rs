//! What the rounds of two bots say about the first.

use crate::game::Ending;
use crate::game::referee::Seat;
use crate::run::batch::Batch;
use crate::run::lineup::Lineup;
use crate::run::schedule::Digest;
use crate::stats::{Estimate, Moments, share_over_rounds};

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    /// The games that the first bot won.
    wins: u8,
    /// By uniform board and by bot, the shots of a whole hunt if it was solved.
    shots: [[Option<u32>; 2]; 2],
}

/// A block's rounds, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Rounds(pub Vec<Round>);

impl Digest for Rounds {
    fn absorb(&mut self, lineup: &Lineup, batch: &Batch) {
        let shots = |bot: usize, hunt: usize| {
            let outcome = batch.outcomes[lineup.bots[bot].seeker][0][hunt]?;
            (outcome.ending == Ending::Solved).then_some(outcome.shots)
        };
        self.0.extend((0..batch.len()).map(|at| Round {
            wins: u8::from(batch.verdicts[0][1][at].winner == Seat::Starter)
                + u8::from(batch.verdicts[1][0][at].winner == Seat::Second),
            shots: [2 * at, 2 * at + 1].map(|hunt| [0, 1].map(|bot| shots(bot, hunt))),
        }));
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// The rounds in which the first bot won no, one and two games.
    pub scores: [u64; 3],
    /// By bot, the boards that it solved.
    pub solved: [u64; 2],
    /// By bot, its shots on the boards that both solved.
    pub shots: [u64; 2],
    /// The first bot's shots less the second's, on each of those boards.
    pub differences: Moments,
}

impl Evidence {
    pub fn add(&mut self, round: &Round) {
        self.scores[usize::from(round.wins)] += 1;
        for shots in round.shots {
            for (solved, shots) in self.solved.iter_mut().zip(shots) {
                *solved += u64::from(shots.is_some());
            }
            if let [Some(first), Some(second)] = shots {
                self.shots[0] += u64::from(first);
                self.shots[1] += u64::from(second);
                self.differences.add(i64::from(first) - i64::from(second));
            }
        }
    }

    pub fn rounds(&self) -> u64 {
        self.scores.iter().sum()
    }

    pub fn win_rate(&self) -> Option<Estimate> {
        let [_, split, won] = self.scores;
        share_over_rounds(self.rounds(), 2, split + 2 * won, split + 4 * won)
    }
}
