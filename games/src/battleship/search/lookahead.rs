//! Shots chosen for the whole hunt to come, not just for the next answer.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::cover::Matching;
use super::layouts::list_layouts;
use super::merit::{Aim, Rater};
use super::optimal::OptimalPlay;
use super::playout::{PlayState, Playout};
use crate::battleship::Battleship;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::reasoning::cell_counts::{CellCounts, Total};
use crate::bits::Bits;
use crate::sync::lock;
use crate::{Cell, Stream, View};

/// The cells that are played out in one position. More gained nothing.
const CANDIDATES: usize = 5;

/// Looks for the shot that needs the fewest shots in all, against a uniform hider.
///
/// A game of a few hundred layouts on a small board is solved outright. In any other, cells are
/// rated by the posterior and by what they do for the search for the smallest ship. Once few
/// layouts remain, the best-rated cells are each played out to the end in all of them. It draws
/// random numbers only where the posterior does. Clones share their tables.
#[derive(Clone)]
pub struct Lookahead(any_width!(CountsAndSearcher));

type CountsAndSearcher<B> = (CellCounts<B>, Searcher<B>);

impl Lookahead {
    /// Prepares for views of `game`, with play-outs wherever at most `reach` layouts fit. A
    /// hunt's time grows in step with the reach.
    pub fn new(game: &Battleship, reach: usize) -> Self {
        Self(at_width!(game, Searcher::with_counts(game, reach)))
    }

    /// The best shot that it finds, or `None` if no layout fits or no cell is left.
    pub fn best_shot(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        each_width!(&mut self.0, (counts, searcher) => {
            counts.shot(view.turns(), stream, |counts, total| {
                let shot = searcher.best(counts, total);
                shot.or_else(|| counts.likeliest())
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
struct Searcher<B> {
    reach: u64,
    matching: Matching<B>,
    optimal: Option<Arc<Mutex<OptimalPlay<B>>>>,
}

impl<B: Bits> Searcher<B> {
    fn with_counts(game: &Battleship, reach: usize) -> CountsAndSearcher<B> {
        let counts = CellCounts::new(game);
        let searcher = Self {
            reach: reach.min(u32::MAX as usize / 32) as u64,
            matching: Matching::EMPTY,
            optimal: OptimalPlay::shared(game, &counts.tables),
        };
        (counts, searcher)
    }

    /// The shot in the position that has just been counted, if any cell may hold a ship.
    fn best(&mut self, counts: &CellCounts<B>, total: Total) -> Option<usize> {
        if let Some(optimal) = &self.optimal {
            return lock(optimal).best_shot(&counts.tables, &counts.clues.turns);
        }
        let (tables, clues) = (&*counts.tables, &counts.clues);
        let by_cell = &counts.counter.cells;
        let live = B::of(counts.open().iter().filter(|&cell| by_cell[cell] > 0));
        let afloat = clues.remainders().next()?.0.afloat;
        let smallest = tables.classes[afloat.classes().last()?].size;
        let rater = Rater {
            tables,
            aim: Aim::new(tables, smallest),
            live: Some(live).filter(|live| !live.is_empty())?,
            hits: clues.now.hits,
            layouts: total.layouts as f32,
            count: |cell: usize| by_cell[cell] as f32,
        };
        // With one cell or two layouts left, the likeliest cell is the best.
        let is_open_ended = total.layouts > 2 && (afloat.len(), smallest) != (1, 1);
        if !(total.exact().is_some_and(|n| n <= self.reach) && is_open_ended) {
            return Some(rater.best(&mut self.matching));
        }
        let mut rated = Vec::new();
        rater.rate(&mut self.matching, |cell, merit| rated.push((cell, merit)));
        rated.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        rated.truncate(CANDIDATES);
        if let [(only, _)] = rated[..] {
            return Some(only);
        }
        let (mut layouts, ships) = list_layouts(tables, clues);
        let playout = Playout {
            tables,
            ships: &ships,
        };
        let state = PlayState {
            hits: clues.now.hits,
            matching: self.matching,
        };
        let candidates = rated.into_iter().map(|(cell, _)| cell);
        candidates.min_by_key(|&cell| playout.misses_with(&mut layouts, state, cell))
    }
}
