//! Gives a run, a comparison, the gate or a study its threads, and tells the observer how far it has come.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fogbench_games::Result;

use super::events::{Event, Monitor};
use super::request::Request;
use crate::outside;
use crate::run::schedule::{self, EarlyStore, Schedule};
use crate::run::{AnyField, Block, Extract};

pub(crate) struct Runner<'a> {
    pub schedule: Schedule,
    pub monitor: &'a Monitor,
    /// As asked for.
    threads: usize,
    /// What the user has set them to, which is a cap even for bots that mostly wait.
    most_threads: Option<usize>,
}

impl<'a> Runner<'a> {
    pub fn new(request: &Request, default_seed: u64, monitor: &'a Monitor) -> Self {
        let seed = request.seed.unwrap_or(default_seed);
        let threads = request.thread_count();
        Self {
            schedule: Schedule::new(seed, threads, &monitor.cancel),
            monitor,
            threads,
            most_threads: request.threads,
        }
    }

    /// As [`Schedule::spread`]. What is in the `store` is not played again.
    pub fn play_rounds<E: Extract>(
        &mut self,
        field: &Arc<dyn AnyField>,
        range: Range<u64>,
        blank: E,
        store: &mut dyn EarlyStore<E>,
        mut commit: impl FnMut(&Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let waiting = field
            .lineup()
            .profiles()
            .filter_map(|it| it.concurrency)
            .chain(self.most_threads);
        self.schedule.threads = self.threads_for(field.lineup().programs(), waiting.min());
        let (game, rounds) = (&field.lineup().game, range.end - range.start);
        self.monitor.tell(Event::Began { game, rounds });
        self.schedule.spread(field, range, blank, store, |block| {
            let (flow, rounds) = (commit(&block)?, block.tally.rounds);
            self.monitor.tell(Event::Played { rounds });
            Ok(flow)
        })
    }

    /// Runs `work` that is not in rounds, and that has so many `programs` on each thread.
    pub fn in_pool<T: Send>(
        &self,
        programs: usize,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        schedule::in_pool(self.threads_for(programs, None), "study", work)?
    }

    /// Announces such work, of so many `rounds` or steps, and returns the way to tell of its progress.
    pub fn begin(&self, game: &str, rounds: u64) -> impl Fn(u64) -> Result<()> + Sync {
        self.monitor.tell(Event::Began { game, rounds });
        |rounds| {
            self.monitor.tell(Event::Played { rounds });
            self.monitor.cancel.check()
        }
    }

    fn threads_for(&self, programs: usize, wanted: Option<usize>) -> usize {
        let (room, wanted) = (
            outside::room_for_workers(programs),
            wanted.unwrap_or(self.threads),
        );
        if room < wanted {
            self.monitor.notice(format_args!(
                "The limit on open files (ulimit -n) leaves room for {room} of {wanted} threads"
            ));
        }
        wanted.min(room)
    }
}
