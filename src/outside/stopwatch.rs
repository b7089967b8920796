//! The clock on a bot's reply. It stops while the bot wants a CPU and gets none, so that a busy
//! machine causes no forfeits.

use std::time::{Duration, Instant};

use super::platform::Activity;

/// The longest time between two looks at a bot that is thinking.
const LONGEST_SLICE: Duration = Duration::from_millis(100);

/// Charges a bot for its time slice by slice, so that a quick reply costs no look at all.
pub(super) struct Stopwatch {
    limit: Duration,
    used: Duration,
    slice: Duration,
    started: Instant,
    looked: Instant,
    /// The bot's CPU time at the last look.
    cpu: Option<Duration>,
}

impl Stopwatch {
    pub fn start(limit: Duration, now: Instant) -> Self {
        Self {
            limit,
            used: Duration::ZERO,
            slice: (limit / 10).min(LONGEST_SLICE),
            started: now,
            looked: now,
            cpu: None,
        }
    }

    /// The time left of this slice.
    pub fn until_next_look(&self, now: Instant) -> Duration {
        self.slice.saturating_sub(now - self.looked)
    }

    /// Ends a slice. A bot that is busy pays for the CPU time that it got. One that sleeps pays
    /// for the slice, but not for any lateness of our own.
    pub fn charge(&mut self, activity: Activity, now: Instant) {
        self.used += match self.cpu.replace(activity.cpu) {
            Some(before) if activity.is_busy => {
                activity.cpu.saturating_sub(before).min(now - self.looked)
            }
            _ => self.slice,
        };
        self.looked = now;
    }

    /// Whether the time is up. Even a bot that never gets a CPU is not waited for forever.
    pub fn has_run_out(&self) -> bool {
        let longest_wait = 20 * self.limit + Duration::from_secs(60);
        let is_stalled = self.looked - self.started > longest_wait;
        self.used >= self.limit || is_stalled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The looks until a limit of 50 ms runs out, if they are `gap` ms apart and the bot gets
    /// `cpu` ms of each.
    fn looks(gap: u64, cpu: u64, is_busy: bool) -> u64 {
        let start = Instant::now();
        let mut stopwatch = Stopwatch::start(Duration::from_millis(50), start);
        let runs_out = |look: &u64| {
            let cpu = Duration::from_millis(look * cpu);
            let now = start + Duration::from_millis(look * gap);
            stopwatch.charge(Activity { is_busy, cpu }, now);
            stopwatch.has_run_out()
        };
        (1..).find(runs_out).unwrap()
    }

    #[test]
    fn a_bot_pays_for_thinking_and_sleeping_but_not_for_waiting() {
        assert_eq!(looks(5, 5, true), 10);
        assert_eq!(
            looks(5, 40, true),
            10,
            "eight threads cost no more than one"
        );
        assert_eq!(looks(5, 0, false), 10);
        assert_eq!(
            looks(500, 0, false),
            10,
            "our own lateness is not its fault"
        );
        assert_eq!(looks(40, 1, true), 46);
        assert_eq!(looks(1000, 0, true), 62, "a stalled bot is given up on");
    }
}
