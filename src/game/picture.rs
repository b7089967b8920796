//! The extras that let a game be drawn, with what can be known of the hidden board.

use super::{Cell, Game, Size, View};

/// A game that is played on a grid of cells, and so can be drawn as a heat map.
pub(crate) trait Grid<G: Game> {
    /// The size of the board.
    fn size(&self) -> Size;

    /// The cells that `shot` asks about.
    fn shot_cells(&self, shot: G::Shot) -> Vec<Cell>;

    /// The cells that show a hider's habits: those with a ship, or those on a region's border.
    fn marked_cells(&self, board: &G::Board) -> Vec<Cell>;

    /// What [`marked_cells`](Self::marked_cells) have in common, to follow "cells that".
    fn mark_meaning(&self) -> &'static str;
}

/// A game whose boards, answers and chances can be shown on a grid.
pub(crate) trait Picture<G: Game>: Grid<G> {
    /// What a cell can hold: a ship, or one of the regions.
    fn kinds(&self) -> Vec<Content>;

    /// What `board` has on `cell`, if anything.
    fn tile(&self, board: &G::Board, cell: Cell) -> Option<Tile>;

    /// How a shot with this answer is drawn.
    fn mark(&self, answer: G::Answer) -> Mark;

    /// Something to ask about positions. It may keep tables from one question to the next.
    fn analyst(&self) -> Box<dyn Analyst<G>>;
}

/// Something that a cell can hold.
pub(crate) struct Content {
    /// What stands for it in a cell.
    pub symbol: &'static str,
    /// Completes "the chance of".
    pub phrase: String,
}

/// A filled cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// Its place in [`Picture::kinds`].
    pub kind: usize,
    /// The same for all cells of one ship or region. Outlines run between different pieces.
    pub piece: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Miss,
    Hit,
    Sunk,
    /// The answer is about several cells together, and is shown as text.
    Reading,
}

/// Reasons from a view alone, with every legal board as likely as the others.
pub(crate) trait Analyst<G: Game> {
    /// What the answers tell, or `None` on proof that no board gives them all.
    fn outlook(&mut self, view: &View<G>) -> Option<Outlook<G>>;
}

/// What can be known of the hidden board.
pub(crate) struct Outlook<G: Game> {
    /// By kind, then by cell in reading order. Empty if sampling found no board that fits.
    pub chances: Vec<Vec<f64>>,
    /// The number of boards that fit, or `None` if the chances are estimates.
    pub boards: Option<u128>,
    /// A claim that is sure to be right.
    pub certain: Option<G::Board>,
}
