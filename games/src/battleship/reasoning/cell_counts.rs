//! Works out a position's counts: exactly within a fixed amount of work, else from samples.

use std::sync::Arc;

use super::book::{Book, Bookmark};
use super::sampler;
use crate::battleship::Battleship;
use crate::battleship::counting::clues::Clues;
use crate::battleship::counting::counter::{AMPLE_WORK, Counter, count_all};
use crate::battleship::counting::tables::Tables;
use crate::bits::Bits;
use crate::{Cell, Stream, Turn};

/// The work allowed for a position if the empty board is too hard to count: what sampling costs.
const SCANT_WORK: usize = 200_000;
/// A position is worth a page in the book if at least one hunt in this many reaches it.
const RAREST: u64 = 1 << 17;
/// The most pages in the book, which keeps it under 13 MB.
const MOST_PAGES: usize = 800_000;

/// What the counts by cell are out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    pub layouts: u64,
    /// For an estimate, the number of independent fleets that it is worth.
    pub samples: Option<u64>,
}

impl Total {
    pub fn exact(self) -> Option<u64> {
        self.samples.is_none().then_some(self.layouts)
    }
}

/// By cell, the layouts that fit a position, for one position after another.
#[derive(Clone)]
pub(crate) struct CellCounts<B> {
    pub tables: Arc<Tables<B>>,
    pub clues: Clues<B>,
    pub counter: Counter,
    /// The layouts of the empty board, if they are within the counter's reach.
    pub all_layouts: Option<u64>,
    book: Arc<Book>,
}

impl<B: Bits> CellCounts<B> {
    pub fn new(game: &Battleship) -> Self {
        let tables = Tables::new(game);
        Self {
            clues: Clues::new(&tables),
            tables: Arc::new(tables),
            counter: Counter::new(),
            all_layouts: count_all(game),
            book: Book::new(MOST_PAGES),
        }
    }

    /// Leaves the counts after `turns` in the counter. `None` says that no layout fits.
    pub fn update(&mut self, turns: &[Turn<Battleship>], stream: &mut Stream) -> Option<Total> {
        let work = self.all_layouts.map_or(SCANT_WORK, |_| AMPLE_WORK);
        self.clues.follow(&self.tables, turns);
        let (counter, tables, clues) = (&mut self.counter, &*self.tables, &self.clues);
        let is_hopeless = work == SCANT_WORK && counter.is_hopeless(tables, clues, work);
        if !is_hopeless && let Some(layouts) = counter.count(tables, clues, work) {
            let samples = None;
            return (layouts > 0).then_some(Total { layouts, samples });
        }
        let (cells, worth) = sampler::estimate(tables, clues, stream);
        counter.cells = cells;
        let (layouts, samples) = (sampler::SCALE, Some(worth));
        Some(Total { layouts, samples })
    }

    /// The shot after `turns`: the one in the book, or else what `choose` makes of the counts.
    pub fn shot(
        &mut self,
        turns: &[Turn<Battleship>],
        stream: &mut Stream,
        choose: impl FnOnce(&Self, Total) -> Option<usize>,
    ) -> Option<Cell> {
        let gap = match self.book.look_up(Bookmark::default(), turns) {
            Ok((shot, _)) => return Some(shot),
            Err(gap) => gap,
        };
        let total = self.update(turns, stream)?;
        let shot = self.tables.cells[choose(self, total)?];
        if let (Some(gap), Some(layouts), Some(all)) = (gap, total.exact(), self.all_layouts)
            && layouts >= all / RAREST
        {
            self.book.write(gap, shot);
        }
        Some(shot)
    }

    /// The cells that have not been shot.
    pub fn open(&self) -> B {
        self.tables.board & !self.clues.now.fired
    }

    /// The open cell with the highest count, the first on a tie.
    pub fn likeliest(&self) -> Option<usize> {
        let mut open = self.open().iter();
        let mut best = open.next()?;
        let mut most = self.counter.cells[best % 256];
        for cell in open {
            let count = self.counter.cells[cell % 256];
            best = if count > most { cell } else { best };
            most = most.max(count);
        }
        Some(best)
    }
}
