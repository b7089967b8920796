//! The chance of a ship in each cell, over all whole fleets that fit the answers.

use std::fmt;

use super::cell_counts::{CellCounts, Total};
use super::fleets;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::{Battleship, Board};
use crate::bits::Bits;
use crate::chance::margin::margin_of_share;
use crate::{Cell, Size, Stream, View};

/// Weighs every layout that fits the answers so far, each as likely as the others.
///
/// It counts them exactly wherever that takes a fixed amount of work, and otherwise estimates from
/// whole fleets drawn from the stream. Which it does depends on the rules and the turns alone.
/// Clones are cheap and share their tables, so make one for a game and clone it for each worker.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::{Answer, Battleship, Posterior};
/// use fogbench::{Cell, Game, Stream, View};
///
/// let game = Battleship::from_spec("classic:size=4x1,fleet=2")?;
/// let mut view = View::new(&game);
/// view.record(Cell::new(1, 0), Answer::Hit)?;
/// let chances = Posterior::new(&game).chances(&view, &mut Stream::new(0)).unwrap();
/// assert_eq!(chances.layouts(), Some(2));
/// assert_eq!(chances.of(Cell::new(0, 0)), 0.5);
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone)]
pub struct Posterior {
    counts: any_width!(CellCounts),
}

impl Posterior {
    /// Prepares for views of `game`.
    pub fn new(game: &Battleship) -> Self {
        Self {
            counts: at_width!(game, CellCounts::new(game)),
        }
    }

    /// The chances in `view`, or `None` if no layout gives its answers. An estimate cannot prove
    /// that, so false answers go unnoticed until the position is small enough to count.
    pub fn chances(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Chances> {
        each_width!(&mut self.counts, counts => Chances::new(counts, view, stream))
    }

    /// The likeliest cell that has not been shot, the first in reading order on a tie. It is faster
    /// than [`chances`](Self::chances), since common openings are worked out only once.
    pub fn likeliest(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        each_width!(&mut self.counts, counts => {
            counts.shot(view.turns(), stream, |counts, _| counts.likeliest())
        })
    }

    pub(in crate::battleship) fn fleets(
        &mut self,
        view: &View<Battleship>,
        count: usize,
        stream: &mut Stream,
    ) -> Vec<Board> {
        each_width!(&mut self.counts, counts => {
            counts.clues.follow(&counts.tables, view.turns());
            fleets::draw(&counts.tables, &counts.clues, count, stream)
        })
    }
}

impl fmt::Debug for Posterior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Posterior").finish_non_exhaustive()
    }
}

/// What a [`Posterior`] makes of one position.
#[derive(Clone, Debug)]
pub struct Chances {
    size: Size,
    /// In reading order.
    by_cell: Vec<u64>,
    total: Total,
}

impl Chances {
    fn new<B: Bits>(
        counts: &mut CellCounts<B>,
        view: &View<Battleship>,
        stream: &mut Stream,
    ) -> Option<Self> {
        let total = counts.update(view.turns(), stream)?;
        let tables = &counts.tables;
        let mut by_cell = counts.counter.cells[..tables.size.area()].to_vec();
        for hit in counts.clues.now.hits.iter() {
            by_cell[hit] = total.layouts;
        }
        Some(Self {
            size: tables.size,
            by_cell,
            total,
        })
    }

    /// The chance that `cell` holds a ship: 1 for a hit, 0 for a miss or a cell off the board.
    pub fn of(&self, cell: Cell) -> f64 {
        let count = self.size.index_of(cell).map_or(0, |at| self.by_cell[at]);
        count as f64 / self.total.layouts as f64
    }

    /// Half the width of the 95% interval of that chance.
    pub(in crate::battleship) fn margin(&self, cell: Cell) -> f64 {
        let margin = |samples| margin_of_share(self.of(cell), samples as f64);
        self.total.samples.map_or(0.0, margin)
    }

    /// The number of layouts that fit, or `None` if the chances are estimates.
    pub fn layouts(&self) -> Option<u128> {
        self.total.exact().map(u128::from)
    }
}
