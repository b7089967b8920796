//! What a game may offer beyond its rules. Commands that need a missing extra say so.

use super::census::{self, Coded};
use super::picture::Picture;
use super::{Cell, Game, Size};
use crate::error::Result;

/// A game's optional abilities. The fields are private so that they can change between releases.
pub struct Extras<'a, G: Game> {
    pub(crate) counting: Option<&'a dyn Counting<G>>,
    pub(crate) grid: Option<&'a dyn Grid<G>>,
    pub(crate) picture: Option<&'a dyn Picture<G>>,
    pub(crate) wire: Option<&'a dyn Wire<G>>,
}

impl<G: Game> Default for Extras<'_, G> {
    fn default() -> Self {
        Self {
            counting: None,
            grid: None,
            picture: None,
            wire: None,
        }
    }
}

/// Exact answers about all legal boards. Rules past the limits are refused quickly.
pub(crate) trait Counting<G: Game> {
    /// The number of legal boards.
    fn count(&self) -> Result<u128>;

    /// Visits each board that [`Game::draw`] can give, exactly once.
    fn for_each_board(&self, visit: &mut dyn FnMut(&G::Board)) -> Result<()>;

    /// All those boards at once. A game whose boards fit in 64 bits can offer far more of them.
    fn census(&self, game: &G) -> Result<Coded<G>> {
        census::by_listing(game, self)
    }
}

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

/// A game whose shots are cells, `[x, y]`, in the bot protocol. Any other uses its text forms.
pub(crate) trait Wire<G: Game> {
    /// The `"rules"` of `hello`, as JSON. Each key is an option's, but that `width` and `height`
    /// stand for `size`.
    fn rules(&self) -> String;

    /// The cell that stands for `shot`.
    fn cell_of(&self, shot: G::Shot) -> Cell;

    /// The shot that `cell` stands for, legal or not.
    fn shot_at(&self, cell: Cell) -> G::Shot;

    /// Writes the JSON that follows `"answer":`, which [`Game::parse_answer`] must read too.
    fn write_answer(&self, answer: G::Answer, out: &mut String);
}
