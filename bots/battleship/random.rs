//! Shoots at random and learns nothing: the floor for every other seeker.

use fogbench::battleship::Battleship;
use fogbench::{Cell, Error, Game, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots any cell that it has not shot yet";
    Strategy::seeker("random", summary, |_, _| Ok(Random::default()))
}

#[derive(Clone, Default)]
struct Random {
    /// The cells to come, last first. One shuffle is quicker than a draw at each turn.
    order: Vec<Cell>,
}

impl Seeker<Battleship> for Random {
    fn begin(&mut self) {
        self.order.clear();
    }

    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        loop {
            match self.order.pop() {
                Some(cell) if view.is_open(cell) => return Ok(Move::Shot(cell)),
                Some(_) => {}
                None if view.turns().len() < view.game().shots().len() => {
                    view.game().shots().clone_into(&mut self.order);
                    stream.shuffle(&mut self.order);
                }
                None => return Err(Error::new("every cell has been shot")),
            }
        }
    }
}
