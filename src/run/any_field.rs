//! What can be done with a [`Field`] without knowing its game's types.

use std::sync::{Arc, OnceLock};

use fogbench_games::{
    Game, HiderInstance, Hunt, HuntText, PreparedHider, Result, SeekerInstance, Stream, View,
};

use super::exact::{self, Walker};
use super::field::Field;
use super::lineup::Lineup;
use super::reuse::Reuse;
use super::series::SeriesWorker;
use super::worker::{AnyWorker, Worker};

/// A [`Field`] of any game. Seekers and hiders go by their places in the lineup.
pub(crate) trait AnyField: Send + Sync {
    fn lineup(&self) -> &Lineup;
    fn lineup_mut(&mut self) -> &mut Lineup;
    /// A player of rounds with its own copies of the strategies, for the run with this `seed`.
    fn worker(self: Arc<Self>, seed: u64) -> Box<dyn AnyWorker>;
    /// A copy of one seeker.
    fn seeker(&self, at: usize) -> TextSeeker<'_>;
    /// The moves of one seeker's whole hunt, if `board` is a legal one.
    fn moves(&self, seeker: usize, board: &str, seed: u64) -> Option<String>;
    /// The place for what its workers take from an earlier run.
    fn reuse(&self) -> &OnceLock<Reuse>;
    /// A copy of one hider.
    fn hider(&self, at: usize) -> TextHider<'_>;
    /// Lists every legal board, for seekers to be walked over them.
    fn walker(&self) -> Result<Walker<'_>>;
    /// Gives up on the replies of outside bots, for good.
    fn abandon(&self);
}

/// Takes the seed of a uniform board, its own seed, and a question to ask before each move: may it
/// go on?
pub(crate) type TextSeeker<'a> =
    Box<dyn FnMut(u64, u64, &mut dyn FnMut() -> bool) -> Result<HuntText> + 'a>;
/// Turns a seed into a legal board.
pub(crate) type TextHider<'a> = Box<dyn FnMut(u64) -> Result<String> + 'a>;

pub(crate) fn text_hider<'a, G: Game>(game: &'a G, prepared: &PreparedHider<G>) -> TextHider<'a> {
    let mut hider = HiderInstance::new(prepared);
    Box::new(move |seed| Ok(hider.hide(game, seed)?.to_string()))
}

impl<G: Game> AnyField for Field<G> {
    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn lineup_mut(&mut self) -> &mut Lineup {
        &mut self.lineup
    }

    fn worker(self: Arc<Self>, seed: u64) -> Box<dyn AnyWorker> {
        match self.lineup.series {
            Some(_) => Box::new(SeriesWorker { field: self, seed }),
            None => Box::new(Worker::new(self, seed)),
        }
    }

    fn seeker(&self, at: usize) -> TextSeeker<'_> {
        let mut seeker = SeekerInstance::new(&self.seekers[at]);
        let mut view = View::new(&self.game);
        Box::new(move |board_seed, seed, goes_on| {
            let board = self.game.draw(&mut Stream::new(board_seed))?;
            let finish = seeker.hunt_while(&board, &mut view, seed, goes_on);
            Ok(Hunt::new(&board, &view, finish.as_ref()).text())
        })
    }

    fn moves(&self, seeker: usize, board: &str, seed: u64) -> Option<String> {
        let (board, mut view) = (self.game.parse_board(board).ok()?, View::new(&self.game));
        let finish = SeekerInstance::new(&self.seekers[seeker]).hunt(&board, &mut view, seed);
        Some(Hunt::new(&board, &view, Some(&finish)).text().moves)
    }

    fn reuse(&self) -> &OnceLock<Reuse> {
        &self.reuse
    }

    fn hider(&self, at: usize) -> TextHider<'_> {
        text_hider(&self.game, &self.hiders[at])
    }

    fn walker(&self) -> Result<Walker<'_>> {
        exact::walker(self)
    }

    fn abandon(&self) {
        self.abandoned.cancel();
    }
}
