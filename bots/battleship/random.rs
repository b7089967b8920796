//! Shoots at random and learns nothing: the floor for every other seeker.

use fogbench::battleship::{Battleship, Deck};
use fogbench::{Error, Move, Result, Seeker, Strategy, Stream, View};

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Shoots any cell that it has not shot yet";
    Strategy::seeker("random", summary, |game, _| Ok(Random(Deck::new(game))))
}

#[derive(Clone)]
struct Random(Deck);

impl Seeker<Battleship> for Random {
    #[inline(always)]
    fn begin(&mut self) {
        self.0.reset();
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let shot = self.0.deal(stream, |cell| view.is_open(cell));
        shot.map(Move::Shot)
            .ok_or_else(|| Error::new("every cell has been shot"))
    }
}
