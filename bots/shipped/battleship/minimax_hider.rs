//! Hides for a rival who knows the strategy: it mixes its layouts, so that knowing them helps little.

use fogbench::Strategy;
use fogbench::battleship::{Battleship, Minimax};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Mixes its boards so that knowing it does not help";
    Strategy::hider("minimax", summary, |game, _| Ok(Minimax::new(game)))
}
