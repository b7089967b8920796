//! Plays one row's rounds, and boils them down to its figures.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use fogbench_games::Result;

use crate::engine::events::Monitor;
use crate::engine::request::draw_seed;
use crate::engine::runner::Runner;
use crate::run::{AnyField, Tally};
use crate::stats::Histogram;
use crate::store::{Figures, MeasuredAs, MeasuredBot};

/// The independent samples of a row: hunts, or rounds of games.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    /// By shots, the solved hunts; or by games won, the rounds.
    pub scores: Vec<u64>,
    pub unsolved: u64,
}

impl Counts {
    pub fn of(role: MeasuredAs, tally: &Tally) -> Self {
        if role.games().is_some() {
            return Self {
                scores: tally.scores(0, 1),
                unsolved: 0,
            };
        }
        let hunts = &tally.hunts[0][0];
        Self {
            scores: hunts.solved.clone(),
            unsolved: hunts.total() - hunts.solved_count(),
        }
    }

    pub fn figures(&self, role: MeasuredAs) -> Figures {
        let (scores, step) = (Histogram(&self.scores), step(role));
        let (total, sd) = (scores.count() + self.unsolved, scores.sd().unwrap_or(0.0));
        Figures {
            rounds: total / samples_per_round(role),
            mean_and_sd: scores.mean().map(|mean| (mean * step, sd * step)),
            solved_rate: role
                .games()
                .is_none()
                .then(|| scores.count() as f64 / total as f64),
        }
    }
}

pub(super) fn samples_per_round(role: MeasuredAs) -> u64 {
    if role.games().is_some() { 1 } else { 2 }
}

/// The least by which two samples differ: a shot, or one of a round's games.
pub(super) fn step(role: MeasuredAs) -> f64 {
    1.0 / f64::from(role.games().unwrap_or(1))
}

/// Gives each of the `rows` its seed: the one that is `given`, or else the `usual` one. For bots that
/// may remember its boards one is drawn, with no more than these `bits`, and returned.
pub(super) fn seed_all<'a>(
    rows: impl Iterator<Item = &'a mut Measurement>,
    given: Option<u64>,
    [usual, bits]: [u64; 2],
) -> Result<Option<u64>> {
    let mut drawn = None;
    for row in rows {
        if row.is_fair() && given.or(drawn).is_none() {
            drawn = Some(draw_seed()? & bits);
        }
        row.seed = given.or(drawn.filter(|_| row.is_fair())).unwrap_or(usual);
    }
    Ok(drawn)
}

/// A subject that is ready to play, with the sums of what it has played.
pub(super) struct Measurement {
    pub subject: MeasuredBot,
    pub field: Arc<dyn AnyField>,
    pub tally: Tally,
    pub seed: u64,
}

impl Measurement {
    pub fn announce(&self, place: usize, rows: usize, monitor: &Monitor) {
        let (role, label) = (self.subject.role.word(), &self.subject.bot.label);
        let game = &self.subject.game;
        monitor.status(format!("Row {place} of {rows}: {role} {label} in {game}"));
    }

    /// Whether either side may remember a board.
    pub fn is_fair(&self) -> bool {
        self.field.lineup().is_fair
    }

    /// Plays `rounds` more. The first failure of either side is an error.
    pub fn play(&mut self, runner: &mut Runner<'_>, rounds: Range<u64>) -> Result<()> {
        // One program may stand in several rows, so each has its own boards.
        let row = format!("{} {}", self.subject.role.word(), self.subject.bot.label);
        let own = self.is_fair().then(|| crc32fast::hash(row.as_bytes()));
        runner.schedule.seed = self.seed ^ u64::from(own.unwrap_or(0));
        runner.play_rounds(&self.field, rounds, (), &mut (), |block| {
            if let Some((_, error)) = block.tally.first_failure(self.field.lineup()) {
                return Err(error);
            }
            self.tally.add(&block.tally);
            Ok(ControlFlow::Continue(()))
        })
    }

    pub fn figures(&self) -> Figures {
        Counts::of(self.subject.role, &self.tally).figures(self.subject.role)
    }
}
