//! The extras that let a game be drawn, with what can be known of the hidden board.

use crate::{Cell, Game, Result, Size, Stream, Turn, View};

/// A game whose boards, answers and chances can be shown on a grid of cells.
pub trait Picture<G: Game> {
    /// The size of the board.
    fn size(&self) -> Size;

    /// The cells that `shot` asks about.
    fn shot_cells(&self, shot: G::Shot) -> Vec<Cell>;

    /// The cells that show a hider's habits: those with a ship, or those on a region's border.
    fn marked_cells(&self, board: &G::Board) -> Vec<Cell>;

    /// What [`marked_cells`](Self::marked_cells) have in common, to follow "cells that".
    fn mark_meaning(&self) -> &'static str;

    /// What a cell can hold: a ship, or one of the regions.
    fn kinds(&self) -> Vec<Content>;

    /// What `board` has on `cell`, if anything.
    fn tile(&self, board: &G::Board, cell: Cell) -> Option<Tile>;

    /// The legal board on which a person has written these `cells`, in reading order.
    fn board(&self, cells: &[&str]) -> Result<G::Board>;

    /// How a shot with this answer is drawn.
    fn mark(&self, answer: G::Answer) -> Mark;

    /// The cells that `turns` show to belong to sunk ships.
    fn wrecks(&self, _turns: &[Turn<G>]) -> Vec<Cell> {
        Vec::new()
    }

    /// How answers are written, if a person could not guess it.
    fn legend(&self) -> Option<String> {
        None
    }

    /// What `answer` means, if people who write it may mean something else.
    fn gloss(&self, _answer: G::Answer) -> Option<&'static str> {
        None
    }

    /// The same game without a rule that people often do not play by, and how to ask for that.
    fn laxer(&self) -> Option<(G, &'static str)> {
        None
    }

    /// Something to ask about positions. It may keep tables from one question to the next.
    fn analyst(&self) -> Box<dyn Analyst<G>>;
}

/// Something that a cell can hold.
pub struct Content {
    /// What stands for it in a cell.
    pub symbol: &'static str,
    /// Completes "the chance of".
    pub phrase: String,
}

/// A filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Its place in [`Picture::kinds`].
    pub kind: usize,
    /// The same for all cells of one ship or region. Outlines run between different pieces.
    pub piece: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Mark {
    Miss,
    Hit,
    Sunk,
    /// The answer is about several cells together, and is shown as text.
    Reading,
}

/// Reasons from a view alone, with every legal board as likely as the others.
pub trait Analyst<G: Game>: Send {
    /// What the answers tell, or `None` on proof that no board gives them all.
    fn outlook(&mut self, view: &View<G>, effort: &Effort) -> Option<Outlook<G>>;

    /// A quicker way to that proof.
    fn is_impossible(&mut self, view: &View<G>) -> bool {
        self.outlook(view, &Effort::times(1.0)).is_none()
    }

    /// `count` boards that fit, or fewer if none can be found or the work is stopped.
    fn sample(
        &mut self,
        view: &View<G>,
        count: usize,
        stream: &mut Stream,
        effort: &Effort,
    ) -> Vec<G::Board>;
}

/// How long an [`Analyst`] works on an estimate.
#[doc(hidden)]
pub struct Effort {
    /// Times the usual.
    pub factor: f64,
    /// Asked now and then. If it says yes, the result is not wanted.
    pub is_stopped: Box<dyn Fn() -> bool + Send>,
}

impl Effort {
    pub fn times(factor: f64) -> Self {
        let is_stopped = Box::new(|| false);
        Self { factor, is_stopped }
    }
}

/// What can be known of the hidden board, as a [`Reasoner`](crate::Reasoner) finds it.
pub struct Outlook<G: Game> {
    /// Empty if sampling found no board that fits.
    #[doc(hidden)]
    pub chances: Vec<Vec<f64>>,
    /// Empty if the chances are exact.
    #[doc(hidden)]
    pub margins: Vec<Vec<f64>>,
    #[doc(hidden)]
    pub boards: Option<u128>,
    /// A claim that is sure to be right.
    #[doc(hidden)]
    pub certain: Option<G::Board>,
}

impl<G: Game> Outlook<G> {
    /// The chances of each thing that a cell can hold, a ship or each of the regions, by cell in
    /// reading order.
    pub fn chances(&self) -> &[Vec<f64>] {
        &self.chances
    }

    /// In the same order, half the width of each chance's 95% interval, if they are estimates.
    pub fn margins(&self) -> Option<&[Vec<f64>]> {
        self.boards.is_none().then_some(&self.margins)
    }

    /// The number of boards that fit, or `None` if the chances are estimates.
    pub fn boards(&self) -> Option<u128> {
        self.boards
    }

    /// The widest of the margins, in whole percent.
    #[doc(hidden)]
    pub fn widest_margin(&self) -> u8 {
        let margins = self.margins.iter().flatten().copied();
        (100.0 * margins.fold(0.0, f64::max)).ceil() as u8
    }
}

/// A `share` in percent, which is 0 or 100 only if that is exact.
#[doc(hidden)]
pub fn whole_percent(share: f64) -> u8 {
    match share {
        ..=0.0 => 0,
        1.0.. => 100,
        _ => ((100.0 * share).round() as u8).clamp(1, 99),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_reads_as_one() {
        let shares = [0.0, 1e-9, 0.504, 0.999_999, 1.0];
        assert_eq!(shares.map(whole_percent), [0, 1, 50, 99, 100]);
    }
}
