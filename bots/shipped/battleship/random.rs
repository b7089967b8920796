//! Shoots at random and learns nothing: the floor for every other seeker.

use fogbench::Strategy;
use fogbench::battleship::{Battleship, Deck};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots any cell that it has not shot yet";
    Strategy::seeker("random", summary, |_, _| Ok(Deck::default()))
}
