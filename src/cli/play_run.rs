//! Plays the games of `tourney` or `solo` into a run folder, and says how it went.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use super::args::RunArgs;
use super::games::Roster;
use super::interrupt::Deadline;
use super::opening::{self, Opened};
use super::resume::{self, Wish};
use super::setup::{Contest, Request};
use super::terminal::{self, counted};
use super::{Exit, config, failures, report, tables};
use crate::error::{Error, Result};
use crate::run::schedule::Halt;
use crate::store::journal::Journal;
use crate::store::plan::Plan;
use crate::store::progress::Progress;
use crate::store::rows::Rows;
use crate::store::shard::Shard;
use crate::store::tallies::GameTallies;

/// How long after a bot this process may get the signal that a scheduler sends to both.
const SIGNAL_LAG: Duration = Duration::from_millis(100);

/// Sets up `request` for the games in `args`, plays it and writes the results.
pub(super) fn run(
    args: &RunArgs,
    roster: &Roster,
    request: &Request,
    summary_only: bool,
) -> Result<Exit> {
    let (args, request, summary_only) = config::apply(args, request, summary_only)?;
    if request.exact {
        return super::exact::run(&args, roster, &request);
    }
    let wish = &Wish {
        args,
        request,
        summary_only,
    };
    let farewell = |out| format!("Interrupted. To go on: {}", resume::command(wish, out));
    let resumed = resume::folder_of(wish)?;
    let deadline =
        Deadline::start(resumed.map_or("Interrupted before play began".into(), farewell));
    let opened = opening::open(wish, roster, resumed)?;
    let out = wish.args.out.as_deref().unwrap_or(opened.folder.path());
    deadline.allow_saving(farewell(out));
    let (halt, progress) = play(&wish.args, &opened).map_err(|error| {
        let command = resume::command(wish, out);
        let message = format!("{error}\nWhat was played is kept. Once that is mended: {command}");
        Error::new(message).with_kind(error.kind())
    })?;
    let (shard, keep_going) = (progress.shard, wish.args.keep_going);
    let results = progress.games;
    let exit = match shard {
        Some(shard) => finish_shard(out, shard, &results, halt, keep_going)?,
        None => finish(out, &opened.plan, &results, roster, keep_going)?,
    };
    if halt == Halt::Interrupted {
        terminal::tell(farewell(out));
        return Ok(Exit::Interrupted);
    }
    if halt == Halt::Enough {
        let command = resume::command(wish, out);
        terminal::tell(format_args!("To go on regardless: {command} --keep-going"));
    }
    Ok(exit)
}

/// The end of every command that has written the tables of a run in `folder`, finished or not.
pub(super) fn finish(
    folder: &Path,
    plan: &Plan,
    results: &[GameTallies],
    roster: &Roster,
    keep_going: bool,
) -> Result<Exit> {
    terminal::print(format_args!("The CSV files are in {}", folder.display()))?;
    report::write(folder, plan, results, roster)?;
    Ok(verdict(failures::report(results, folder), keep_going))
}

fn finish_shard(
    run: &Path,
    shard: Shard,
    results: &[GameTallies],
    halt: Halt,
    keep_going: bool,
) -> Result<Exit> {
    if halt == Halt::Finished {
        let run = resume::path_word(run);
        terminal::print(format_args!(
            "Shard {shard} is done. When all are: fogbench merge {run}"
        ))?;
    }
    let mut has_failures = false;
    for game in results {
        for (name, failures) in &game.tally.failures {
            has_failures = true;
            terminal::tell(format_args!(
                "warning: `{name}` failed {} in this shard of {}: {}",
                counted(failures.count, "time"),
                game.lineup.game,
                failures.listed.first().map_or("", |first| &first.reason)
            ));
        }
    }
    Ok(verdict(has_failures, keep_going))
}

fn verdict(has_failures: bool, keep_going: bool) -> Exit {
    if has_failures && !keep_going {
        Exit::BotBroke
    } else {
        Exit::Done
    }
}

/// Plays the rounds that are left, and stores them however the play ends.
fn play(args: &RunArgs, opened: &Opened) -> Result<(Halt, Progress)> {
    let (plan, start) = (&opened.plan, &opened.recovered.progress);
    if start.shard.is_some() && opened.recovered.is_finished {
        return Ok((Halt::Finished, start.clone()));
    }
    let player = Player {
        args,
        opened,
        journal: Journal::open(&opened.folder, plan, start.clone())?,
    };
    let halt = player.play_games();
    let progress = player.journal.close();
    let (halt, progress) = (halt?, progress?);
    opened.folder.conclude(plan, &progress)?;
    Ok((halt, progress))
}

struct Player<'a> {
    args: &'a RunArgs,
    opened: &'a Opened,
    journal: Journal,
}

impl Player<'_> {
    fn play_games(&self) -> Result<Halt> {
        let (plan, start) = (&self.opened.plan, &self.opened.recovered.progress);
        for (game, contest) in self.opened.contests.iter().enumerate() {
            self.journal.begin_game(game)?;
            let (share, left) = (start.share(plan, game), start.left(plan, game));
            let halt = self.play_game(game, contest, share, left)?;
            let results = self.journal.tallies(game);
            if results.tally.rounds > 0 && start.shard.is_none() {
                terminal::print(tables::of_game(&results))?;
            }
            if halt != Halt::Finished {
                return Ok(halt);
            }
        }
        Ok(Halt::Finished)
    }

    fn play_game(
        &self,
        game: usize,
        contest: &Contest,
        share: Range<u64>,
        left: Range<u64>,
    ) -> Result<Halt> {
        let (args, plan, lineup) = (self.args, &self.opened.plan, contest.field.lineup());
        let (rounds, played) = (share.end - share.start, left.start - share.start);
        if !args.how.quiet && !left.is_empty() {
            terminal::tell(format_args!(
                "Playing {}: {}, {}{}",
                lineup.game,
                counted(lineup.bots.len() as u64, "bot"),
                counted(rounds - played, "round"),
                if played > 0 { " more" } else { "" }
            ));
        }
        let bar = terminal::progress(&lineup.game, rounds - played, args.how.quiet);
        let schedule = args.how.schedule(plan.seed);
        let is_interrupted = || schedule.interrupt.load(Ordering::Relaxed);
        let (mut streaks, mut failed) = (failures::Streaks::default(), HashSet::new());
        let blank = Rows::new(&self.opened.recovered.progress.row_files(plan));
        let halt = schedule.play(&contest.field, left, blank, |block| {
            // A bot that was ended along with the whole job has not failed.
            let known = failed.len();
            failed.extend(block.tally.failures.keys().cloned());
            if failed.len() > known && lineup.has_outside() {
                thread::sleep(SIGNAL_LAG);
                if is_interrupted() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            self.journal.append(game, &block)?;
            bar.inc(block.tally.rounds);
            match streaks.keeps_failing(&block.tally) {
                Some(bot) if !args.keep_going && block.rounds.end < share.end => {
                    bar.finish_and_clear();
                    terminal::tell(format_args!(
                        "error: `{bot}` keeps failing, so the run stops here; \
                         --keep-going would let it forfeit and finish the run"
                    ));
                    Ok(ControlFlow::Break(()))
                }
                _ => Ok(ControlFlow::Continue(())),
            }
        })?;
        Ok(match halt {
            Halt::Enough if is_interrupted() => Halt::Interrupted,
            halt => halt,
        })
    }
}
