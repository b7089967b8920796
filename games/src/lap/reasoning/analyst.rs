//! Chances that are fit to show, with their margins.
//!
//! A solver's sample is enough to pick a window, but its boards are so alike that a cell's chance
//! can be ten points out. So they only start long walks, whose disagreement gives the margin.

use super::solver::walk;
use crate::bits::Bits;
use crate::chance::margin::margin_of_share;
use crate::lap::sampling::dice::Dice;
use crate::lap::{Board, Candidates, Lap, Solver};
use crate::{Analyst, Effort, Outlook, Stream, View};

const WALKS: usize = 32;
/// Student's t for 95% with that many.
const T_95: f64 = 2.04;
/// The stops of each walk at the usual effort, and how many of a solver's strides lie between two.
const STOPS: usize = 400;
const STRIDES: f64 = 10.0;
/// The strides between two boards that are to be nearly independent.
const LONG_STRIDES: f64 = 200.0;
/// At the usual effort, listing this many boards takes no longer than the walks.
const LISTED: f64 = 100_000.0;

impl Analyst<Lap> for Solver {
    fn outlook(&mut self, view: &View<Lap>, effort: &Effort) -> Option<Outlook<Lap>> {
        let candidates = self.listed_if_few(view, effort.factor);
        let mut outlook = Outlook {
            chances: Vec::new(),
            margins: Vec::new(),
            boards: None,
            certain: candidates.sure_claim(),
        };
        match candidates.boards() {
            _ if candidates.is_impossible() => return None,
            [] => {}
            all if candidates.is_complete() => {
                (outlook.chances, outlook.boards) =
                    (shares(view.game(), all), Some(all.len() as u128));
            }
            starts => (outlook.chances, outlook.margins) = estimate(view, starts, effort)?,
        }
        Some(outlook)
    }

    fn is_impossible(&mut self, view: &View<Lap>) -> bool {
        self.candidates(view).is_impossible()
    }

    fn sample(
        &mut self,
        view: &View<Lap>,
        count: usize,
        stream: &mut Stream,
        effort: &Effort,
    ) -> Vec<Board> {
        let candidates = self.listed_if_few(view, count as f64 / 1000.0);
        let mut boards =
            Vec::from_iter((0..count).filter_map(|_| stream.pick(candidates.boards()).cloned()));
        if !candidates.is_complete() {
            let dice = &mut Dice(stream.bits());
            let starts = boards.chunks(WALKS).take_while(|_| !(effort.is_stopped)());
            let walk = walk(view.game(), view.turns(), LONG_STRIDES);
            let moved = starts.flat_map(|starts| walk.sample(starts, starts.len(), dice));
            boards = moved.collect();
        }
        boards
    }
}

impl Solver {
    fn listed_if_few(&mut self, view: &View<Lap>, effort: f64) -> Candidates {
        let (candidates, most) = (self.candidates(view).clone(), LISTED * effort.min(10.0));
        let is_worth_a_try = !candidates.is_complete() && self.rough_count() < most;
        let listed = is_worth_a_try.then(|| Candidates::list(view, most as usize));
        listed.flatten().unwrap_or(candidates)
    }
}

/// The share of `boards` in which each region has each cell.
fn shares(game: &Lap, boards: &[Board]) -> Shares {
    let mut counts = vec![vec![0_u32; game.size().area()]; game.regions()];
    for board in boards {
        for (counts, mask) in counts.iter_mut().zip(board.masks) {
            mask.iter().for_each(|cell| counts[cell] += 1);
        }
    }
    let share = |count| f64::from(count) / boards.len() as f64;
    let of_region = |counts: Vec<u32>| counts.into_iter().map(share).collect();
    counts.into_iter().map(of_region).collect()
}

/// By region and cell.
type Shares = Vec<Vec<f64>>;

/// The chances and their margins, from walks that begin at some of `starts`, unless it is stopped.
fn estimate(view: &View<Lap>, starts: &[Board], effort: &Effort) -> Option<(Shares, Shares)> {
    let (game, turns, dice) = (view.game(), view.turns(), &mut Dice(0));
    let stops = (STOPS as f64 * effort.factor).ceil() as usize;
    let of_walk = |at: usize| {
        let start = [starts[at * starts.len() / WALKS].clone()];
        // The first stretch only serves to forget the start.
        let forgetting = STRIDES * (stops.min(4 * STOPS) as f64 / 10.0 + 4.0);
        let mut boards = walk(game, turns, forgetting).sample(&start, 1, dice);
        while boards.len() <= stops {
            let (last, left) = (&boards[boards.len() - 1..], stops + 1 - boards.len());
            boards.extend(walk(game, turns, STRIDES).sample(last, left.min(STOPS), dice));
            (!(effort.is_stopped)()).then_some(())?;
        }
        Some(shares(game, &boards[1..]))
    };
    let walks = (0..WALKS).map(of_walk).collect::<Option<Vec<Shares>>>()?;
    let of_cell = |region: usize, cell: usize| {
        let each = || walks.iter().map(|shares| shares[region][cell]);
        let mean = each().sum::<f64>() / WALKS as f64;
        let squares = each().map(|share| (share - mean).powi(2)).sum::<f64>();
        let spread = T_95 * (squares / (WALKS * (WALKS - 1)) as f64).sqrt();
        // Walks that all agree have still seen only so many boards.
        let least = margin_of_share(mean, (WALKS * stops) as f64);
        (mean, spread.max(least))
    };
    let area = game.size().area();
    let of_region = |region| (0..area).map(|cell| of_cell(region, cell)).unzip();
    Some((0..game.regions()).map(of_region).unzip())
}
