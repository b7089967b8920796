//! What a game may offer beyond its rules. Commands that need a missing extra say so.

use super::counting::Counting;
use super::picture::Picture;
use super::study::Study;
use crate::{Cell, Game, Order};

/// A game's optional abilities.
#[doc(hidden)]
pub struct Extras<'a, G: Game> {
    pub order: Order,
    pub counting: Option<&'a dyn Counting<G>>,
    pub picture: Option<&'a dyn Picture<G>>,
    pub study: Option<&'a dyn Study<G>>,
    pub wire: Option<&'a dyn Wire<G>>,
}

impl<G: Game> Default for Extras<'_, G> {
    fn default() -> Self {
        Self {
            order: Order::Alternate,
            counting: None,
            picture: None,
            study: None,
            wire: None,
        }
    }
}

/// A game whose shots are cells, `[x, y]`, in the bot protocol. Any other uses its text forms.
pub trait Wire<G: Game> {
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
