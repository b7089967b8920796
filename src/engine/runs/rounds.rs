//! Plays the rounds of a run, from its request to its results.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering;
use std::thread;

use fogbench_games::{Error, ErrorKind, Result, bail};

use super::opening::{self, OpenRun};
use super::written_files::WrittenFiles;
use super::{exact, stored};
use crate::engine::events::{Event, Monitor};
use crate::engine::registry::Registry;
use crate::engine::request::Request;
use crate::engine::results::Results;
use crate::engine::runner::Runner;
use crate::report::numbers::counted;
use crate::run::schedule::{EarlyStore, SIGNAL_LAG};
use crate::run::{Mode, Tally};
use crate::store::durable::early_blocks::EarlyBlocksFile;
use crate::store::durable::journal::Journal;
use crate::store::tables::rows::Rows;
use crate::store::{GameTallies, RunFolder};

/// A bot that fails in this many rounds in a row is taken to be broken.
const FAILING_ROUNDS: u64 = 3;

pub(crate) fn play_run(request: &Request, registry: &Registry) -> Result<Results> {
    if request.fair && request.boards.is_some() {
        bail!("`fair` draws secret boards; leave it out, or leave out `boards` and `exact`");
    } else if request.mode() == Mode::Exact {
        return exact::run(request, registry);
    }
    // First the bots are prepared, so that bad input is refused before anything is written.
    let mut run = opening::open(request, registry)?;
    let seen = std::mem::take(&mut run.seen);
    let (folder, monitor) = (run.folder.as_ref(), &registry.monitor);
    let out = request.folder().or(folder.map(RunFolder::path));
    let resume = out.map(|out| request.resume_command(out));
    if let Some((folder, command)) = out.zip(resume.as_deref()) {
        monitor.tell(Event::Resumable { folder, command });
    }
    if run.shows_seed {
        monitor.drew(run.plan.seed);
    }
    let with_cure = |error| with_cure(error, resume.as_deref());

    // Then each game is played, while the journal writes its rows.
    let journal = folder.map(|folder| Journal::open(folder, &run.plan, run.start.clone()));
    let journal = journal.transpose().map_err(with_cure)?;
    let mut runner = Runner::new(request, run.plan.seed, monitor);
    let mut results = Results::new(&run.plan, run.start.games.clone(), out);
    results.keep_going |= request.keep_going;
    let mut written = WrittenFiles::new(seen, &run.games, folder, request.shard.and(out));
    let played = (0..run.games.len()).try_for_each(|at| {
        let journal = journal.as_ref();
        play_game(&run, at, &mut runner, journal, &mut written, &mut results)
    });
    let played = played.and(written.look());
    let progress = journal.map(Journal::close).transpose();
    results.stop = match played.map_err(with_cure) {
        Err(error) if error.kind() == ErrorKind::BadInput => return Err(error),
        played => played.err(),
    };

    // Last, whatever was played is summed up in the tables and the report.
    if let Some((folder, progress)) = folder.zip(progress.map_err(with_cure)?) {
        folder.conclude(&run.plan, &progress).map_err(with_cure)?;
        if request.shard.is_none() {
            stored::write_report(folder.path(), &run.plan, &progress.games, registry)?;
        }
    }
    Ok(results)
}

/// Plays the rounds that are left of the game with the place `at`, and adds them to `results`.
fn play_game(
    run: &OpenRun,
    at: usize,
    runner: &mut Runner<'_>,
    journal: Option<&Journal>,
    written: &mut WrittenFiles<'_>,
    results: &mut Results,
) -> Result<()> {
    let (field, tallies, monitor) = (&run.games[at].field, &mut results.games[at], runner.monitor);
    let left = run.start.left(&run.plan, at);
    announce(tallies, left.end - left.start, monitor);
    let mut files = Vec::new();
    if let Some(journal) = journal {
        journal.begin_game(at)?;
        files = run.start.row_files(&run.plan);
    }
    let mut streaks = Streaks::default();
    // Each worker writes its block's CSV lines into a copy of `rows`. The blocks come back in order.
    let rows = Rows::new(&files);
    let folder = run.folder.as_ref().map(RunFolder::path);
    let mut early_store: Box<dyn EarlyStore<Rows>> = match folder {
        Some(folder) => Box::new(EarlyBlocksFile::new(folder, &run.plan, &run.start, at)),
        None => Box::new(()),
    };
    let played = runner.play_rounds(field, left.clone(), rows, &mut *early_store, |block| {
        if field.lineup().has_outside() && streaks.has_newcomer(&block.tally) {
            // A bot that was ended along with the whole job has not failed.
            thread::sleep(SIGNAL_LAG);
            monitor.cancel.check()?;
        }
        if let Some(journal) = journal {
            written.look_if_due()?;
            journal.append(at, block)?;
        }
        tallies.add(&block.tally, &block.timing);
        match streaks.follow(&block.tally) {
            Some(error) if !results.keep_going && block.rounds.end < left.end => Err(error),
            _ => Ok(ControlFlow::Continue(())),
        }
    });
    if let Some(reuse) = field.reuse().get().filter(|_| played.is_ok()) {
        let (taken, game) = (reuse.taken.load(Ordering::Relaxed), &tallies.lineup.game);
        monitor.notice(format_args!("Reused {} in {game}", counted(taken, "hunt")));
        results.reused += taken;
    }
    if tallies.tally.rounds > 0 && run.start.shard.is_none() {
        monitor.ended(&run.plan, tallies);
    }
    played
}

fn announce(GameTallies { lineup, tally, .. }: &GameTallies, rounds: u64, monitor: &Monitor) {
    if rounds > 0 {
        let (game, bots) = (&lineup.game, counted(lineup.bots.len() as u64, "bot"));
        let rounds = counted(rounds, "round") + if tally.rounds > 0 { " more" } else { "" };
        monitor.status(format_args!("Playing {game}: {bots}, {rounds}"));
    }
}

/// Adds to `error` how to go on, if the run has a command to `resume` it.
fn with_cure(error: Error, resume: Option<&str>) -> Error {
    let cure = match (resume, error.kind()) {
        (None, _) | (_, ErrorKind::Cancelled) => return error,
        (Some(resume), ErrorKind::BotBroke) => {
            format!("To go on regardless: {resume} --keep-going")
        }
        (Some(resume), _) => format!("What was played is kept. Once that is mended: {resume}"),
    };
    error.followed_by(cure)
}

/// For each bot that has failed, its latest unbroken stretch of rounds with a failure.
#[derive(Default)]
struct Streaks(HashMap<String, Range<u64>>);

impl Streaks {
    /// Whether a bot fails for the first time in `block`.
    fn has_newcomer(&self, block: &Tally) -> bool {
        block.failures.keys().any(|name| !self.0.contains_key(name))
    }

    /// Takes in the next block, and reports a bot that keeps failing.
    fn follow(&mut self, block: &Tally) -> Option<Error> {
        let mut broken = None;
        for (name, failures) in &block.failures {
            let streak = self.0.entry(name.clone()).or_default();
            for failure in &failures.listed {
                if failure.round > streak.end {
                    streak.start = failure.round;
                }
                streak.end = failure.round + 1;
                if streak.end - streak.start >= FAILING_ROUNDS {
                    broken.get_or_insert((name, &failure.reason));
                }
            }
        }
        let (name, reason) = broken?;
        Some(Error::new(reason).broke(format_args!(
            "`{name}` keeps failing, so the run stops here; --keep-going would let it forfeit and \
             finish the run. Its failure"
        )))
    }
}
