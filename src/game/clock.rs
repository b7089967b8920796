//! The CPU time of a worker, with that of the other programs that work for it.

use std::cell::Cell;
use std::time::Duration;

use cpu_time::ThreadTime;

thread_local! {
    static CHARGED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// The CPU time that this thread has used, or been charged, so far.
pub(crate) fn cpu_time() -> Duration {
    ThreadTime::now().as_duration() + CHARGED.get()
}

/// Counts `time`, which another process spent, as this thread's.
pub(crate) fn charge(time: Duration) {
    CHARGED.set(CHARGED.get() + time);
}
