//! tallies.json: what has been played of each game of a run.

use serde::{Deserialize, Serialize};

use crate::run::batch::Timing;
use crate::run::lineup::Lineup;
use crate::run::schedule::Block;
use crate::run::tally::Tally;

/// The whole of tallies.json.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    pub format: u32,
    pub games: Vec<GameResults>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResults {
    pub lineup: Lineup,
    pub tally: Tally,
    /// By seeker. It differs from run to run, so timing.csv holds it and tallies.json does not.
    #[serde(skip)]
    pub timing: Vec<Timing>,
}

impl GameResults {
    /// The results of no rounds.
    pub fn new(lineup: &Lineup) -> Self {
        Self {
            lineup: lineup.clone(),
            tally: Tally::new(lineup),
            timing: vec![Timing::default(); lineup.seekers.len()],
        }
    }

    pub fn add<D>(&mut self, block: &Block<D>) {
        self.add_sums(&block.tally, &block.timing);
    }

    /// Adds the sums over other rounds of the same lineup.
    pub fn add_sums(&mut self, tally: &Tally, timing: &[Timing]) {
        self.tally.add(tally);
        for (total, timing) in self.timing.iter_mut().zip(timing) {
            total.add(timing);
        }
    }
}
