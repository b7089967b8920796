//! Going on with a stored run: it fills in what the request leaves open, and may only grow.

use std::path::Path;

use fogbench_games::{Result, bail};

use crate::engine::events::Monitor;
use crate::engine::request::Request;
use crate::store::runs::{difference, layout};
use crate::store::{BOARDS_FILE, Plan};

/// Whether `request` goes on with a run that is in `out` already.
pub(super) fn is_resumed(request: &Request, out: &Path, monitor: &Monitor) -> Result<bool> {
    if !request.resume || layout::holds_run(out) {
        return Ok(request.resume);
    }
    let out = out.display();
    if request.games.is_empty() && request.every_game.bots.is_empty() {
        bail!("{out} holds no run to resume; check the path, or start one without --resume");
    }
    // So that one command line serves a job that is started again and again.
    monitor.notice(format_args!("{out} holds no run yet, so it starts now"));
    Ok(false)
}

/// The plan of the run in `out`, if `request` may go on with it.
pub(super) fn stored_plan(request: &Request, out: &Path) -> Result<Plan> {
    let plan = Plan::read_to_continue(out)?;
    let fault = if plan.exact {
        "is from `solo --exact`, which cannot be resumed; run it again in another --out".to_owned()
    } else if plan.command != request.kind {
        let command = plan.command.word();
        format!("is from `fogbench {command}`; resume it with that command")
    } else if layout::awaits_merge(out) && request.shard.is_none() {
        "is in shards; name one with --shard I/N, or join them with `fogbench merge`".to_owned()
    } else {
        return Ok(plan);
    };
    bail!("the run in {} {fault}", out.display())
}

/// The plan of the run that `request` goes on with, if there is one yet. It sees the request without
/// its config, whose rounds a run of given boards ignores.
pub(crate) fn begun(request: &Request) -> Result<Option<Plan>> {
    let goes_on = request.resume || request.shard.is_some();
    let Some(out) = request.folder().filter(|_| goes_on) else {
        return Ok(None);
    };
    // A plan that cannot be read is reported when the run is opened.
    let plan = Plan::read(out).ok();
    if request.every_game.rounds.is_some() && plan.as_ref().is_some_and(Plan::has_given_boards) {
        bail!(
            "the run in {} has one round for each board in its {BOARDS_FILE}; leave out --rounds",
            out.display()
        );
    }
    Ok(plan)
}

/// `request` over the run `stored` in `out`. Its own boards stay, whatever rounds a config has.
pub(super) fn filled_in(request: &Request, stored: &Plan, out: &Path) -> Request {
    let lower = Request::of_plan(stored, out);
    let request = Request {
        boards: request.boards.clone().or(lower.boards.clone()),
        stored: Some(stored.clone()),
        ..request.clone()
    };
    request.over(&lower)
}

/// Lets a bot that has broken since the run began forfeit the rest, as `--keep-going` promises.
pub(super) fn excuse_failures(plan: &mut Plan, stored: &Plan, monitor: &Monitor) {
    plan.assume_versions_of(stored);
    let games = plan.games.iter_mut();
    for print in games.flat_map(|game| &mut game.fingerprints) {
        if print.has_failed() {
            print.probe = None;
            monitor.warn(format_args!(
                "`{}` fails in the few hunts that test it before a run, so it may forfeit the rest",
                print.name
            ));
        }
    }
}

/// `stored`, with the rounds of `asked` where those are more, and with its anchors, which change no
/// game. Any other difference is refused.
pub(super) fn extended(out: &Path, stored: &Plan, asked: &Plan) -> Result<Plan> {
    let mut plan = stored.clone();
    plan.anchors.clone_from(&asked.anchors);
    for (game, asked) in plan.games.iter_mut().zip(&asked.games) {
        if game.boards.is_none() {
            game.rounds = game.rounds.max(asked.rounds);
        }
    }
    let asked = Plan {
        format: stored.format,
        version: stored.version.clone(),
        ..asked.clone()
    };
    difference::refuse_any(out, &plan, &asked).map(|()| plan)
}
