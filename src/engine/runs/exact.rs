//! A solo run over every legal board.

use fogbench_games::{DEFAULT_SEED, Error, Result, UNIFORM, bail, excerpt};

use super::stored;
use crate::engine::events::Monitor;
use crate::engine::games;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::registry::Registry;
use crate::engine::request::{Destination, Request};
use crate::engine::results::Results;
use crate::engine::runner::Runner;
use crate::report::numbers::counted;
use crate::run::{exact, schedule};
use crate::store::durable::progress::Progress;
use crate::store::{GameTallies, RunFolder};

/// Walks each bot's decision tree in each game, and only then writes the results: that a seeker
/// draws random numbers may come out at any move.
pub(super) fn run(request: &Request, registry: &Registry) -> Result<Results> {
    if request.each_hunt || request.resume || request.reuse.is_some() {
        bail!(
            "an exact run hunts every legal board in one go, so it takes no boards, \
             --each-hunt, --reuse or --resume; leave them out"
        );
    }
    request.folder().map(RunFolder::check_free).transpose()?;
    let (monitor, mut plans, mut games) = (&registry.monitor, Vec::new(), Vec::new());
    for mut game in games::prepare(request, registry)? {
        let walked = walk(&mut game, request, monitor);
        let walked = walked.map_err(|error| error.within(excerpt(&game.plan.name)));
        if let Some(tallies) = monitor.unless_refused(request.games.is_empty(), walked)? {
            monitor.ended(&request.plan(vec![game.plan.clone()]), &tallies);
            games.push(tallies);
            plans.push(game.plan);
        }
    }
    if plans.is_empty() {
        bail!("--exact suits no default game with these bots");
    }
    let plan = request.plan(plans);
    if request.out == Destination::Nowhere {
        return Ok(Results::new(&plan, games, None));
    }
    let folder = RunFolder::create(request.folder(), request.kind.word())?;
    monitor.warn_of_names(&plan);
    folder.write_plan(&plan)?;
    folder.conclude(&plan, &Progress::without_rows(&plan, games.clone()))?;
    stored::write_report(folder.path(), &plan, &games, registry)?;
    Ok(Results::new(&plan, games, Some(folder.path())))
}

/// Hunts every legal board of one game with each bot, and brings its plan up to date.
fn walk(game: &mut PreparedGame, request: &Request, monitor: &Monitor) -> Result<GameTallies> {
    let (entered, plan) = (game.field.lineup(), &mut game.plan);
    if entered.hiders.iter().any(|h| h.profile.spec != UNIFORM) {
        bail!("an exact run takes no hiders; leave them out");
    }
    let name_of = |seeker| {
        let bot = &entered.bots[entered.first_bot_with(seeker)];
        format!("bot `{}`", excerpt(&bot.label))
    };
    for (seeker, profile) in entered.seekers.iter().enumerate() {
        exact::check_profile(profile).map_err(|error| error.within(name_of(seeker)))?;
    }
    let (mut walker, mut lineup, mut walks) = (game.field.walker()?, entered.clone(), Vec::new());
    let (game, rounds) = (&entered.game, walker.boards);
    let boards = counted(rounds, "board");
    let has_default_bots = request.game(game).bots.is_empty();
    let runner = Runner::new(request, DEFAULT_SEED, monitor);
    for seeker in 0..entered.seekers.len() {
        let name = name_of(seeker);
        monitor.status(format_args!("Walking {game}: {name}, {boards}"));
        let progress = runner.begin(game, rounds);
        let walk = || (walker.walk)(seeker, &progress).map_err(|error| error.within(name));
        let walked = schedule::in_pool(request.thread_count(), "walk", walk)?;
        if let Some(walked) = monitor.unless_refused(has_default_bots, walked)? {
            walks.push(walked);
            continue;
        }
        // Default bots have a seeker each, in the same order.
        let at = walks.len();
        plan.bots.remove(at);
        lineup.seekers.remove(at);
        lineup.bots.remove(at);
        lineup.bots[at..].iter_mut().for_each(|bot| bot.seeker -= 1);
    }
    if walks.is_empty() {
        let why = "no default bot suits --exact; name a --bot";
        return Err(Error::unsupported(why));
    }
    let mut tallies = GameTallies::new(&lineup);
    (plan.rounds, tallies.tally.rounds) = (rounds, rounds);
    let walks = walks.into_iter();
    (tallies.tally.hunts, tallies.timing) =
        walks.map(|walk| (vec![walk.hunts], walk.timing)).unzip();
    Ok(tallies)
}
