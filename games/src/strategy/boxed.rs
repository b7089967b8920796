//! Seekers and hiders of any type, behind pointers.

use crate::cpu::tuned;
use crate::play::referee;
use crate::rules::ending::{Ending, Finish};
use crate::{Game, Hider, Memory, Move, Result, Seeker, Stream, View};

/// A [`Seeker`] behind a pointer. `play_out` costs one dynamic call a hunt, not one a move.
#[doc(hidden)]
pub trait AnySeeker<G: Game>: Send + Sync {
    fn copy(&self) -> Box<dyn AnySeeker<G>>;
    fn play_out(&mut self, board: &G::Board, view: &mut View<G>, stream: &mut Stream) -> Finish<G>;
    fn on_begin(&mut self);
    fn next_move(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>>;
    fn next_moves(&mut self, hunts: &mut [(&View<G>, &mut Stream)]) -> Vec<Result<Move<G>>>;
    fn on_end(&mut self, view: &View<G>, ending: Ending);
    fn memory(&mut self) -> Option<&mut dyn Memory<G>>;
}

impl<G: Game, S: Seeker<G>> AnySeeker<G> for S {
    fn copy(&self) -> Box<dyn AnySeeker<G>> {
        Box::new(self.clone())
    }

    fn play_out(&mut self, board: &G::Board, view: &mut View<G>, stream: &mut Stream) -> Finish<G> {
        tuned!(move || referee::play_out(self, board, view, stream))
    }

    fn on_begin(&mut self) {
        self.begin();
    }

    fn next_move(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        self.choose(view, stream)
    }

    fn next_moves(&mut self, hunts: &mut [(&View<G>, &mut Stream)]) -> Vec<Result<Move<G>>> {
        self.choose_all(hunts)
    }

    fn on_end(&mut self, view: &View<G>, ending: Ending) {
        self.end(view, ending);
    }

    fn memory(&mut self) -> Option<&mut dyn Memory<G>> {
        self.seeker_memory()
    }
}

/// A [`Hider`] behind a pointer.
pub trait AnyHider<G: Game>: Send + Sync {
    fn copy(&self) -> Box<dyn AnyHider<G>>;
    fn legal_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board>;

    fn memory(&mut self) -> Option<&mut dyn Memory<G>> {
        None
    }
}

impl<G: Game, H: Hider<G>> AnyHider<G> for H {
    fn copy(&self) -> Box<dyn AnyHider<G>> {
        Box::new(self.clone())
    }

    fn legal_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        legal(game, self.hide(game, stream)?)
    }

    fn memory(&mut self) -> Option<&mut dyn Memory<G>> {
        self.hider_memory()
    }
}

#[inline]
pub(super) fn legal<G: Game>(game: &G, board: G::Board) -> Result<G::Board> {
    let check = game.check_board(&board);
    check.map_err(|error| error.within("its board is not legal"))?;
    Ok(board)
}

/// The game's own draw, whose boards need no check.
pub(crate) struct Uniform;

impl<G: Game> AnyHider<G> for Uniform {
    fn copy(&self) -> Box<dyn AnyHider<G>> {
        Box::new(Self)
    }

    fn legal_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        game.draw(stream)
    }
}

/// A [`Seeker`] of any type, at one dynamic call a move.
pub struct BoxedSeeker<G: Game>(#[doc(hidden)] pub Box<dyn AnySeeker<G>>);

impl<G: Game> Clone for BoxedSeeker<G> {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

impl<G: Game> Seeker<G> for BoxedSeeker<G> {
    fn begin(&mut self) {
        self.0.on_begin();
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        self.0.next_move(view, stream)
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        self.0.on_end(view, ending);
    }
}

/// A [`Hider`] of any type.
pub struct BoxedHider<G: Game>(#[doc(hidden)] pub Box<dyn AnyHider<G>>);

impl<G: Game> Clone for BoxedHider<G> {
    fn clone(&self) -> Self {
        Self(self.0.copy())
    }
}

impl<G: Game> Hider<G> for BoxedHider<G> {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        self.0.legal_board(game, stream)
    }
}
