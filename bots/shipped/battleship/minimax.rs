//! Seeks for a rival who knows the strategy: it mixes its play, so that no layout is bad for it.

use fogbench::Strategy;
use fogbench::battleship::{Battleship, Minimax};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Mixes its play so that no board is bad for it";
    Strategy::seeker("minimax", summary, |game, _| Ok(Minimax::new(game))).slow()
}
