//! Plays rounds for a run, a comparison or the gate, and tells the observer how far it has come.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fogbench_games::Result;

use super::events::{Event, Monitor};
use super::request::Request;
use crate::outside;
use crate::run::schedule::{Schedule, Shelf};
use crate::run::{AnyField, Block, Extract, Lineup};

pub(super) struct Runner<'a> {
    pub schedule: Schedule,
    pub monitor: &'a Monitor,
    /// As asked for.
    threads: usize,
}

impl<'a> Runner<'a> {
    pub fn new(request: &Request, default_seed: u64, monitor: &'a Monitor) -> Self {
        let seed = request.seed.unwrap_or(default_seed);
        let threads = request.thread_count();
        Self {
            schedule: Schedule::new(seed, threads, &monitor.cancel),
            monitor,
            threads,
        }
    }

    /// As [`Schedule::spread`].
    pub fn play_rounds<E: Extract>(
        &mut self,
        field: &Arc<dyn AnyField>,
        range: Range<u64>,
        blank: E,
        commit: impl FnMut(&Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.play_around(field, range, blank, &mut (), commit)
    }

    /// The same, but what is on the `shelf` is not played again.
    pub fn play_around<E: Extract>(
        &mut self,
        field: &Arc<dyn AnyField>,
        range: Range<u64>,
        blank: E,
        shelf: &mut dyn Shelf<E>,
        mut commit: impl FnMut(&Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.fit_threads(field.lineup());
        let (game, rounds) = (&field.lineup().game, range.end - range.start);
        self.monitor.tell(Event::Began { game, rounds });
        self.schedule.spread(field, range, blank, shelf, |block| {
            let (flow, rounds) = (commit(&block)?, block.tally.rounds);
            self.monitor.tell(Event::Played { rounds });
            Ok(flow)
        })
    }

    fn fit_threads(&mut self, lineup: &Lineup) {
        let room = outside::room_for_workers(lineup.programs());
        self.schedule.threads = self.threads.min(room);
        if room < self.threads {
            self.monitor.notice(format_args!(
                "The limit on open files (ulimit -n) leaves room for {room} of {} threads",
                self.threads
            ));
        }
    }
}
