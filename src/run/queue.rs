//! Hands rounds out to the workers, no further ahead than memory allows.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use fogbench_games::lock;

/// How far each thread may run ahead of a block that is taking long.
const BLOCKS_AHEAD: usize = 16;

/// The rounds that no thread has taken yet.
pub(super) struct Queue {
    state: Mutex<QueueState>,
    has_room: Condvar,
    pub closed: AtomicBool,
    threads: usize,
}

struct QueueState {
    rounds: Range<u64>,
    /// Stretches of them that have been played before, the earliest last.
    played: Vec<Range<u64>>,
    /// Blocks taken but not yet committed. Bounding them keeps memory flat.
    out: usize,
}

impl Queue {
    pub fn new(rounds: Range<u64>, played: Vec<Range<u64>>, threads: usize) -> Self {
        let played = played.into_iter().rev().collect();
        Self {
            state: Mutex::new(QueueState {
                rounds,
                played,
                out: 0,
            }),
            has_room: Condvar::new(),
            closed: AtomicBool::new(false),
            threads,
        }
    }

    /// The next rounds: up to `wanted`, and fewer near the end so that threads finish together,
    /// but `least` if there are that many.
    pub fn take(&self, least: u64, wanted: u64) -> Option<Range<u64>> {
        let is_full = |state: &mut QueueState| {
            !state.rounds.is_empty() && state.out >= BLOCKS_AHEAD * self.threads
        };
        let state = self.has_room.wait_while(lock(&self.state), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let Range { mut start, end } = state.rounds;
        while let Some(played) = state.played.pop_if(|played| played.start == start) {
            start = played.end;
        }
        let room = state.played.last().map_or(end, |played| played.start) - start;
        let share = (end - start).div_ceil(2 * self.threads as u64);
        let count = wanted.min(share).max(least).min(room);
        state.rounds.start = start + count;
        state.out += 1;
        (count > 0).then_some(start..start + count)
    }

    pub fn release(&self) {
        let mut state = lock(&self.state);
        // A block that was played before was never taken.
        state.out = state.out.saturating_sub(1);
        self.has_room.notify_all();
    }
}

/// Sends the workers home when it is dropped, however the play ends.
pub(super) struct OpenQueue(pub Arc<Queue>);

impl Drop for OpenQueue {
    fn drop(&mut self) {
        self.0.closed.store(true, Ordering::Relaxed);
        let mut state = lock(&self.0.state);
        (state.rounds, state.played) = (0..0, Vec::new());
        self.0.has_room.notify_all();
    }
}
