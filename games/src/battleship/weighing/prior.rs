//! The chance of a ship in each cell, against a hider of whose boards there is a sample.

use std::fmt;

use super::odds::Odds;
use super::weights::Factors;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::{Battleship, Board, Posterior};
use crate::solving::known_boards::KnownBoards;
use crate::{Cell, Result, Stream, View};

/// Like [`Posterior`], but it expects boards like those of a sample.
///
/// It learns where that hider puts each ship and how near the others, and tilts the exact chances
/// by that. Boards of the sample that still fit count too. No legal layout is ever ruled out.
#[derive(Clone)]
pub struct Prior {
    posterior: Posterior,
    odds: any_width!(TiltedAndPlain),
    known: KnownBoards<Battleship>,
}

type TiltedAndPlain<B> = [Odds<B>; 2];

impl Prior {
    /// Prepares for views of `game`, which takes about a second. Clones share what it has learned.
    ///
    /// # Errors
    /// If a board of the `sample` is not legal.
    pub fn new(game: &Battleship, sample: &[Board]) -> Result<Self> {
        let known = KnownBoards::new(game, sample)?;
        let factors = Factors::new(game);
        let both = [factors.fit(game, sample)?, vec![1.0; factors.count()]];
        Ok(Self {
            posterior: Posterior::new(game),
            odds: at_width!(
                game,
                both.map(|weights| Odds::new(game, &factors, &weights))
            ),
            known,
        })
    }

    /// The likeliest cell that has not been shot, or `None` if no layout fits.
    pub fn likeliest(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Cell> {
        let (size, plain) = (view.game().size(), self.posterior.chances(view, stream)?);
        let [tilted, untilted] = each_width!(&mut self.odds, both => both.each_mut().map(|odds| {
            odds.update(view.turns());
            odds.chances
        }));
        // The quick chances err alike with and without the weights, so their ratio is good.
        let model = |(at, cell)| match f64::from(untilted[at as usize]) {
            0.0 => plain.of(cell),
            quick => (plain.of(cell) * f64::from(tilted[at as usize]) / quick).min(1.0),
        };
        let worth = self.known.model_worth;
        let mut sums = Vec::from_iter((0u32..).zip(size.cells()).map(|cell| worth * model(cell)));
        for (board, times) in self.known.fitting(view) {
            let cells = board.occupied().iter();
            for at in cells.filter_map(|cell| size.index_of(cell)) {
                sums[at] += times;
            }
        }
        let cells = size.cells().zip(sums);
        let open = cells.filter(|(cell, _)| view.is_open(*cell));
        Some(open.min_by(|a, b| b.1.total_cmp(&a.1))?.0)
    }
}

impl fmt::Debug for Prior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prior").finish_non_exhaustive()
    }
}
