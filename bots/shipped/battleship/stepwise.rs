//! Places ships as most programs do, which is not uniform: the large ships get the first choice.

use fogbench::battleship::{Battleship, Board, Cells};
use fogbench::{Error, Hider, Result, Strategy, Stream};

/// The fleets that may be begun for one board.
const MOST_STARTS: usize = 100_000;

pub fn strategy() -> Strategy<Battleship> {
    let summary = "Places the ships one by one, largest first, and retries only one that clashes";
    Strategy::hider("stepwise", summary, |_, _| Ok(Stepwise(Vec::new())))
}

/// Holds the places that are left for a ship.
#[derive(Clone)]
struct Stepwise(Vec<Cells>);

impl Stepwise {
    /// `None` if a ship has no place left.
    fn attempt(&mut self, game: &Battleship, stream: &mut Stream) -> Option<Vec<Cells>> {
        let mut denied = Cells::EMPTY;
        let ships = game.fleet().iter().map(|&length| {
            // To retry until a place is free is to draw evenly from the free ones.
            let places = game.placements(length).iter();
            self.0.clear();
            self.0.extend(places.filter(|place| !place.meets(denied)));
            let ship = *stream.pick(&self.0)?;
            denied |= game.berth(ship);
            Some(ship)
        });
        ships.collect()
    }
}

impl Hider<Battleship> for Stepwise {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let ships = (0..MOST_STARTS).find_map(|_| self.attempt(game, stream));
        let cause = "the fleet is too tight to place ship by ship; use the hider uniform";
        Ok(Board::new(game.size(), ships.ok_or_else(|| Error::new(cause))?))
    }
}
