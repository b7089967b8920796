//! The exactly uniform draw.
//!
//! An attempt places the ships in turn, and starts over if one fails. Each ship draws one of a
//! fixed number of tickets, of which every placement that is still free holds exactly one and the
//! rest are blanks. So every layout comes out of an attempt with the same chance. The fewer the
//! blanks, the sooner an attempt succeeds; a fleet too tight for that has its layouts listed.

use super::listing::Listing;
use super::room::{self, straight_starts};
use crate::battleship::rules::options::Fleet;
use crate::battleship::rules::ruleset::Rules;
use crate::battleship::{Board, Cells};
use crate::cpu::tuned;
use crate::{Error, Result, Stream, limits};

/// The boards that a trial draws to learn how much work one takes. Work is counted in failed
/// attempts.
const TRIAL_BOARDS: usize = 20;
/// Past this much work for a board, a listing is worth a try.
const EASY_WORK: usize = 1_000;
/// Past this much work for a board, a fleet that cannot be listed is refused.
const MOST_WORK: usize = limits::DRAW_RESTARTS;
/// A draw gives up after this much. Even at ten times the work that the trial allows, that has a
/// chance of e^-100.
const HOPELESS_WORK: usize = 1000 * MOST_WORK;

/// Draws boards for one set of rules.
pub(crate) enum Dealer {
    Attempts(Vec<ShipDraw>),
    List(Listing),
}

/// How one ship is placed.
pub(crate) struct ShipDraw {
    length: usize,
    tickets: usize,
    /// Whether the first tickets go to the free placements of a straight ship, which takes counting
    /// them but fewer tickets. If not, each placement on the empty board has its own.
    is_counted: bool,
}

impl ShipDraw {
    fn new(rules: &Rules, length: usize, bound: usize) -> Self {
        let placements = rules.placements[length].len();
        let is_counted = rules.is_straight(length) && 4 * bound < 3 * placements;
        Self {
            length,
            tickets: if is_counted { bound } else { placements },
            is_counted,
        }
    }

    /// The placement within `free` that `ticket` stands for.
    #[inline(always)]
    fn redeem(&self, rules: &Rules, ticket: usize, free: Cells) -> Option<Cells> {
        if !self.is_counted {
            let ship = rules.placements[self.length][ticket];
            return ship.is_within(free).then_some(ship);
        }
        let starts = straight_starts(free, self.length);
        let (across, all) = (starts[0].count(), starts[0].count() + starts[1].count());
        assert!(all <= self.tickets, "a placement has no ticket");
        if ticket >= all {
            return None;
        }
        let down = usize::from(ticket >= across);
        let corner = starts[down].nth_bit(ticket - down * across);
        // The form across comes first, unless it does not fit on the board.
        let forms = &rules.forms[self.length];
        Some(forms[down * (forms.len() - 1)].placed_at(corner))
    }
}

impl Dealer {
    /// Chooses the way to draw, the same on every run, or says why there is none.
    pub fn new(rules: &Rules) -> Result<Self> {
        let bounds = room::bounds(rules);
        if bounds.contains(&0) || room::lacks_blocks(rules) {
            return Err(refusal(rules, "cannot fit on"));
        }
        let step = |(&length, &bound)| ShipDraw::new(rules, length, bound);
        let steps: Vec<ShipDraw> = rules.fleet.iter().zip(&bounds).map(step).collect();
        let trial = |work_for_each| {
            let (mut stream, mut work) = (Stream::new(0), work_for_each * TRIAL_BOARDS);
            let boards = std::iter::from_fn(|| attempt(rules, &steps, &mut stream, &mut work));
            boards.take(TRIAL_BOARDS).count()
        };
        if trial(EASY_WORK) == TRIAL_BOARDS {
            return Ok(Self::Attempts(steps));
        }
        let listing = Listing::new(rules, &[rules.cells], limits::TIGHT_FLEET_SHIPS);
        let refuse = |fault| Err(refusal(rules, fault));
        match (listing.is_complete, listing.len()) {
            (true, 0) => refuse("cannot fit on"),
            (true, _) => Ok(Self::List(listing)),
            (false, listed) => match trial(MOST_WORK) {
                TRIAL_BOARDS => Ok(Self::Attempts(steps)),
                0 if listed == 0 => refuse("is too tight to draw, if it fits at all, on"),
                _ => refuse("fits, but is too tight to draw evenly on"),
            },
        }
    }

    pub fn draw(&self, rules: &Rules, stream: &mut Stream) -> Result<Board> {
        match self {
            Self::Attempts(steps) => attempt(rules, steps, stream, &mut { HOPELESS_WORK })
                .ok_or_else(|| refusal(rules, "is too tight to draw evenly on")),
            Self::List(listing) => Ok(listing.board(rules, stream.below(listing.len()))),
        }
    }
}

/// Makes attempts until one succeeds or no `work` is left.
#[inline]
fn attempt(
    rules: &Rules,
    steps: &[ShipDraw],
    stream: &mut Stream,
    work: &mut usize,
) -> Option<Board> {
    tuned!(|| {
        let mut ships = vec![Cells::EMPTY; steps.len()];
        'attempt: loop {
            let mut free = rules.cells;
            for (step, ship) in steps.iter().zip(&mut ships) {
                let Some(placed) = step.redeem(rules, stream.below(step.tickets), free) else {
                    *work = work.checked_sub(1)?;
                    continue 'attempt;
                };
                *ship = placed;
                free -= rules.berth(*ship);
            }
            return Some(Board::new(rules.size, ships));
        }
    })
}

#[cold]
fn refusal(rules: &Rules, fault: &str) -> Error {
    Error::new(format!(
        "the fleet {} {fault} a {} board with touch={} and shape={}; use a larger board, or fewer \
         or smaller ships",
        Fleet(rules.fleet.clone()),
        rules.size,
        rules.touch,
        rules.shape
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::battleship::Battleship;

    /// The tests of uniformity rely on these games to cover every path.
    #[test]
    fn tighter_fleets_are_counted_and_the_tightest_listed() {
        let is_counted = |step: &ShipDraw| step.is_counted;
        let counted_ships = |options: &str| {
            let game = Battleship::from_spec(&format!("classic:size=4x4,{options}")).unwrap();
            match Dealer::new(&game.rules).unwrap() {
                Dealer::Attempts(steps) => Some(steps.into_iter().filter(is_counted).count()),
                Dealer::List(_) => None,
            }
        };
        assert_eq!(counted_ships("fleet=2+2"), Some(0));
        assert_eq!(counted_ships("fleet=3+2+1,touch=none"), Some(2));
        let singles = "fleet=3+1+1+1+1,touch=corners,shape=bent";
        assert_eq!(counted_ships(singles), Some(4));
        assert_eq!(counted_ships("fleet=4+4+4+4,shape=bent"), None);
    }
}
