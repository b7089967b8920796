//! The clocks on a bot. It pays for the CPU time of all its threads and children, and for the time
//! that it sleeps over a reply. It does not pay while it wants a CPU and gets none.

use std::time::{Duration, Instant};

use super::platform::Usage;

/// The longest time between two looks at a bot that is at work.
pub(super) const LONGEST_SLICE: Duration = Duration::from_millis(25);

/// Charges a bot for one reply slice by slice, so that a quick one costs no look at all.
pub(super) struct Stopwatch {
    limit: Duration,
    used: Duration,
    /// The part of that in which the bot was computing.
    computed: Duration,
    pub slice: Duration,
    slices: u32,
    looked: Instant,
    latest: Option<Usage>,
    is_blurred: bool,
}

impl Stopwatch {
    pub fn start(limit: Duration, now: Instant) -> Self {
        Self {
            limit,
            used: Duration::ZERO,
            computed: Duration::ZERO,
            slice: (limit / 10).min(LONGEST_SLICE),
            slices: 0,
            looked: now,
            latest: None,
            is_blurred: false,
        }
    }

    /// The time left of this slice.
    pub fn until_next_look(&self, now: Instant) -> Duration {
        self.slice.saturating_sub(now - self.looked)
    }

    /// Ends a slice. A bot that sleeps pays for the slice, but not for any lateness of our own.
    pub fn charge(&mut self, usage: Usage, now: Instant) {
        let before = self.latest.replace(usage);
        let cpu = before.map_or(Duration::ZERO, |then| usage.cpu.saturating_sub(then.cpu));
        self.is_blurred |= before.is_some_and(|then| then.reaped_cpu != usage.reaped_cpu);
        self.computed += cpu;
        self.used += match before.is_some() && usage.is_busy && !usage.hides_children {
            true => cpu,
            false => cpu.max(self.slice),
        };
        self.slices = self.slices.saturating_add(1);
        self.looked = now;
    }

    /// Whether the time is up. Even a bot that never gets a CPU is not waited for forever, but the
    /// wait is counted in slices, since the whole job may have been stopped between two.
    pub fn has_run_out(&self) -> bool {
        let longest_wait = 20 * self.limit + Duration::from_secs(60);
        let doubt = Usage::BLUR * u32::from(self.is_blurred);
        self.used >= self.limit + doubt || self.slice * self.slices > longest_wait
    }

    pub fn was_computing(&self) -> bool {
        2 * self.computed > self.used
    }
}

/// Pays for the work that no stopwatch sees, such as that between moves, out of the time that the
/// bot has left unspent. So a compiler or a collector may run then, but a search may not.
pub(super) struct Savings {
    balance: Duration,
    most: Duration,
}

impl Savings {
    /// Enough for the compiler of a Java or JavaScript engine, however short the moves.
    const LEAST_KEPT: Duration = Duration::from_secs(2);

    pub fn new(move_time: Duration) -> Self {
        Self {
            balance: Duration::ZERO,
            most: move_time.max(Self::LEAST_KEPT),
        }
    }

    pub fn grant(&mut self, time: Duration) {
        self.balance = self.balance.saturating_add(time);
    }

    /// Takes out `cpu`, and says whether there was enough.
    pub fn pay(&mut self, cpu: Duration) -> bool {
        let left = (self.balance + Usage::BLUR).checked_sub(cpu);
        self.balance = self.balance.saturating_sub(cpu).min(self.most);
        left.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// The looks until a limit of 50 ms runs out, if they are `gap` ms apart and the bot gets
    /// `cpu` ms of each.
    fn looks(gap: u32, cpu: u32, is_busy: bool) -> u32 {
        let start = Instant::now();
        let mut stopwatch = Stopwatch::start(50 * MS, start);
        let runs_out = |&look: &u32| {
            let usage = Usage {
                is_busy,
                cpu: MS * look * cpu,
                ..Usage::default()
            };
            stopwatch.charge(usage, start + MS * look * gap);
            stopwatch.has_run_out()
        };
        (1..).find(runs_out).unwrap()
    }

    #[test]
    fn a_bot_pays_for_thinking_and_sleeping_but_not_for_waiting() {
        assert_eq!(looks(5, 5, true), 10);
        assert_eq!(looks(5, 40, true), 3, "eight threads cost eight times one");
        assert_eq!(looks(5, 0, false), 10);
        assert_eq!(looks(70_000, 0, false), 10, "our lateness is not its fault");
        assert_eq!(looks(70_000, 1, true), 46);
        assert_eq!(looks(5, 0, true), 12_201, "a stalled bot is given up on");
    }

    #[test]
    fn unspent_time_is_kept_only_up_to_a_point() {
        let mut savings = Savings::new(50 * MS);
        savings.grant(30_000 * MS);
        assert!(savings.pay(5000 * MS));
        assert!(savings.pay(1900 * MS));
        assert!(!savings.pay(200 * MS));
    }
}
