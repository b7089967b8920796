//! The CPU time of a worker, and the cost of the other programs that work for it.

use std::cell::Cell;
use std::time::Duration;

use cpu_time::ThreadTime;

thread_local! {
    static CHARGED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static PEAK_MEMORY: Cell<u64> = const { Cell::new(0) };
}

/// The CPU time that this thread has used, or been charged, so far.
pub(crate) fn cpu_time() -> Duration {
    ThreadTime::now().as_duration() + CHARGED.get()
}

/// Counts `time`, which another process spent in `memory` bytes, as this thread's.
pub(crate) fn charge(time: Duration, memory: u64) {
    CHARGED.set(CHARGED.get() + time);
    PEAK_MEMORY.set(PEAK_MEMORY.get().max(memory));
}

/// Counts `time`, which another thread spent on a bot's move, as this one's.
pub fn charge_cpu(time: Duration) {
    charge(time, 0);
}

/// The most bytes that one such process has held, since this was last asked.
pub(crate) fn take_peak_memory() -> u64 {
    PEAK_MEMORY.take()
}
