//! The boards that the rival has hidden, and how often it hides one again.

use super::rates::Rates;
use crate::Game;

const MOST_BOARDS: usize = 100;
const MEMORY: f64 = 0.8;
/// A stranger is expected to repeat one board in twenty.
const STRANGER: [f64; 2] = [0.05, 1.0];

#[derive(Clone)]
pub(crate) struct Sightings<G: Game> {
    /// The latest last. Where a hunt left doubt, the board is a guess that fits it.
    pub boards: Vec<G::Board>,
    repeats: Rates,
}

impl<G: Game> Sightings<G> {
    pub fn new() -> Self {
        Self {
            boards: Vec::new(),
            repeats: Rates::new(1, MEMORY, STRANGER),
        }
    }

    /// Notes and returns the board of a hunt: an `old` one that fits, or else a `new` one.
    pub fn add(
        &mut self,
        old: Option<G::Board>,
        new: impl FnOnce() -> Option<G::Board>,
    ) -> Option<G::Board> {
        let could_repeat = !self.boards.is_empty();
        self.repeats
            .add([[old.is_some(), could_repeat].map(f64::from)]);
        if self.boards.len() == MOST_BOARDS {
            self.boards.remove(0);
        }
        let board = old.or_else(new);
        self.boards.extend(board.clone());
        board
    }

    /// The chance that the next board is one of these.
    pub fn chance_of_repeat(&self) -> f64 {
        self.repeats.of(0)
    }
}
