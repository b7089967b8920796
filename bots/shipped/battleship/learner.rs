//! Learns in a series where its rival hides and how it shoots. It begins as `minimax` does.

use fogbench::Strategy;
use fogbench::battleship::{Battleship, Learner};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Learns its rival's habits in a series, and stays hard to predict";
    Strategy::player("learner", summary, |game, _| Learner::new(game)).slow()
}
