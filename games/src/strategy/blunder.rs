//! The `blunder` option of every built-in bot: a dial for weakness.

use super::boxed::{AnySeeker, BoxedSeeker};
use crate::{Ending, Game, Memory, Move, Result, Seeker, Stream, View};

/// A seeker that, with some chance at each turn, fires a random legal shot instead of its own.
#[derive(Clone)]
pub(crate) struct Blundering<G: Game> {
    seeker: BoxedSeeker<G>,
    chance: f64,
    /// Apart from the seeker's stream, so that the dial leaves the seeker's own draws alone.
    dice: Option<Stream>,
}

impl<G: Game> Blundering<G> {
    pub fn new(seeker: &dyn AnySeeker<G>, chance: f64) -> Self {
        Self {
            seeker: BoxedSeeker(seeker.copy()),
            chance,
            dice: None,
        }
    }
}

impl<G: Game> Seeker<G> for Blundering<G> {
    fn begin(&mut self) {
        self.dice = None;
        self.seeker.begin();
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        let dice = self.dice.get_or_insert_with(|| stream.sibling());
        if dice.fraction() < self.chance
            && let Some(shot) = view.random_shot(dice)
        {
            return Ok(Move::Shot(shot));
        }
        self.seeker.choose(view, stream)
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        self.seeker.end(view, ending);
    }

    fn seeker_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        self.seeker.0.memory()
    }
}
