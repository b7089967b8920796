//! The exactly uniform draw.
//!
//! An attempt places the ships in turn, and starts over if one fails. Each ship draws one of a
//! fixed number of tickets, of which every placement that is still free holds exactly one and the
//! rest are blanks. So every layout comes out of an attempt with the same chance. The fewer the
//! blanks, the sooner an attempt succeeds; a fleet too tight for that has its layouts listed.

use super::listing::Listing;
use super::options::Fleet;
use super::room::{self, straight_starts};
use super::rules::Rules;
use super::{Board, Cells};
use crate::cpu;
use crate::error::{Error, Result};
use crate::game::Stream;

/// The boards that a trial draws to learn how much work one takes. Work is counted in tickets.
const TRIAL_BOARDS: usize = 20;
/// Past this much work for a board, a listing is worth a try.
const EASY_WORK: usize = 5_000;
/// Past this much work for a board, a fleet that cannot be listed is refused.
const MOST_WORK: usize = 250_000;
/// A draw gives up after this much. Even at ten times the work that the trial allows, that has a
/// chance of e^-100.
const HOPELESS_WORK: usize = 1000 * MOST_WORK;

/// Draws boards for one set of rules.
pub(super) enum Dealer {
    Attempts(Vec<Step>),
    List(Listing),
}

/// How one ship is placed.
pub(super) struct Step {
    length: usize,
    tickets: usize,
    /// With a ticket for each placement on the empty board: that placement and its berth. If this
    /// is empty, the first tickets go to the free placements of a straight ship, which takes
    /// counting them but fewer tickets.
    placements: Vec<[Cells; 2]>,
}

impl Step {
    fn new(rules: &Rules, length: usize, bound: usize) -> Self {
        let all = &rules.placements[length];
        let counts = rules.is_straight(length) && 4 * bound < 3 * all.len();
        let listed = if counts { &[] } else { &all[..] };
        Self {
            length,
            tickets: if counts { bound } else { all.len() },
            placements: listed
                .iter()
                .map(|&ship| [ship, rules.berth(ship)])
                .collect(),
        }
    }

    /// The ship within `free` that `ticket` stands for, and its berth.
    #[inline(always)]
    fn redeem(&self, rules: &Rules, ticket: usize, free: Cells) -> Option<[Cells; 2]> {
        if let Some(&[ship, berth]) = self.placements.get(ticket) {
            return ship.is_within(free).then_some([ship, berth]);
        }
        let [across, down] = straight_starts(free, self.length);
        let (first, all) = (across.len(), across.len() + down.len());
        debug_assert!(all <= self.tickets, "a placement has no ticket");
        if ticket >= all {
            return None;
        }
        let is_down = ticket >= first;
        let start =
            [across, down][usize::from(is_down)].nth_bit(ticket - usize::from(is_down) * first);
        // The form across comes first, unless it does not fit on the board.
        let forms = &rules.forms[self.length];
        let ship = forms[usize::from(is_down) * (forms.len() - 1)].placed_at(start);
        Some([ship, rules.berth(ship)])
    }
}

impl Dealer {
    /// Chooses the way to draw, the same on every run, or says why there is none.
    pub fn new(rules: &Rules) -> Result<Self> {
        let bounds = room::bounds(rules);
        if bounds.contains(&0) {
            return Err(refusal(rules, "cannot fit on"));
        }
        let step = |(&length, &bound)| Step::new(rules, length, bound);
        let steps: Vec<Step> = rules.fleet.iter().zip(&bounds).map(step).collect();
        let trial = |work_for_each| {
            let (mut stream, mut work) = (Stream::new(0), work_for_each * TRIAL_BOARDS);
            let boards = std::iter::from_fn(|| attempt(rules, &steps, &mut stream, &mut work));
            boards.take(TRIAL_BOARDS).count()
        };
        if trial(EASY_WORK) == TRIAL_BOARDS {
            return Ok(Self::Attempts(steps));
        }
        let listing = Listing::new(rules);
        match (listing.is_complete, listing.len()) {
            (true, 0) => Err(refusal(rules, "cannot fit on")),
            (true, _) => Ok(Self::List(listing)),
            (false, listed) => match trial(MOST_WORK) {
                TRIAL_BOARDS => Ok(Self::Attempts(steps)),
                0 if listed == 0 => Err(refusal(
                    rules,
                    "is too tight to draw, if it fits at all, on",
                )),
                _ => Err(refusal(rules, "fits, but is too tight to draw evenly on")),
            },
        }
    }

    #[inline]
    pub fn draw(&self, rules: &Rules, stream: &mut Stream) -> Result<Board> {
        match self {
            Self::Attempts(steps) => attempt(rules, steps, stream, &mut { HOPELESS_WORK })
                .ok_or_else(|| refusal(rules, "is too tight to draw evenly on")),
            Self::List(listing) => {
                let ships = listing.layout(rules, stream.below(listing.len()));
                Ok(Board::new(rules.size, ships))
            }
        }
    }
}

/// Makes attempts until one succeeds or no `work` is left.
#[inline]
fn attempt(rules: &Rules, steps: &[Step], stream: &mut Stream, work: &mut usize) -> Option<Board> {
    cpu::tuned(
        #[inline(always)]
        || {
            let mut ships = Vec::with_capacity(steps.len());
            let mut free = rules.cells;
            while let Some(step) = steps.get(ships.len()) {
                *work = work.checked_sub(1)?;
                match step.redeem(rules, stream.below(step.tickets), free) {
                    Some([ship, berth]) => {
                        ships.push(ship);
                        free -= berth;
                    }
                    None => {
                        ships.clear();
                        free = rules.cells;
                    }
                }
            }
            Some(Board::new(rules.size, ships))
        },
    )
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
