//! Shoots at random and learns nothing: the floor for every other seeker.

use fogbench::battleship::{Battleship, Deck, shoot};
use fogbench::{Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots any cell that it has not shot yet";
    Strategy::seeker("random", summary, |_, _| Ok(Random::default()))
}

#[derive(Clone, Default)]
struct Random(Deck);

impl Seeker<Battleship> for Random {
    fn begin(&mut self) {
        self.0.reset();
    }

    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(self.0.deal(view, stream))
    }
}
