//! Plays the games of `tourney` or `solo` into a run folder, and says how it went.

use std::ops::ControlFlow;

use super::args::{DEFAULT_SEED, RunArgs};
use super::games::Roster;
use super::setup::{self, Contest, Request};
use super::terminal::{self, counted};
use super::{Exit, config, failures, tables};
use crate::error::Result;
use crate::run::schedule::{Halt, Schedule};
use crate::store::FORMAT;
use crate::store::folder::{self, RunFolder};
use crate::store::plan::Plan;
use crate::store::results::{GameResults, Results};
use crate::store::rows::{Log, Rows};

/// Sets up `request` for the games in `args`, plays it and writes the results.
pub(super) fn run(
    args: &RunArgs,
    roster: &Roster,
    request: &Request,
    summary_only: bool,
) -> Result<Exit> {
    let (ref args, ref request, summary_only) = config::apply(args, request, summary_only)?;
    if let Some(out) = &args.out {
        RunFolder::check_free(out)?;
    }
    let contests = setup::contests(roster, &args.who.games, request)?;
    let plan = Plan {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        command: request.kind,
        seed: args.how.seed.unwrap_or(DEFAULT_SEED),
        summary_only,
        each_hunt: request.each_hunt,
        games: contests.iter().map(|c| c.plan.clone()).collect(),
    };
    play(args, &plan, &contests)
}

/// Plays `contests`, which `plan` describes, and writes the results.
pub(super) fn play(args: &RunArgs, plan: &Plan, contests: &[Contest]) -> Result<Exit> {
    let lineups = || contests.iter().map(|contest| contest.field.lineup());
    let logs = Log::kept(plan, lineups());
    let schedule = args.how.schedule(plan.seed);
    let mut folder = RunFolder::create(args.out.as_deref(), plan, &logs)?;
    if let Some(boards) = contests.iter().find_map(|c| c.given_boards.as_ref()) {
        folder::write_whole(&folder.path().join(folder::BOARDS_FILE), boards.as_bytes())?;
    }
    let mut results = Results {
        format: FORMAT,
        games: lineups().map(GameResults::new).collect(),
    };
    let mut halt = Halt::Finished;
    for (contest, game) in contests.iter().zip(&mut results.games) {
        halt = play_game(args, &schedule, contest, &logs, &mut folder, game)?;
        if game.tally.rounds > 0 {
            terminal::print(tables::of_game(game))?;
        }
        if halt != Halt::Finished {
            break;
        }
    }
    folder.summarise(&results)?;
    terminal::print(format_args!(
        "The CSV files are in {}",
        folder.path().display()
    ))?;
    let has_failures = failures::report(&results, folder.path());
    Ok(match halt {
        Halt::Interrupted => Exit::Interrupted,
        _ if has_failures && !args.keep_going => Exit::BotBroke,
        _ => Exit::Done,
    })
}

fn play_game(
    args: &RunArgs,
    schedule: &Schedule,
    contest: &Contest,
    logs: &[Log],
    folder: &mut RunFolder,
    results: &mut GameResults,
) -> Result<Halt> {
    let (lineup, rounds) = (contest.field.lineup(), contest.plan.rounds);
    if !args.how.quiet {
        terminal::tell(format_args!(
            "Playing {}: {}, {}",
            lineup.game,
            counted(lineup.bots.len() as u64, "bot"),
            counted(rounds, "round")
        ));
    }
    let bar = terminal::progress(&lineup.game, rounds, args.how.quiet);
    let mut streaks = failures::Streaks::default();
    let blank = Rows::new(logs, lineup);
    schedule.play(&contest.field, 0..rounds, blank, |block| {
        folder.append(&block.digest)?;
        results.add(&block);
        bar.set_position(block.rounds.end);
        match streaks.keeps_failing(&block.tally) {
            Some(bot) if !args.keep_going && block.rounds.end < rounds => {
                bar.finish_and_clear();
                terminal::tell(format_args!(
                    "error: `{bot}` keeps failing, so the run stops here; \
                     --keep-going would let it forfeit and finish the run"
                ));
                Ok(ControlFlow::Break(()))
            }
            _ => Ok(ControlFlow::Continue(())),
        }
    })
}
