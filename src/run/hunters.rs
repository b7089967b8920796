//! Hunts of chosen boards on the current thread pool, for studies of one seeker.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::error::{Error, Result, excerpt};
use crate::game::{CancelHandle, Ending, Finish, Game, PreparedSeeker, SeekerInstance, View};
use crate::sync::lock;

/// The most hunts that a thread takes at once.
const CHUNK: usize = 256;

/// Told of each further number of boards that are done. An error ends the work.
pub(crate) type OnProgress<'a> = &'a (dyn Fn(u64) -> Result<()> + Sync);

/// The shots of a hunt that ended in `view`. A wrong claim loses the game, so it counts as all the
/// shots there are.
#[inline]
pub(crate) fn cost<G: Game>(view: &View<G>, ending: Ending) -> u32 {
    match ending {
        Ending::Solved => view.turns().len() as u32,
        _ => view.game().shots().len() as u32,
    }
}

/// Copies of a seeker, which threads borrow. Any failure of theirs is an error.
pub(crate) struct Hunters<'a, G: Game> {
    pub game: &'a G,
    pub label: &'a str,
    pub seeker: &'a PreparedSeeker<G>,
    pub cancel: &'a CancelHandle,
    idle: Mutex<Vec<SeekerInstance<G>>>,
}

impl<'a, G: Game> Hunters<'a, G> {
    pub fn new(
        game: &'a G,
        label: &'a str,
        seeker: &'a PreparedSeeker<G>,
        cancel: &'a CancelHandle,
    ) -> Self {
        Self {
            game,
            label,
            seeker,
            cancel,
            idle: Mutex::default(),
        }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut SeekerInstance<G>) -> T) -> T {
        let idle = lock(&self.idle).pop();
        let mut seeker = idle.unwrap_or_else(|| SeekerInstance::new(self.seeker));
        let done = work(&mut seeker);
        lock(&self.idle).push(seeker);
        done
    }

    /// The [`cost`] of a hunt of each board with its seed.
    pub fn costs(&self, hunts: &[(&G::Board, u64)]) -> Result<Vec<u32>> {
        let chunk = match self.seeker.profile.is_batched {
            true => CHUNK,
            false => (hunts.len() / (8 * rayon::current_num_threads())).clamp(1, CHUNK),
        };
        let chunks = hunts
            .par_chunks(chunk)
            .map(|hunts| self.with(|seeker| self.play(seeker, hunts)));
        Ok(chunks.collect::<Result<Vec<_>>>()?.concat())
    }

    fn play(&self, seeker: &mut SeekerInstance<G>, hunts: &[(&G::Board, u64)]) -> Result<Vec<u32>> {
        if self.seeker.profile.is_batched {
            let played = seeker.hunt_all(self.game, hunts, || !self.cancel.is_cancelled());
            self.cancel.check()?;
            let played = hunts.iter().zip(played.into_iter().flatten());
            return played
                .map(|((board, _), (view, end))| self.cost_of(board, &view, &end))
                .collect();
        }
        let mut view = View::new(self.game);
        let hunt = |&(board, seed): &(&G::Board, u64)| {
            let finish = seeker.hunt(board, &mut view, seed);
            self.cost_of(board, &view, &finish)
        };
        hunts.iter().map(hunt).collect()
    }

    /// The [`cost`] of one of its hunts, unless it failed or the work is cancelled.
    pub fn cost_of(&self, board: &G::Board, view: &View<G>, finish: &Finish<G>) -> Result<u32> {
        match finish.failure() {
            Some(error) => Err(self.failure(board, view, error)),
            None => self.cancel.check().map(|()| cost(view, finish.ending())),
        }
    }

    /// Says where it failed with `error`, unless a cancel has cut its move short.
    pub fn failure(&self, board: &G::Board, view: &View<G>, error: &Error) -> Error {
        let (label, turn) = (excerpt(self.label), view.turns().len() + 1);
        let place = format_args!("`{label}` failed at move {turn} on the board {board}");
        self.cancel
            .check()
            .err()
            .unwrap_or(error.clone().broke(place))
    }
}
