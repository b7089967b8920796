//! One worker's own copy of a seeker or a hider, with its stream. A panic in it is reported as a
//! failure, and the copy is replaced by a fresh one.

use super::boxed::{AnyHider, AnySeeker, legal};
use super::catalogue::{PreparedHider, PreparedSeeker};
use super::panics::guard;
use crate::play::referee;
use crate::rules::ending::{Ending, Finish};
use crate::{Error, Game, HeadStart, Memory, Move, Remark, Result, Stream, View, bail};

pub struct HiderInstance<G: Game> {
    prepared: PreparedHider<G>,
    hider: Box<dyn AnyHider<G>>,
    stream: Stream,
}

impl<G: Game> HiderInstance<G> {
    pub fn new(prepared: &PreparedHider<G>) -> Self {
        Self {
            prepared: prepared.clone(),
            hider: prepared.prototype.copy(),
            stream: Stream::new(0),
        }
    }

    /// The legal board that this hider makes from `seed`.
    #[inline]
    pub fn hide(&mut self, game: &G, seed: u64) -> Result<G::Board> {
        self.stream.restart(seed);
        self.draw(game)
    }

    /// The same, but quicker.
    #[inline]
    pub fn hide_from(&mut self, game: &G, start: &HeadStart) -> Result<G::Board> {
        self.stream.restart_with(start);
        self.draw(game)
    }

    /// Has `tell` speak to its memory, if it has one.
    pub(crate) fn remind(&mut self, tell: &dyn Fn(&mut dyn Memory<G>)) -> Result<()> {
        let told = guard(|| self.hider.memory().map(tell).unwrap_or_default());
        told.inspect_err(|_| self.hider = self.prepared.prototype.copy())
    }

    /// As [`Memory::take_remarks`].
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.hider
            .memory()
            .map_or(Vec::new(), |memory| memory.take_remarks())
    }

    #[inline]
    fn draw(&mut self, game: &G) -> Result<G::Board> {
        guard(|| self.hider.legal_board(game, &mut self.stream))
            .inspect_err(|_| self.hider = self.prepared.prototype.copy())?
    }
}

pub struct SeekerInstance<G: Game> {
    prepared: PreparedSeeker<G>,
    seeker: Box<dyn AnySeeker<G>>,
    stream: Stream,
    /// A panic in `begin`, which forfeits when the seeker's turn comes.
    false_start: Option<Error>,
}

impl<G: Game> SeekerInstance<G> {
    pub fn new(prepared: &PreparedSeeker<G>) -> Self {
        Self {
            prepared: prepared.clone(),
            seeker: prepared.prototype.copy(),
            stream: Stream::new(0),
            false_start: None,
        }
    }

    pub fn watches_rival(&self) -> bool {
        self.prepared.profile.watches_rival
    }

    /// Whether chance may have had a part in its moves since the hunt began.
    pub fn may_have_drawn(&self) -> bool {
        let profile = &self.prepared.profile;
        self.stream.was_used() || profile.blunders || profile.is_outside
    }

    /// Plays a whole solo hunt at full speed, and leaves its turns in `view`.
    #[inline]
    pub fn hunt(&mut self, board: &G::Board, view: &mut View<G>, seed: u64) -> Finish<G> {
        view.clear();
        self.play_on(board, view, seed)
    }

    /// The same from where `view` stands, which to the seeker is a new hunt.
    #[inline]
    pub fn play_on(&mut self, board: &G::Board, view: &mut View<G>, seed: u64) -> Finish<G> {
        self.stream.restart(seed);
        self.guarded(|seeker, stream| seeker.play_out(board, view, stream))
            .unwrap_or_else(Finish::Forfeit)
    }

    /// The same hunt, but `goes_on` is asked before each move. `None` if that cut it short.
    pub fn hunt_while(
        &mut self,
        board: &G::Board,
        view: &mut View<G>,
        seed: u64,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Option<Finish<G>> {
        view.clear();
        self.stream.restart(seed);
        let hunt = |seeker: &mut dyn AnySeeker<G>, stream: &mut Stream| {
            let mut finish = None;
            seeker.on_begin();
            while finish.is_none() && goes_on() {
                let choice = seeker.next_move(view, stream);
                finish = referee::judge(board, view, choice);
            }
            seeker.on_end(view, Finish::ending_of(finish.as_ref()));
            finish
        };
        self.guarded(hunt)
            .unwrap_or_else(|panic| Some(Finish::Forfeit(panic)))
    }

    /// Plays a hunt of each board with its seed, all side by side. `None` if `goes_on` cut them short.
    pub fn hunt_all(
        &mut self,
        game: &G,
        boards: &[(&G::Board, u64)],
        goes_on: impl Fn() -> bool,
    ) -> Option<Vec<(View<G>, Finish<G>)>> {
        let begin = |&(board, seed)| (board, View::new(game), Stream::new(seed), None);
        let mut hunts = Vec::from_iter(boards.iter().map(begin));
        loop {
            let mut open = Vec::from_iter(hunts.iter_mut().filter(|(.., finish)| finish.is_none()));
            if open.is_empty() {
                let ended = |(_, view, _, finish)| Some(view).zip(finish);
                return hunts.into_iter().map(ended).collect();
            } else if !goes_on() {
                return None;
            }
            let mut asked =
                Vec::from_iter(open.iter_mut().map(|(_, view, stream, _)| (&*view, stream)));
            let chosen = self.guarded(|seeker, _| seeker.next_moves(&mut asked));
            let count = asked.len();
            let moves = chosen.and_then(|moves| match moves.len() {
                made if made == count => Ok(moves),
                made => bail!("it made {made} moves for {count} hunts"),
            });
            let moves = moves.unwrap_or_else(|error| vec![Err(error); count]);
            for ((board, view, _, finish), choice) in open.into_iter().zip(moves) {
                *finish = referee::judge(*board, view, choice);
            }
        }
    }

    /// Starts a hunt whose moves the caller asks for one by one.
    pub fn begin(&mut self, seed: u64) {
        self.stream.restart(seed);
        self.false_start = self.guarded(|seeker, _| seeker.on_begin()).err();
    }

    /// The seeker's move in `view`, not yet judged.
    pub fn choose(&mut self, view: &View<G>) -> Result<Move<G>> {
        match self.false_start.take() {
            Some(panic) => Err(panic),
            None => self.guarded(|seeker, stream| seeker.next_move(view, stream))?,
        }
    }

    /// Its legal move in `view`, as a hunt of its own, so that no earlier question leaves a trace.
    pub fn advise(&mut self, view: &View<G>, seed: u64) -> Result<Move<G>> {
        self.begin(seed);
        let choice = self.choose(view)?;
        self.end(view, Ending::Unfinished)?;
        view.check(&choice).map(|()| choice)
    }

    /// Tells the seeker that such a hunt is over.
    pub fn end(&mut self, view: &View<G>, ending: Ending) -> Result<()> {
        self.guarded(|seeker, _| seeker.on_end(view, ending))
    }

    /// As [`Memory::take_remarks`].
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.seeker
            .memory()
            .map_or(Vec::new(), |memory| memory.take_remarks())
    }

    pub(crate) fn learns(&mut self) -> bool {
        self.seeker.memory().is_some()
    }

    /// Has `tell` speak to its memory, if it has one.
    pub(crate) fn remind(&mut self, tell: &dyn Fn(&mut dyn Memory<G>)) -> Result<()> {
        self.guarded(|seeker, _| seeker.memory().map(tell).unwrap_or_default())
    }

    /// The legal board that a seeker which [`learns`](Self::learns) makes from `seed`.
    pub(crate) fn hide(&mut self, game: &G, seed: u64) -> Result<G::Board> {
        self.stream.restart(seed);
        self.guarded(|seeker, stream| match seeker.memory() {
            Some(memory) => legal(game, memory.own_board(game, stream)?),
            None => bail!("it only seeks"),
        })?
    }

    #[inline]
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut dyn AnySeeker<G>, &mut Stream) -> T,
    ) -> Result<T> {
        guard(|| work(&mut *self.seeker, &mut self.stream))
            .inspect_err(|_| self.seeker = self.prepared.prototype.copy())
    }
}
