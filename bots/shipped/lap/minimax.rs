//! Seeks for a rival who knows the strategy: it mixes its play, so that no board is bad for it.

use fogbench::Strategy;
use fogbench::lap::{Lap, Minimax};

pub fn strategy() -> Strategy<Lap> {
    let summary = "Mixes its play so that no board is bad for it";
    Strategy::seeker("minimax", summary, |game, _| Ok(Minimax::new(game))).slow()
}
