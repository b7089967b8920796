//! Hunts of chosen boards on the current thread pool, for studies of one seeker.

use std::sync::{Mutex, OnceLock};

use fogbench_games::{
    Error, ErrorKind, Finish, Game, PreparedSeeker, Result, SeekerInstance, View, cost, excerpt,
    lock, unsolved_cost,
};

use super::schedule;
use crate::cancel::CancelHandle;

/// The most hunts that a thread takes at once.
const CHUNK: usize = 256;

/// Told of each further number of boards that are done. An error ends the work.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(u64) -> Result<()> + Sync);

/// The first error of a study. No work begins after it, and what is done is kept.
#[derive(Default)]
pub(crate) struct Stop(OnceLock<Error>);

impl Stop {
    /// What was `done`, unless that is an error, which then stops the study.
    pub fn note<T>(&self, done: Result<T>) -> Option<T> {
        done.map_err(|error| self.0.set(error)).ok()
    }

    pub fn is_set(&self) -> bool {
        self.0.get().is_some()
    }

    pub fn check(&self) -> Result<()> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }

    /// Does the `work` for each number below `count` on the current thread pool, and returns what
    /// was finished, in order. The numbers are begun in order too, so a stop leaves few gaps.
    pub fn each<T: Send>(&self, count: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Vec<T> {
        let unless_stopped = |number| (!self.is_set()).then(|| self.note(work(number)))?;
        let done = schedule::map_in_pool(count, unless_stopped);
        done.into_iter().flatten().collect()
    }
}

/// Copies of a seeker, which threads borrow. Any failure of theirs stops the study.
pub(crate) struct SeekerPool<'a, G: Game> {
    pub game: &'a G,
    pub label: &'a str,
    pub seeker: &'a PreparedSeeker<G>,
    pub cancel: &'a CancelHandle,
    pub stop: &'a Stop,
    /// The first board on which it was charged for a failure.
    pub failed_board: OnceLock<G::Board>,
    /// The copies that no thread has borrowed.
    pub idle: Mutex<Vec<SeekerInstance<G>>>,
}

impl<'a, G: Game> SeekerPool<'a, G> {
    pub fn with<T>(&self, work: impl FnOnce(&mut SeekerInstance<G>) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut seeker = idle.unwrap_or_else(|| SeekerInstance::new(self.seeker));
        let done = work(&mut seeker);
        lock(&self.idle).push(seeker);
        done
    }

    /// One hunt of `board`.
    pub fn hunt(&self, board: &G::Board, seed: u64) -> Result<(View<G>, Finish<G>)> {
        let mut view = View::new(self.game);
        let finish = self.with(|seeker| self.play_one(seeker, board, &mut view, seed))?;
        Ok((view, finish))
    }

    /// The [`charge`](Self::charge) for a hunt of each board with its seed, unless the study was
    /// stopped before that hunt had ended.
    pub fn costs(&self, hunts: &[(&G::Board, u64)]) -> Vec<Option<u32>> {
        let chunk = match self.seeker.profile.is_batched {
            true => CHUNK,
            false => (hunts.len() / (8 * rayon_core::current_num_threads())).clamp(1, CHUNK),
        };
        let chunks = Vec::from_iter(hunts.chunks(chunk));
        let play = |at: usize| {
            let mut costs = self.with(|seeker| self.play(seeker, chunks[at]));
            costs.resize(chunks[at].len(), None);
            costs
        };
        schedule::map_in_pool(chunks.len(), play).concat()
    }

    fn play(&self, seeker: &mut SeekerInstance<G>, hunts: &[(&G::Board, u64)]) -> Vec<Option<u32>> {
        if self.seeker.profile.is_batched && !self.stop.is_set() {
            let played = seeker.hunt_all(self.game, hunts, || !self.cancel.is_cancelled());
            self.stop.note(self.cancel.check());
            let played = hunts.iter().zip(played.into_iter().flatten());
            let costs = played.map(|((board, _), (view, end))| self.charge(board, &view, &end));
            return costs.map(|cost| self.stop.note(cost)).collect();
        }
        let mut view = View::new(self.game);
        let hunt = |&(board, seed): &(&G::Board, u64)| {
            let finish = self.play_one(seeker, board, &mut view, seed);
            let cost = finish.and_then(|finish| self.charge(board, &view, &finish));
            self.stop.note(cost)
        };
        let until_stopped = hunts.iter().take_while(|_| !self.stop.is_set());
        until_stopped.map(hunt).collect()
    }

    /// One hunt by a copy that has been borrowed.
    pub fn play_one(
        &self,
        seeker: &mut SeekerInstance<G>,
        board: &G::Board,
        view: &mut View<G>,
        seed: u64,
    ) -> Result<Finish<G>> {
        if !self.seeker.profile.is_slow {
            return Ok(seeker.hunt(board, view, seed));
        }
        // A cancel need not wait for the end of a slow hunt.
        let finish = seeker.hunt_while(board, view, seed, &mut || !self.cancel.is_cancelled());
        finish.ok_or_else(|| Error::new("cancelled").with_kind(ErrorKind::Cancelled))
    }

    /// As [`cost_of`](Self::cost_of), but its own failure stops the study and is charged as an
    /// unsolved hunt. To leave that hunt out would flatter a seeker that fails in its long ones.
    pub fn charge(&self, board: &G::Board, view: &View<G>, finish: &Finish<G>) -> Result<u32> {
        match self.cost_of(board, view, finish) {
            Err(failure) if failure.kind() == ErrorKind::BotBroke => {
                self.stop.note::<()>(Err(failure));
                self.failed_board.get_or_init(|| board.clone());
                Ok(unsolved_cost(self.game.shots().len()))
            }
            cost => cost,
        }
    }

    /// The [`cost`] of one of its hunts, unless it failed or the work is cancelled.
    pub fn cost_of(&self, board: &G::Board, view: &View<G>, finish: &Finish<G>) -> Result<u32> {
        // A cancel may have cut its move short.
        self.cancel.check()?;
        let Some(error) = finish.failure() else {
            return Ok(cost(view, finish.ending()));
        };
        let (label, turn) = (excerpt(self.label), view.turns().len() + 1);
        let place = format!("`{label}` failed at move {turn} on the board {board}");
        Err(error.clone().broke(place))
    }
}
