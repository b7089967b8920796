//! Shoots the cell that holds a ship in most of the whole fleets that fit the answers so far.

use fogbench::battleship::{Battleship, OpeningBook, Posterior, Prior, shoot};
use fogbench::{Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots the likeliest cell over all whole fleets that fit the answers";
    Strategy::seeker("posterior", summary, |game, _| {
        Ok(Greedy(Posterior::new(game)))
    })
    .expecting(20_000, |game, _, sample| {
        Ok(OpeningBook::new(Informed(Prior::new(game, sample)?)))
    })
}

#[derive(Clone)]
struct Greedy(Posterior);

impl Seeker<Battleship> for Greedy {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(self.0.likeliest(view, stream))
    }
}

#[derive(Clone)]
struct Informed(Prior);

impl Seeker<Battleship> for Informed {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(self.0.likeliest(view, stream))
    }
}
