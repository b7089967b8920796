//! A bot that lasts for a series.

use std::sync::Arc;

use crate::{Ending, Game, Hider, Move, Remark, Result, Seeker, Stream, View};

/// A bot that hides, seeks and hears each result, and so can learn its rival's habits. Declare it
/// with [`Strategy::player`](crate::Strategy::player).
///
/// Each series begins with a fresh clone, and so does the game after a forfeit. Its moves and boards
/// may depend on what [`learn`](Self::learn) has been told, and on nothing else from earlier games.
/// Outside a series it is told nothing, so it plays as in a series' first game.
pub trait Player<G: Game>: Seeker<G> + Hider<G> {
    /// Called on each fresh clone, with the number of games in the whole series.
    fn begin_series(&mut self, _games: u32) {}

    /// Called after each game. `view` holds its own shots, and [`View::rival`] its own board and
    /// the rival's shots. The rival's board is not shown.
    fn learn(&mut self, view: &View<G>, won: bool);
}

/// What a seeker or a hider keeps beyond one hunt or board.
#[doc(hidden)]
pub trait Memory<G: Game> {
    /// Forgets all, and readies it for a series of so many `games`.
    fn open(&mut self, games: u32);
    fn own_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board>;
    fn hear(&mut self, view: &View<G>, won: bool);

    /// Hands over what it has said of its latest hunt, and of its boards since it was last asked.
    fn take_remarks(&mut self) -> Vec<Remark> {
        Vec::new()
    }
}

/// A [`Player`] as a seeker or a hider that has a [`Memory`].
#[derive(Clone)]
#[doc(hidden)]
pub struct Learning<P> {
    fresh: Arc<P>,
    player: P,
}

impl<P: Clone> Learning<P> {
    pub fn new(player: P) -> Self {
        let fresh = Arc::new(player.clone());
        Self { fresh, player }
    }
}

impl<G: Game, P: Player<G>> Memory<G> for Learning<P> {
    fn open(&mut self, games: u32) {
        self.player.clone_from(&self.fresh);
        self.player.begin_series(games);
    }

    fn own_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        self.player.hide(game, stream)
    }

    fn hear(&mut self, view: &View<G>, won: bool) {
        self.player.learn(view, won);
    }
}

impl<G: Game, P: Player<G>> Seeker<G> for Learning<P> {
    fn begin(&mut self) {
        self.player.begin();
    }

    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        self.player.choose(view, stream)
    }

    fn queued(&self) -> &[G::Shot] {
        self.player.queued()
    }

    fn choose_all(&mut self, hunts: &mut [(&View<G>, &mut Stream)]) -> Vec<Result<Move<G>>> {
        self.player.choose_all(hunts)
    }

    fn end(&mut self, view: &View<G>, ending: Ending) {
        self.player.end(view, ending);
    }

    fn seeker_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        Some(self)
    }
}

impl<G: Game, P: Player<G>> Hider<G> for Learning<P> {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        self.player.hide(game, stream)
    }

    fn hider_memory(&mut self) -> Option<&mut dyn Memory<G>> {
        Some(self)
    }
}
