//! Hides for a rival who knows the strategy: it mixes its boards, so that knowing them helps little.

use fogbench::Strategy;
use fogbench::lap::{Lap, Minimax};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Mixes its boards so that knowing it does not help";
    Strategy::hider("minimax", summary, |game, _| Ok(Minimax::new(game)))
}
