//! Plays rounds for a run, a comparison or the gate, and tells the observer how far it has come.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::events::{Event, Monitor};
use super::request::Request;
use crate::error::Result;
use crate::run::schedule::Schedule;
use crate::run::{AnyField, Block, Extract};

pub(super) struct Runner<'a> {
    pub schedule: Schedule,
    pub monitor: &'a Monitor,
}

impl<'a> Runner<'a> {
    pub fn new(request: &Request, default_seed: u64, monitor: &'a Monitor) -> Self {
        let seed = request.seed.unwrap_or(default_seed);
        let schedule = Schedule::new(seed, request.thread_count(), &monitor.cancel);
        Self { schedule, monitor }
    }

    /// As [`Schedule::spread`].
    pub fn play_rounds<E: Extract>(
        &mut self,
        field: &Arc<dyn AnyField>,
        range: Range<u64>,
        blank: E,
        mut commit: impl FnMut(&Block<E>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (game, rounds) = (&field.lineup().game, range.end - range.start);
        self.monitor.tell(Event::Began { game, rounds });
        self.schedule.spread(field, range, blank, |block| {
            let (flow, rounds) = (commit(&block)?, block.tally.rounds);
            self.monitor.tell(Event::Played { rounds });
            Ok(flow)
        })
    }
}
