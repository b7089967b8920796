//! The order of turns. Matches, the verdicts that follow from two hunts, and replays all ask here.

use crate::{Game, Hunt, Mark, Seat, Turn};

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

/// Whose turn it is at each move of these `hunts`: the starter's and the second's, or a single one.
#[doc(hidden)]
pub fn order_of_moves<G: Game>(game: &G, hunts: &[Hunt<G>]) -> Vec<Initiative> {
    // A hunt alone has no turn to keep, and its moves go by their own numbers.
    let mut now = Initiative::new(match hunts.len() {
        1 => Order::Alternate,
        _ => game.extras().order,
    });
    let lengths = Vec::from_iter(hunts.iter().map(|hunt| hunt.moves().count()));
    let (mut order, mut made) = (Vec::new(), [0; 2]);
    while order.len() < lengths.iter().sum() {
        let (side, mut mark) = (now.seat as usize, Mark::Miss);
        if lengths.get(side).is_some_and(|&length| made[side] < length) {
            order.push(now);
            let turn = hunts[side].turns.get(made[side]);
            mark = turn.map_or(mark, |turn| mark_of(game, turn));
            made[side] += 1;
        }
        now.after(mark);
    }
    order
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

    /// In a salvo, the number of the next shot and that of all its shots.
    pub fn place_in_salvo(&self) -> Option<(u32, u32)> {
        match self.order {
            Order::Salvo(ships) => Some((self.fired + 1, ships - self.lost[self.seat as usize])),
            _ => None,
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
