//! Spreads a range of rounds over threads in blocks, and hands the blocks back in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::batch::{Batch, Timing};
use super::field::{AnyField, AnyWorker};
use super::lineup::Lineup;
use super::tally::Tally;
use crate::error::{Error, Result};
use crate::game::panics::guard;

/// Long enough to hide a block's fixed costs, and short enough for smooth progress.
const BLOCK_TIME: Duration = Duration::from_millis(25);
/// These two bound the memory of the blocks that wait for a slow disk.
const EVENTS_PER_BLOCK: u64 = 1 << 16;
const BYTES_PER_BLOCK: f64 = 500_000.0;
/// A batch of this many hunts and games stays in the CPU's cache.
const EVENTS_PER_BATCH: u64 = 1 << 13;
const ROUNDS_PER_BATCH: u64 = 256;
/// How far each thread may run ahead of a block that is taking long.
const BLOCKS_AHEAD: usize = 16;
const POLL: Duration = Duration::from_millis(50);
/// How long a stopped run waits for hunts in flight before it leaves them behind.
const GRACE: Duration = Duration::from_millis(500);

/// What a caller keeps of each batch beside its tally. It is filled on the worker's thread.
pub(crate) trait Digest: Clone + Send + Sync + 'static {
    fn absorb(&mut self, lineup: &Lineup, batch: &Batch);

    /// The memory that it holds, if that can be much more than a few bytes a game.
    fn bytes(&self) -> usize {
        0
    }
}

/// Keeps nothing.
impl Digest for () {
    fn absorb(&mut self, _: &Lineup, _: &Batch) {}
}

/// Some consecutive rounds, played and added up.
pub(crate) struct Block<D> {
    pub rounds: Range<u64>,
    pub tally: Tally,
    /// By seeker.
    pub timing: Vec<Timing>,
    pub digest: D,
}

/// Why [`Schedule::play`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Finished,
    /// The caller asked for no more blocks.
    Enough,
    Interrupted,
}

/// How to play rounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub seed: u64,
    pub threads: usize,
    /// Ends the play soon after it is set.
    pub interrupt: &'static AtomicBool,
}

impl Schedule {
    /// Plays `rounds` and gives each block to `commit`, in order, on this thread. Each block's
    /// digest starts as a copy of `blank`. Where blocks begin and end depends on timing.
    pub fn play<D: Digest>(
        &self,
        field: &Arc<dyn AnyField>,
        rounds: Range<u64>,
        blank: D,
        commit: impl FnMut(Block<D>) -> Result<ControlFlow<()>>,
    ) -> Result<Halt> {
        if rounds.is_empty() {
            return Ok(Halt::Finished);
        }
        let threads = (rounds.end - rounds.start).min(self.threads as u64) as usize;
        let pool = pool(threads, "worker")?;
        let queue = Arc::new(Queue::new(rounds.clone(), threads));
        let (sender, receiver) = mpsc::channel();
        let (field, shared, seed) = (Arc::clone(field), Arc::clone(&queue), self.seed);
        // Not scoped: an interrupt must not wait for a hunt that takes minutes.
        pool.spawn_broadcast(move |_| {
            let work = || work(&field, seed, &shared, &blank, &sender);
            if let Err(panic) = guard(work) {
                let _ = sender.send(Err(panic.within("the game's own code")));
            }
        });
        let halt = self.collect(rounds, &queue, &receiver, commit);
        queue.close();
        // The channel closes once every worker has dropped its strategies and their processes.
        let is_finished = halt == Ok(Halt::Finished);
        let deadline = Instant::now() + if is_finished { 10 * GRACE } else { GRACE };
        let time_left = || deadline.saturating_duration_since(Instant::now());
        while receiver.recv_timeout(time_left()).is_ok() {}
        halt
    }

    fn collect<D>(
        &self,
        mut left: Range<u64>,
        queue: &Queue,
        receiver: &Receiver<Result<Block<D>>>,
        mut commit: impl FnMut(Block<D>) -> Result<ControlFlow<()>>,
    ) -> Result<Halt> {
        let mut early = BTreeMap::new();
        while !left.is_empty() {
            if self.interrupt.load(Ordering::Relaxed) {
                return Ok(Halt::Interrupted);
            }
            if let Some(block) = early.remove(&left.start) {
                let block: Block<D> = block;
                left.start = block.rounds.end;
                if commit(block)?.is_break() {
                    return Ok(Halt::Enough);
                }
                queue.release();
                continue;
            }
            match receiver.recv_timeout(POLL) {
                Ok(block) => {
                    let block = block?;
                    early.insert(block.rounds.start, block);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::new("the worker threads ended before the run did"));
                }
            }
        }
        Ok(Halt::Finished)
    }
}

/// Starts `threads` threads, which a profiler shows by `name`.
pub(crate) fn pool(threads: usize, name: &'static str) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = builder.thread_name(|_| name.to_owned()).build();
    pool.map_err(|error| {
        Error::new(format!(
            "cannot start {threads} threads: {error}; lower --threads"
        ))
    })
}

/// One thread's loop: takes blocks sized to its pace until none are left.
fn work<D: Digest>(
    field: &Arc<dyn AnyField>,
    seed: u64,
    queue: &Queue,
    blank: &D,
    sender: &Sender<Result<Block<D>>>,
) {
    let lineup = field.lineup();
    let mut worker = Arc::clone(field).worker(seed);
    let mut wanted = 1;
    while let Some(rounds) = queue.take(wanted) {
        let (clock, played) = (Instant::now(), rounds.end - rounds.start);
        let Some(block) = play_block(&mut *worker, lineup, rounds, blank, &queue.closed) else {
            return;
        };
        let room = BYTES_PER_BLOCK / block.digest.bytes() as f64;
        let fitting = played as f64 * room.min(BLOCK_TIME.div_duration_f64(clock.elapsed()));
        let most = (2 * played).min(EVENTS_PER_BLOCK.div_ceil(events_per_round(lineup)));
        wanted = (fitting as u64).clamp(1, most);
        if sender.send(Ok(block)).is_err() {
            return;
        }
    }
}

fn play_block<D: Digest>(
    worker: &mut dyn AnyWorker,
    lineup: &Lineup,
    rounds: Range<u64>,
    blank: &D,
    stop: &AtomicBool,
) -> Option<Block<D>> {
    let mut block = Block {
        rounds: rounds.clone(),
        tally: Tally::new(lineup),
        timing: vec![Timing::default(); lineup.seekers.len()],
        digest: blank.clone(),
    };
    let step = (EVENTS_PER_BATCH / events_per_round(lineup)).clamp(1, ROUNDS_PER_BATCH);
    for first in rounds.clone().step_by(step as usize) {
        let batch = worker.play(first..rounds.end.min(first + step), stop)?;
        block.tally.absorb(lineup, &batch);
        block.digest.absorb(lineup, &batch);
        for (total, timing) in block.timing.iter_mut().zip(&batch.timing) {
            total.add(timing);
        }
    }
    Some(block)
}

/// The hunts and games in one round, roughly.
fn events_per_round(lineup: &Lineup) -> u64 {
    (2 * lineup.bots.len() * lineup.hiders.len() + lineup.rivals().pow(2)).max(1) as u64
}

/// The rounds that no thread has taken yet.
struct Queue {
    state: Mutex<QueueState>,
    has_room: Condvar,
    closed: AtomicBool,
    threads: usize,
}

struct QueueState {
    rounds: Range<u64>,
    /// Blocks taken but not yet committed. Bounding them keeps memory flat.
    out: usize,
}

impl Queue {
    fn new(rounds: Range<u64>, threads: usize) -> Self {
        Self {
            state: Mutex::new(QueueState { rounds, out: 0 }),
            has_room: Condvar::new(),
            closed: AtomicBool::new(false),
            threads,
        }
    }

    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next rounds: up to `wanted`, and fewer near the end so that threads finish together.
    fn take(&self, wanted: u64) -> Option<Range<u64>> {
        let is_full = |state: &mut QueueState| {
            !state.rounds.is_empty() && state.out >= BLOCKS_AHEAD * self.threads
        };
        let state = self.has_room.wait_while(self.lock(), is_full);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = state.rounds;
        let count = wanted.min((end - start).div_ceil(2 * self.threads as u64));
        state.rounds.start += count;
        state.out += 1;
        (count > 0).then_some(start..start + count)
    }

    fn release(&self) {
        self.lock().out -= 1;
        self.has_room.notify_all();
    }

    fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
        self.lock().rounds = 0..0;
        self.has_room.notify_all();
    }
}
