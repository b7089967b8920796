//! Seekers and hiders of any type, as one worker uses them: guarded, and ready for the next hunt.

use std::sync::Arc;

use super::panics::guard;
use super::referee::{self, Finish, Seat, Verdict};
use super::{Ending, Game, Hider, Move, Seeker, Stream, View};
use crate::error::Result;

/// A [`Seeker`] behind a pointer. `play_out` costs one dynamic call a hunt, not one a move.
pub(crate) trait AnySeeker<G: Game>: Send + Sync {
    fn copy(&self) -> Box<dyn AnySeeker<G>>;
    fn play_out(&mut self, board: &G::Board, view: &mut View<G>, stream: &mut Stream) -> Finish<G>;
    fn on_begin(&mut self);
    fn next_move(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>>;
    fn on_end(&mut self, view: &View<G>, ending: Ending);
}

impl<G: Game, S: Seeker<G>> AnySeeker<G> for S {
    fn copy(&self) -> Box<dyn AnySeeker<G>> {
        Box::new(self.clone())
    }

    fn play_out(&mut self, board: &G::Board, view: &mut View<G>, stream: &mut Stream) -> Finish<G> {
        referee::play_out(self, board, view, stream)
    }

    fn on_begin(&mut self) {
        self.begin();
    }

    fn next_move(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        self.choose(view, stream)
    }

    fn on_end(&mut self, view: &View<G>, ending: Ending) {
        self.end(view, ending);
    }
}

/// A [`Hider`] behind a pointer.
pub(crate) trait AnyHider<G: Game>: Send + Sync {
    fn copy(&self) -> Box<dyn AnyHider<G>>;
    fn legal_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board>;
}

impl<G: Game, H: Hider<G>> AnyHider<G> for H {
    fn copy(&self) -> Box<dyn AnyHider<G>> {
        Box::new(self.clone())
    }

    fn legal_board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        let board = self.hide(game, stream)?;
        let check = game.check_board(&board);
        check.map_err(|error| error.within("its board is not legal"))?;
        Ok(board)
    }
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

/// One worker's copy of a hider.
pub(crate) struct Concealer<G: Game> {
    prototype: Arc<dyn AnyHider<G>>,
    hider: Box<dyn AnyHider<G>>,
    stream: Stream,
}

impl<G: Game> Concealer<G> {
    pub fn new(prototype: &Arc<dyn AnyHider<G>>) -> Self {
        Self {
            prototype: Arc::clone(prototype),
            hider: prototype.copy(),
            stream: Stream::new(0),
        }
    }

    /// The legal board that this hider makes from `seed`.
    #[inline]
    pub fn hide(&mut self, game: &G, seed: u64) -> Result<G::Board> {
        self.stream.restart(seed);
        guard(|| self.hider.legal_board(game, &mut self.stream))
            .inspect_err(|_| self.hider = self.prototype.copy())?
    }
}

/// One worker's copy of a seeker, with the view and the stream of its current hunt. A panic is
/// reported as a failure, and the seeker is replaced by a fresh copy.
pub(crate) struct Hunter<G: Game> {
    prototype: Arc<dyn AnySeeker<G>>,
    seeker: Box<dyn AnySeeker<G>>,
    pub view: View<G>,
    pub stream: Stream,
}

impl<G: Game> Hunter<G> {
    pub fn new(game: &G, prototype: &Arc<dyn AnySeeker<G>>) -> Self {
        Self {
            prototype: Arc::clone(prototype),
            seeker: prototype.copy(),
            view: View::new(game),
            stream: Stream::new(0),
        }
    }

    /// Plays a whole solo hunt, whose turns stay in `view`.
    #[inline]
    pub fn hunt(&mut self, board: &G::Board, seed: u64) -> Finish<G> {
        self.view.clear();
        self.stream.restart(seed);
        self.guarded(|seeker, view, stream| seeker.play_out(board, view, stream))
            .unwrap_or_else(Finish::Forfeit)
    }

    /// Starts a hunt that is played move by move.
    pub fn begin(&mut self, seed: u64) -> Result<()> {
        self.view.clear();
        self.stream.restart(seed);
        self.guarded(|seeker, _, _| seeker.on_begin())
    }

    /// The seeker's move in `view`, not yet judged or recorded.
    pub fn choose(&mut self) -> Result<Move<G>> {
        self.guarded(|seeker, view, stream| seeker.next_move(view, stream))?
    }

    /// Plays the seeker's next move against `board`, and says so if that ends the hunt.
    pub fn step(&mut self, board: &G::Board) -> Option<Finish<G>> {
        let choice = self.choose();
        referee::judge(board, &mut self.view, choice)
    }

    /// Tells the seeker that a hunt played move by move is over.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        self.guarded(|seeker, view, _| seeker.on_end(view, ending))
    }

    #[inline]
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut dyn AnySeeker<G>, &mut View<G>, &mut Stream) -> T,
    ) -> Result<T> {
        guard(|| work(&mut *self.seeker, &mut self.view, &mut self.stream))
            .inspect_err(|_| self.seeker = self.prototype.copy())
    }
}

/// One side of a two-player game.
pub(crate) struct Side<'a, G: Game> {
    pub hunter: &'a mut Hunter<G>,
    /// The board that this side hides.
    pub board: &'a G::Board,
    pub seed: u64,
    pub watches_rival: bool,
}

/// Plays a game turn by turn, the starter's side first. Returns the verdict, and the seat that
/// ended the game with its finish; the turns stay in the hunters' views.
pub(crate) fn duel<G: Game>(mut sides: [Side<'_, G>; 2]) -> (Verdict, Seat, Finish<G>) {
    let mut failures = Seat::BOTH.map(|seat| {
        let side = &mut sides[seat as usize];
        let failure = side.hunter.begin(side.seed).err();
        if side.watches_rival {
            let view = &mut side.hunter.view;
            view.meet_rival(side.board.clone(), seat == Seat::Starter);
        }
        failure
    });
    let mut seat = Seat::Starter;
    loop {
        let [starter, second] = &mut sides;
        let (mover, waiter) = match seat {
            Seat::Starter => (starter, second),
            Seat::Second => (second, starter),
        };
        let failure = failures[seat as usize].take().map(Finish::Forfeit);
        if let Some(mut finish) = failure.or_else(|| mover.hunter.step(waiter.board)) {
            if let Err(panic) = mover.hunter.end(finish.ending()) {
                finish = Finish::Forfeit(panic);
            }
            // The game is decided, so a panic in the other side's farewell changes nothing.
            let _ = waiter.hunter.end(Ending::Unfinished);
            let shots = sides.map(|side| side.hunter.view.turns().len() as u32);
            return (
                Verdict::ended_by(seat, finish.ending(), shots),
                seat,
                finish,
            );
        }
        if let Some(turn) = mover.hunter.view.turns().last() {
            let shown = waiter.hunter.view.record_rival(turn.shot, turn.answer);
            debug_assert!(shown.is_ok(), "the referee has accepted this shot");
        }
        seat = seat.other();
    }
}
