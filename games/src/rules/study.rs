//! The extra that lets `exploit` and `analyse` look into a game.

use crate::{Game, Stream, Turn, View};

/// What a study of a seeker needs to know of a game, beyond its rules.
pub trait Study<G: Game>: Sync {
    /// The stretches of a hunt by which lost shots are added up.
    fn phases(&self) -> &'static [Phase];

    /// The place in [`phases`](Self::phases) of the next move in `view`, a hunt of `board`.
    fn phase(&self, view: &View<G>, board: &G::Board) -> usize;

    /// In a game that is won by a claim, what each of these `turns` could tell.
    fn bits(&self, _turns: &[Turn<G>]) -> Vec<Bits> {
        Vec::new()
    }

    /// A legal board that differs a little from `board`, or perhaps not at all.
    fn nudge(&self, board: &G::Board, stream: &mut Stream) -> G::Board;
}

/// The entropy of a shot's answer, beside that of the other shots that were open.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Bits {
    pub played: f64,
    pub mean: f64,
    pub best: f64,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Phase {
    /// Its name in files.
    pub name: &'static str,
    /// Completes "the moves made".
    pub meaning: &'static str,
}

impl Phase {
    /// The one in which a claim is due.
    pub const LATE_CLAIM: &str = "late_claim";
}
