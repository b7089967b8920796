//! Shots chosen for the whole hunt to come, not just for the next answer.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bits::{any_width, at_width, each_width};
use super::cover::Matching;
use super::merit::{Aim, Outlook};
use super::playout::{Line, Playout};
use super::reckoner::{Reckoner, Total};
use super::solver::{self, Solver};
use super::worlds::list_worlds;
use crate::battleship::Battleship;
use crate::bits::Bits;
use crate::game::{Cell, Stream, Turn, View};

/// The cells that are played out in one position. More gained nothing.
const CANDIDATES: usize = 5;

/// Looks for the shot that needs the fewest shots in all, against a uniform hider.
///
/// A game of a few hundred layouts on a small board is solved outright. In any other, cells are
/// rated by the [`Posterior`](super::Posterior) and by what they do for the search for the smallest
/// ship. Once few layouts remain, the best-rated cells are each played out to the end in all of
/// them. It draws random numbers only where the posterior does. Clones share their tables.
#[derive(Clone)]
pub struct Lookahead(any_width!(CountsAndPlanner));

type CountsAndPlanner<B> = (Reckoner<B>, Planner<B>);

impl Lookahead {
    /// Prepares for views of `game`, with play-outs wherever at most `reach` layouts fit. A
    /// hunt's time grows in step with the reach.
    pub fn new(game: &Battleship, reach: usize) -> Self {
        let reach = reach.min(u32::MAX as usize / 32) as u64;
        Self(at_width!(game, (Reckoner::new(game), Planner::new(reach))))
    }

    /// The best shot that it finds, or `None` if no layout fits or no cell is left.
    pub fn best_shot(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        each_width!(&mut self.0, (reckoner, planner) => {
            reckoner.shot(view.turns(), stream, |reckoner, total| {
                let shot = planner.plan(reckoner, view.turns(), total);
                shot.or_else(|| reckoner.likeliest())
            })
        })
    }
}

impl fmt::Debug for Lookahead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lookahead").finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Planner<B> {
    reach: u64,
    matching: Matching<B>,
    /// One for all workers, since its memory is large.
    solver: Arc<OnceLock<Option<Mutex<Solver<B>>>>>,
}

impl<B: Bits> Planner<B> {
    fn new(reach: u64) -> Self {
        Self {
            reach,
            matching: Matching::EMPTY,
            solver: Arc::default(),
        }
    }

    /// The shot in the position that has just been counted, if any cell may hold a ship.
    fn plan(
        &mut self,
        reckoner: &Reckoner<B>,
        turns: &[Turn<Battleship>],
        total: Total,
    ) -> Option<usize> {
        if let Some(solver) = self.solver(reckoner) {
            let mut solver = solver.lock().unwrap_or_else(PoisonError::into_inner);
            return solver.best_shot(&reckoner.tables, turns);
        }
        let (tables, evidence) = (&*reckoner.tables, &reckoner.evidence);
        let counts = &reckoner.counter.cells;
        let live = B::of(reckoner.open().iter().filter(|&cell| counts[cell] > 0));
        let afloat = evidence.remainders().next()?.0.afloat;
        let smallest = tables.kinds[afloat.kinds().last()?].size;
        let outlook = Outlook {
            tables,
            aim: Aim::new(tables.touch, smallest),
            live: Some(live).filter(|live| !live.is_empty())?,
            hits: evidence.hits(),
            layouts: total.layouts as f32,
            count: |cell: usize| counts[cell] as f32,
        };
        // With one cell or two layouts left, the likeliest cell is the best.
        let is_open_ended = total.layouts > 2 && (afloat.len(), smallest) != (1, 1);
        if !(total.is_exact && total.layouts <= self.reach && is_open_ended) {
            return Some(outlook.best(&mut self.matching));
        }
        let mut rated = Vec::new();
        outlook.rate(&mut self.matching, |cell, merit| rated.push((cell, merit)));
        rated.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        rated.truncate(CANDIDATES);
        if let [(only, _)] = rated[..] {
            return Some(only);
        }
        let (mut worlds, ships) = list_worlds(tables, evidence);
        let playout = Playout {
            tables,
            ships: &ships,
        };
        let line = Line {
            hits: evidence.hits(),
            matching: self.matching,
        };
        let candidates = rated.into_iter().map(|(cell, _)| cell);
        candidates.min_by_key(|&cell| playout.misses_with(&mut worlds, line, cell))
    }

    fn solver(&self, reckoner: &Reckoner<B>) -> Option<&Mutex<Solver<B>>> {
        let solve = || {
            (reckoner.all_layouts()? <= solver::MOST_LAYOUTS as u64).then_some(())?;
            Solver::new(&reckoner.tables).map(Mutex::new)
        };
        self.solver.get_or_init(solve).as_ref()
    }
}
