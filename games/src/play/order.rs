//! The order of turns. Matches, the verdicts that follow from two hunts, and replays all ask here.

use crate::{Game, Mark, Seat, Turn};

/// How many shots a turn has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Order {
    /// One.
    Alternate,
    /// As many as it takes to miss.
    Again,
    /// One for each of the shooter's ships afloat, of this many.
    Salvo(u32),
}

/// All that the order of turns needs to know of a `turn`.
#[doc(hidden)]
pub fn mark_of<G: Game>(game: &G, turn: &Turn<G>) -> Mark {
    let picture = game.extras().picture;
    picture.map_or(Mark::Reading, |picture| picture.mark(turn.answer))
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Initiative {
    order: Order,
    pub seat: Seat,
    /// The number of that seat's turn, from 1.
    pub turn: u32,
    /// The shots of this turn so far.
    fired: u32,
    /// By seat, its ships that have sunk.
    lost: [u32; 2],
}

impl Initiative {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            seat: Seat::Starter,
            turn: 1,
            fired: 0,
            lost: [0; 2],
        }
    }

    /// Moves on past a shot that has not ended the game.
    #[inline]
    pub fn after(&mut self, mark: Mark) {
        self.fired += 1;
        self.lost[self.seat.other() as usize] += u32::from(mark == Mark::Sunk);
        let goes_on = match self.order {
            Order::Alternate => false,
            Order::Again => mark != Mark::Miss,
            Order::Salvo(ships) => self.fired + self.lost[self.seat as usize] < ships,
        };
        if !goes_on {
            self.turn += u32::from(self.seat == Seat::Second);
            (self.seat, self.fired) = (self.seat.other(), 0);
        }
    }
}
