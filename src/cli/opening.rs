//! Sets up the bots of a new, resumed or sharded run, and takes its folder.

use std::path::Path;

use super::args::DEFAULT_SEED;
use super::games::Roster;
use super::resume::{self, Wish};
use super::setup::{self, Contest};
use super::{fingerprints, terminal};
use crate::error::{Error, Kind, Result};
use crate::store::folder::RunFolder;
use crate::store::layout::BOARDS_FILE;
use crate::store::plan::Plan;
use crate::store::progress::Progress;
use crate::store::recovery::{self, Recovered};
use crate::store::{FORMAT, difference, disk};

/// A run, or a shard of one, that is ready to be played.
pub(super) struct Opened {
    pub plan: Plan,
    pub contests: Vec<Contest>,
    pub folder: RunFolder,
    pub recovered: Recovered,
}

/// Opens what `wish` asks for, going on with the run in `resumed` if there is one.
pub(super) fn open(wish: &Wish, roster: &Roster, resumed: Option<&Path>) -> Result<Opened> {
    let out = wish.args.out.as_deref();
    // Each case looks at the folder before it sets up the bots, which may take long.
    let (plan, contests, folder) = match (wish.args.shard.zip(out), resumed) {
        (Some((shard, out)), _) => {
            RunFolder::check_open_to_shards(out)?;
            let (plan, contests) = match resumed {
                Some(_) => set_up_as(&resume::stored_plan(out, wish)?, out, wish, roster)?,
                None => set_up(wish, roster)?,
            };
            let on_wait = || {
                terminal::tell(format_args!(
                    "Another process is playing shard {shard}; waiting for it to end"
                ));
            };
            let folder = RunFolder::join(out, shard, &plan, on_wait)?;
            (plan, contests, folder)
        }
        (None, Some(out)) => {
            resume::stored_plan(out, wish)?;
            let folder = RunFolder::take(out)?;
            // Until the lock was taken, another process could still extend the run.
            let stored = resume::stored_plan(out, wish)?;
            let (mut asked, contests) = set_up_as(&stored, out, wish, roster)?;
            if wish.args.keep_going {
                asked.assume_versions_of(&stored);
                excuse_failures(&mut asked);
            }
            (
                resume::extended(&folder, &stored, &asked)?,
                contests,
                folder,
            )
        }
        (None, None) => {
            out.map(RunFolder::check_free).transpose()?;
            let (plan, contests) = set_up(wish, roster)?;
            let folder = RunFolder::create(out, plan.command)?;
            (plan, contests, folder)
        }
    };
    let lineups = contests.iter().map(|contest| contest.field.lineup());
    let start = Progress::new(&plan, wish.args.shard, lineups);
    let recovered = recovery::recover(folder.path(), &plan, start)?;
    if let Some(setback) = &recovered.setback {
        terminal::tell(format_args!(
            "warning: {setback}; some rounds will be played again"
        ));
    }
    if wish.args.shard.is_none() && Plan::read(folder.path()).ok().as_ref() != Some(&plan) {
        folder.write_plan(&plan)?;
    }
    let copy = folder.path().join(BOARDS_FILE);
    let boards = contests.iter().find_map(|c| c.given_boards.as_ref());
    if let Some(boards) = boards.filter(|_| !copy.exists()) {
        disk::write_whole(&copy, boards.as_bytes())?;
    }
    for contest in &contests {
        contest.logs.keep_in(folder.path());
    }
    Ok(Opened {
        plan,
        contests,
        folder,
        recovered,
    })
}

/// Lets a bot that has broken since the run began forfeit the rest, as `--keep-going` promises.
fn excuse_failures(plan: &mut Plan) {
    for print in plan
        .games
        .iter_mut()
        .flat_map(|game| &mut game.fingerprints)
    {
        if print.excuse_failure() {
            terminal::tell(format_args!("warning: `{}` fails its probe", print.name));
        }
    }
}

fn set_up(wish: &Wish, roster: &Roster) -> Result<(Plan, Vec<Contest>)> {
    let stamps = fingerprints::Stamps::take(&wish.request);
    let contests = setup::contests(roster, &wish.args.who.games, &wish.request);
    let contests = contests.map_err(offer_to_keep_going)?;
    let plan = Plan {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        command: wish.request.kind,
        seed: wish.args.how.seed.unwrap_or(DEFAULT_SEED),
        summary_only: wish.summary_only,
        each_hunt: wish.request.each_hunt,
        exact: false,
        games: fingerprints::plans(&contests, &stamps, wish.args.how.thread_count())?,
    };
    warn_of_changes(wish, &plan);
    Ok((plan, contests))
}

/// Names the bots that will keep `plan` from repeating the run whose run.toml is the config.
fn warn_of_changes(wish: &Wish, plan: &Plan) {
    for now in &plan.games {
        let then = wish.request.repeated_game(&now.name);
        for change in then
            .iter()
            .flat_map(|then| difference::changed_bots(then, now))
        {
            terminal::tell(format_args!(
                "warning: {change}; the results may not repeat"
            ));
        }
    }
}

fn offer_to_keep_going(error: Error) -> Error {
    match error.kind() {
        Kind::BotBroke => {
            let message = format!("{error}\nWith --keep-going it would forfeit, and the rest play");
            Error::new(message).with_kind(Kind::BotBroke)
        }
        _ => error,
    }
}

/// Sets up `wish`, with all that it leaves open as in the run `stored` in `out`.
fn set_up_as(
    stored: &Plan,
    out: &Path,
    wish: &Wish,
    roster: &Roster,
) -> Result<(Plan, Vec<Contest>)> {
    let (mut plan, contests) = set_up(&wish.filled_in(stored, out), roster)?;
    wish.keep_spellings(&mut plan, stored);
    Ok((plan, contests))
}
