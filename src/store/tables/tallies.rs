//! What has been played of one game of a run, as tallies.json holds it.

use serde::{Deserialize, Serialize};

use crate::run::{Lineup, Tally, Timing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameTallies {
    pub lineup: Lineup,
    pub tally: Tally,
    /// By seeker. It differs from run to run, so timing.csv holds it and tallies.json does not.
    #[serde(skip)]
    pub timing: Vec<Timing>,
}

impl GameTallies {
    /// The sums over no rounds.
    pub fn new(lineup: &Lineup) -> Self {
        Self {
            lineup: lineup.clone(),
            tally: Tally::new(lineup),
            timing: vec![Timing::default(); lineup.seekers.len()],
        }
    }

    /// Adds the sums over other rounds of the same lineup.
    pub fn add(&mut self, tally: &Tally, timing: &[Timing]) {
        self.tally.add(tally);
        for (total, timing) in self.timing.iter_mut().zip(timing) {
            total.add(timing);
        }
    }
}
