//! Spreads a range of rounds over threads in blocks, and hands the blocks back in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fogbench_games::{Error, Result, bail, guard, lock};

use super::any_field::AnyField;
use super::batch::{Batch, Timing};
use super::lineup::Lineup;
use super::queue::{OpenQueue, Queue};
use super::tally::Tally;
use super::worker::AnyWorker;
use crate::cancel::CancelHandle;

/// Long enough to hide a block's fixed costs, and short enough for smooth progress.
const BLOCK_TIME: Duration = Duration::from_millis(25);
/// These two bound the memory of the blocks that wait for a slow disk.
const WORK_PER_BLOCK: u64 = 1 << 16;
const BYTES_PER_BLOCK: f64 = 500_000.0;
/// A batch of this many hunts and games stays in the CPU's cache.
const WORK_PER_BATCH: u64 = 1 << 13;
const ROUNDS_PER_BATCH: u64 = 256;
/// What a seeker that wants many hunts at once is given, however long they take.
const BATCHED_ROUNDS: u64 = 128;
const POLL: Duration = Duration::from_millis(50);
/// How long a block may hold up later ones before they are saved.
const STALL_TIME: Duration = Duration::from_secs(1);
/// How long after a bot this process may get the signal that a scheduler sends to both.
pub(crate) const SIGNAL_LAG: Duration = Duration::from_millis(100);

/// What a caller keeps of each batch beside its tally. It is filled on the worker's thread.
pub(crate) trait Extract: Clone + Send + 'static {
    fn absorb(&mut self, lineup: &Lineup, batch: &Batch);

    /// The memory that it holds, if that can be much more than a few bytes a game.
    fn bytes(&self) -> usize {
        0
    }
}

/// Keeps nothing.
impl Extract for () {
    fn absorb(&mut self, _: &Lineup, _: &Batch) {}
}

/// Keeps all, for a caller that goes through the rounds one by one.
impl Extract for Vec<Batch> {
    fn absorb(&mut self, _: &Lineup, batch: &Batch) {
        self.push(batch.clone());
    }
}

/// Some consecutive rounds, played and added up.
pub(crate) struct Block<E> {
    pub rounds: Range<u64>,
    pub tally: Tally,
    /// By seeker.
    pub timing: Vec<Timing>,
    pub extract: E,
}

/// Keeps blocks that are finished but wait for an earlier one, so that a stop does not lose them.
pub(crate) trait EarlyStore<E> {
    /// Those that were kept, in order. All lie within the rounds that are to be played.
    fn take(&mut self) -> Vec<Block<E>>;
    fn keep(&mut self, blocks: &[&Block<E>]);
}

/// Keeps none.
impl<E> EarlyStore<E> for () {
    fn take(&mut self) -> Vec<Block<E>> {
        Vec::new()
    }

    fn keep(&mut self, _: &[&Block<E>]) {}
}

/// The blocks that wait for an earlier one, by their first round, each with the time that it came.
struct Early<E> {
    blocks: BTreeMap<u64, (Block<E>, Instant)>,
    /// When the run was last seen not to be cancelled.
    running_at: Instant,
}

impl<E> Early<E> {
    fn add(&mut self, block: Block<E>) {
        self.blocks
            .insert(block.rounds.start, (block, Instant::now()));
    }

    /// Leaves out failures that may be only the stop's own doing.
    fn save(&self, store: &mut dyn EarlyStore<E>) {
        let is_sure = |(block, came): &&(Block<E>, Instant)| {
            block.tally.failures.is_empty() || *came + SIGNAL_LAG <= self.running_at
        };
        let sure = self.blocks.values().filter(is_sure);
        store.keep(&Vec::from_iter(sure.map(|(block, _)| block)));
    }
}

/// The threads of one run. Dropping it waits for them all.
pub(crate) struct Schedule {
    pub seed: u64,
    pub threads: usize,
    cancel: CancelHandle,
    /// Those of a stopped play may still be in a long move, and its results can be saved meanwhile.
    workers: Vec<JoinHandle<()>>,
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.join_workers();
    }
}

impl Schedule {
    pub fn new(seed: u64, threads: usize, cancel: &CancelHandle) -> Self {
        Self {
            seed,
            threads,
            cancel: cancel.clone(),
            workers: Vec::new(),
        }
    }

    /// Plays `rounds` and gives each block to `commit`, in order, on this thread. Each block's
    /// extract starts as a copy of `blank`. Where blocks begin and end depends on timing.
    /// It ends early if `commit` breaks or fails, or with an error if the run is cancelled.
    pub fn spread<E: Extract>(
        &mut self,
        field: &Arc<dyn AnyField>,
        rounds: Range<u64>,
        blank: E,
        store: &mut dyn EarlyStore<E>,
        commit: impl FnMut(Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let threads = (rounds.end - rounds.start).min(self.threads as u64) as usize;
        let mut early = Early {
            blocks: BTreeMap::new(),
            running_at: Instant::now(),
        };
        store.take().into_iter().for_each(|block| early.add(block));
        let played = early.blocks.values().map(|(block, _)| block.rounds.clone());
        let queue = Queue::new(rounds.clone(), played.collect(), threads);
        let queue = OpenQueue(Arc::new(queue));
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads {
            let (field, queue, seed) = (Arc::clone(field), Arc::clone(&queue.0), self.seed);
            let (blank, sender) = (blank.clone(), sender.clone());
            let worker = thread::Builder::new().name("worker".into()).spawn(move || {
                if let Err(panic) = guard(|| work(&field, seed, &queue, &blank, &sender)) {
                    let _ = sender.send(Err(panic.within("the game's own code")));
                }
            });
            let worker = worker.map_err(|error| no_threads(threads, error))?;
            self.workers.push(worker);
        }
        drop(sender);
        let flow = self.collect(rounds, &queue.0, &receiver, &mut early, store, commit);
        match flow {
            // So that their outside bots do not sit out the next game.
            Ok(ControlFlow::Continue(())) => self.join_workers(),
            _ => {
                for block in receiver.try_iter().flatten() {
                    early.add(block);
                }
                field.abandon();
                early.save(store);
            }
        }
        flow.map(drop)
    }

    fn join_workers(&mut self) {
        // A worker's panic has been sent as an error.
        self.workers
            .drain(..)
            .for_each(|worker| drop(worker.join()));
    }

    fn collect<E>(
        &self,
        mut left: Range<u64>,
        queue: &Queue,
        receiver: &Receiver<Result<Block<E>>>,
        early: &mut Early<E>,
        store: &mut dyn EarlyStore<E>,
        mut commit: impl FnMut(Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let (mut save_at, mut saved) = (Instant::now() + STALL_TIME, early.blocks.len());
        while !left.is_empty() {
            self.cancel.check()?;
            early.running_at = Instant::now();
            if let Some((block, _)) = early.blocks.remove(&left.start) {
                (save_at, saved) = (early.running_at + STALL_TIME, 0);
                left.start = block.rounds.end;
                if commit(block)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                queue.release();
                continue;
            }
            if early.running_at >= save_at && early.blocks.len() > saved {
                early.save(store);
                (save_at, saved) = (Instant::now() + STALL_TIME, early.blocks.len());
            }
            match receiver.recv_timeout(POLL) {
                Ok(block) => early.add(block?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    bail!("the worker threads ended before the run did");
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Runs `work` with a rayon pool of its own, whose threads a profiler shows by `name`.
pub(crate) fn in_pool<T: Send>(
    threads: usize,
    name: &'static str,
    work: impl FnOnce() -> T + Send,
) -> Result<T> {
    let builder = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
    let builder = builder.thread_name(|_| name.to_owned());
    let done = builder.build_scoped(rayon_core::ThreadBuilder::run, |pool| pool.install(work));
    done.map_err(|error| no_threads(threads, error))
}

/// The results of the `work` for each number below `count`, which the threads of the current pool
/// begin in order.
pub(crate) fn map_in_pool<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let done = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
    share_out(count, &|at| *lock(&done[at]) = Some(work(at)));
    done.iter().filter_map(|done| lock(done).take()).collect()
}

/// Not generic, because rayon's code is slow to compile.
fn share_out(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
    rayon_core::broadcast(|_| numbers().take_while(|&at| at < count).for_each(work));
}

fn no_threads(threads: usize, cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "cannot start {threads} threads: {cause}; lower --threads"
    ))
}

/// One thread's loop: takes blocks sized to its pace until none are left.
fn work<E: Extract>(
    field: &Arc<dyn AnyField>,
    seed: u64,
    queue: &Queue,
    blank: &E,
    sender: &Sender<Result<Block<E>>>,
) {
    let lineup = field.lineup();
    let mut worker = Arc::clone(field).worker(seed);
    let least = match lineup.has_batched() {
        true => BATCHED_ROUNDS,
        false => 1,
    };
    let mut wanted = 1;
    while let Some(rounds) = queue.take(least, wanted) {
        let (clock, played) = (Instant::now(), rounds.end - rounds.start);
        let block = match play_block(&mut *worker, lineup, rounds, blank, &queue.closed) {
            Some(Ok(block)) => block,
            Some(shortage) => return drop(sender.send(shortage)),
            None => return,
        };
        let room = BYTES_PER_BLOCK / block.extract.bytes() as f64;
        // Reused hunts count at their first cost, since the next rounds may have to be played.
        let cost = block.timing.iter().map(|timing| timing.cpu_micros).max();
        let spent = Duration::from_micros(cost.unwrap_or(0)).max(clock.elapsed());
        let fitting = played as f64 * room.min(BLOCK_TIME.div_duration_f64(spent));
        let most = (2 * played).min(WORK_PER_BLOCK.div_ceil(work_per_round(lineup)));
        wanted = (fitting as u64).clamp(1, most);
        if sender.send(Ok(block)).is_err() {
            return;
        }
    }
}

fn play_block<E: Extract>(
    worker: &mut dyn AnyWorker,
    lineup: &Lineup,
    rounds: Range<u64>,
    blank: &E,
    stop: &AtomicBool,
) -> Option<Result<Block<E>>> {
    let mut block = Block {
        rounds: rounds.clone(),
        tally: Tally::new(lineup),
        timing: vec![Timing::default(); lineup.seekers.len()],
        extract: blank.clone(),
    };
    let step = match lineup.has_batched() {
        true => BATCHED_ROUNDS,
        false => (WORK_PER_BATCH / work_per_round(lineup)).clamp(1, ROUNDS_PER_BATCH),
    };
    for first in rounds.clone().step_by(step as usize) {
        let batch = worker.play_batch(first..rounds.end.min(first + step), stop)?;
        if let Some(shortage) = batch.shortage {
            return Some(Err(shortage));
        }
        block.tally.absorb(lineup, &batch);
        block.extract.absorb(lineup, &batch);
        for (total, timing) in block.timing.iter_mut().zip(&batch.timing) {
            total.add(timing);
        }
    }
    Some(Ok(block))
}

/// The hunts and games in one round, roughly.
fn work_per_round(lineup: &Lineup) -> u64 {
    let usual = 2 * lineup.bots.len() * lineup.hiders.len() + lineup.rivals().pow(2);
    usual.max(1) as u64 * lineup.series.map_or(1, u64::from)
}
