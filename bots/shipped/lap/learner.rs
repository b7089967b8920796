//! Learns in a series where its rival hides and how it shoots, and when to risk a claim.

use fogbench::Strategy;
use fogbench::lap::{Lap, Learner};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Learns its rival's habits in a series, and stays hard to predict";
    Strategy::player("learner", summary, |game, _| Ok(Learner::new(game))).slow()
}
