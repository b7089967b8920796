//! Plays a run from its request to its results.

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::thread;
use std::time::Duration;

use super::opening::{self, OpenRun};
use super::{exact, stored};
use crate::engine::events::{Event, Monitor};
use crate::engine::registry::Registry;
use crate::engine::request::Request;
use crate::engine::results::{Results, RunEnd};
use crate::error::{Error, ErrorKind, Result};
use crate::report::numbers::counted;
use crate::run::lineup::Mode;
use crate::run::schedule::Schedule;
use crate::run::tally::Tally;
use crate::store::journal::Journal;
use crate::store::rows::Rows;
use crate::store::tallies::GameTallies;

/// How long after a bot this process may get the signal that a scheduler sends to both.
const SIGNAL_LAG: Duration = Duration::from_millis(100);
/// A bot that fails in this many rounds in a row is taken to be broken.
const FAILING_ROUNDS: u64 = 3;

pub(crate) fn run(request: &Request, registry: &Registry) -> Result<RunEnd> {
    if request.mode() == Mode::Exact {
        return exact::run(request, registry);
    }
    // First the bots are prepared, so that bad input is refused before anything is written.
    let run = opening::open(request, registry)?;
    let (plan, monitor) = (&run.plan, &registry.monitor);
    let out = request
        .folder()
        .or(run.folder.as_ref().map(|folder| folder.path()));
    let resume_command = &out
        .map(|out| request.resume_command(out))
        .unwrap_or_default();
    out.inspect(|folder| {
        monitor.tell(Event::Opened {
            folder,
            resume_command,
        })
    });
    let with_cure = |error: Error| match (out, error.kind()) {
        (None, _) | (_, ErrorKind::Cancelled) => error,
        (_, ErrorKind::BotBroke) => error.followed_by(format_args!(
            "To go on regardless: {resume_command} --keep-going"
        )),
        _ => error.followed_by(format_args!(
            "What was played is kept. Once that is mended: {resume_command}"
        )),
    };

    // Then each game is played, while the journal writes its rows.
    let journal = run
        .folder
        .as_ref()
        .map(|folder| Journal::open(folder, plan, run.start.clone()));
    let mut player = Player {
        run: &run,
        monitor,
        keep_going: request.keep_going,
        schedule: Schedule::new(plan.seed, request.thread_count(), &monitor.cancel),
        journal: journal.transpose().map_err(with_cure)?,
        tallies: run.start.games.clone(),
    };
    let played = (0..run.games.len()).try_for_each(|game| player.play(game));
    let progress = player.journal.map(Journal::close).transpose();
    let stop = match played.map_err(with_cure) {
        Err(error) if error.kind() == ErrorKind::BadInput => return Err(error),
        played => played.err(),
    };

    // Last, whatever was played is summed up in the tables and the report.
    if let Some((folder, progress)) = run.folder.as_ref().zip(progress.map_err(with_cure)?) {
        folder.conclude(plan, &progress).map_err(with_cure)?;
        if request.shard.is_none() {
            stored::write_report(folder.path(), plan, &progress.games, registry)?;
        }
    }
    let (games, folder) = (player.tallies, out.map(ToOwned::to_owned));
    Ok(RunEnd {
        results: Results { games, folder },
        stop,
        keep_going: request.keep_going,
    })
}

struct Player<'a> {
    run: &'a OpenRun,
    monitor: &'a Monitor,
    keep_going: bool,
    schedule: Schedule,
    journal: Option<Journal>,
    /// By game.
    tallies: Vec<GameTallies>,
}

impl Player<'_> {
    /// Plays the rounds that are left of the game with this place in the plan.
    fn play(&mut self, game: usize) -> Result<()> {
        let (OpenRun { plan, start, .. }, monitor) = (self.run, self.monitor);
        let (field, tallies) = (&self.run.games[game].field, &mut self.tallies[game]);
        let left = start.left(plan, game);
        announce(tallies, left.end - left.start, monitor);
        let mut files = Vec::new();
        if let Some(journal) = &self.journal {
            journal.begin_game(game)?;
            files = start.row_files(plan);
        }
        let mut failures = FailureWatch::default();
        let played = self
            .schedule
            .play(field, left.clone(), Rows::new(&files), |block| {
                if failures.has_newcomer(&block.tally) && field.lineup().has_outside() {
                    // A bot that was ended along with the whole job has not failed.
                    thread::sleep(SIGNAL_LAG);
                    monitor.cancel.check()?;
                }
                if let Some(journal) = &self.journal {
                    journal.append(game, &block)?;
                }
                tallies.add(&block.tally, &block.timing);
                monitor.tell(Event::Played {
                    rounds: block.tally.rounds,
                });
                if !self.keep_going && block.rounds.end < left.end {
                    failures.check_streaks(&block.tally)?;
                }
                Ok(ControlFlow::Continue(()))
            });
        if tallies.tally.rounds > 0 && start.shard.is_none() {
            let (games, folder) = (vec![tallies.clone()], None);
            monitor.tell(Event::Ended(&Results { games, folder }));
        }
        played
    }
}

fn announce(GameTallies { lineup, tally, .. }: &GameTallies, rounds: u64, monitor: &Monitor) {
    if rounds > 0 {
        let (game, bots) = (&lineup.game, counted(lineup.bots.len() as u64, "bot"));
        let more = if tally.rounds > 0 { " more" } else { "" };
        monitor.status(format_args!(
            "Playing {game}: {bots}, {}{more}",
            counted(rounds, "round")
        ));
        monitor.tell(Event::Began { game, rounds });
    }
}

/// Follows the failures of one game from block to block.
#[derive(Default)]
struct FailureWatch {
    failed: HashSet<String>,
    /// For each bot, its latest unbroken stretch of rounds with a failure.
    streaks: HashMap<String, Range<u64>>,
}

impl FailureWatch {
    /// Whether a bot fails for the first time in `block`.
    fn has_newcomer(&mut self, block: &Tally) -> bool {
        let known = self.failed.len();
        self.failed.extend(block.failures.keys().cloned());
        self.failed.len() > known
    }

    /// Stops the run for a bot that keeps failing.
    fn check_streaks(&mut self, block: &Tally) -> Result<()> {
        for (name, failures) in &block.failures {
            let streak = self.streaks.entry(name.clone()).or_default();
            for failure in &failures.listed {
                if failure.round > streak.end {
                    streak.start = failure.round;
                }
                streak.end = failure.round + 1;
                if streak.end - streak.start >= FAILING_ROUNDS {
                    let message = format!(
                        "`{name}` keeps failing, so the run stops here; --keep-going would let it \
                         forfeit and finish the run\nIt last failed {}: {}",
                        failure.moment(),
                        failure.reason
                    );
                    return Err(Error::new(message).with_kind(ErrorKind::BotBroke));
                }
            }
        }
        Ok(())
    }
}
