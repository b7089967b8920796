//! The extra that lets `exploit` and `analyse` look into a game.

use crate::{Game, Stream, View};

/// What a study of a seeker needs to know of a game, beyond its rules.
pub trait Study<G: Game>: Sync {
    /// The stretches of a hunt by which lost shots are added up.
    fn phases(&self) -> &'static [Phase];

    /// The place in [`phases`](Self::phases) of the next move in `view`, a hunt of `board`.
    fn phase(&self, view: &View<G>, board: &G::Board) -> usize;

    /// A legal board that differs a little from `board`, or perhaps not at all.
    fn nudge(&self, board: &G::Board, stream: &mut Stream) -> G::Board;
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Phase {
    /// Its name in files.
    pub name: &'static str,
    /// Completes "the moves made".
    pub meaning: &'static str,
}
