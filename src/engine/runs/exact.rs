//! A solo run over every legal board.

use super::stored;
use crate::engine::events::{Event, Monitor};
use crate::engine::games;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::registry::Registry;
use crate::engine::request::{Destination, Request};
use crate::engine::results::{Results, RunEnd};
use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::game::catalogue::UNIFORM;
use crate::report::numbers::counted;
use crate::run::{exact, schedule};
use crate::store::folder::RunFolder;
use crate::store::progress::Progress;
use crate::store::tallies::GameTallies;

/// Walks each bot's decision tree in each game, and only then writes the results: that a seeker
/// draws random numbers may come out at any move.
pub(super) fn run(request: &Request, registry: &Registry) -> Result<RunEnd> {
    if request.each_hunt || request.resume {
        return Err(Error::new(
            "an exact run hunts every legal board in one go, so it takes no boards, \
             --each-hunt or --resume; leave them out",
        ));
    }
    request.folder().map(RunFolder::check_free).transpose()?;
    let (monitor, mut plans) = (&registry.monitor, Vec::new());
    let (games, folder) = (Vec::new(), None);
    let mut results = Results { games, folder };
    for mut game in games::prepare(request, registry)? {
        let walked = walk(&mut game, request, monitor);
        match walked.map_err(|error| error.within(excerpt(&game.plan.name))) {
            Err(refusal)
                if request.games.is_empty() && refusal.kind() == ErrorKind::Unsupported =>
            {
                monitor.warn(format_args!("leaving out {refusal}"));
            }
            walked => {
                let (games, folder) = (vec![walked?], None);
                let ended = Results { games, folder };
                monitor.tell(Event::Ended(&ended));
                results.games.extend(ended.games);
                plans.push(game.plan);
            }
        }
    }
    if plans.is_empty() {
        return Err(Error::new("--exact suits no default game with these bots"));
    }
    if request.out != Destination::Nowhere {
        let (plan, folder) = (
            request.plan(plans),
            RunFolder::create(request.folder(), request.kind)?,
        );
        folder.write_plan(&plan)?;
        folder.conclude(&plan, &Progress::without_rows(&plan, results.games.clone()))?;
        stored::write_report(folder.path(), &plan, &results.games, registry)?;
        results.folder = Some(folder.path().to_owned());
    }
    let (stop, keep_going) = (None, false);
    Ok(RunEnd {
        results,
        stop,
        keep_going,
    })
}

/// Hunts every legal board of one game with each bot, and brings its plan up to date.
fn walk(game: &mut PreparedGame, request: &Request, monitor: &Monitor) -> Result<GameTallies> {
    let (entered, plan) = (game.field.lineup(), &mut game.plan);
    if entered
        .hiders
        .iter()
        .any(|hider| hider.profile.spec != UNIFORM)
    {
        return Err(Error::new("an exact run takes no hiders; leave them out"));
    }
    let name_of = |seeker| {
        let bot = entered.bots_with_seeker(seeker).next();
        format!("bot `{}`", excerpt(bot.map_or("", |bot| &bot.label)))
    };
    for (seeker, profile) in entered.seekers.iter().enumerate() {
        exact::check_profile(profile).map_err(|error| error.within(name_of(seeker)))?;
    }
    let (mut walker, mut lineup, mut walks) = (game.field.walker()?, entered.clone(), Vec::new());
    let (game, rounds) = (&entered.game, walker.boards);
    let has_default_bots = request.game(game).bots.is_empty();
    let progress = |rounds| {
        monitor.tell(Event::Played { rounds });
        monitor.cancel.check()
    };
    for seeker in 0..entered.seekers.len() {
        let name = name_of(seeker);
        monitor.status(format_args!(
            "Walking {game}: {name}, {}",
            counted(rounds, "board")
        ));
        monitor.tell(Event::Began { game, rounds });
        let walk = || (walker.walk)(seeker, &progress);
        match schedule::in_pool(request.thread_count(), "walk", walk)?.map_err(|e| e.within(name)) {
            Err(refusal) if has_default_bots && refusal.kind() == ErrorKind::Unsupported => {
                monitor.warn(format_args!("leaving out {refusal}"));
                // Default bots have a seeker each, in the same order.
                plan.bots.remove(walks.len());
                lineup.seekers.remove(walks.len());
                lineup.bots.remove(walks.len());
                lineup.bots[walks.len()..]
                    .iter_mut()
                    .for_each(|bot| bot.seeker -= 1);
            }
            walked => walks.push(walked?),
        }
    }
    if walks.is_empty() {
        return Err(Error::unsupported(
            "no default bot suits --exact; name a --bot",
        ));
    }
    let mut tallies = GameTallies::new(&lineup);
    (plan.rounds, tallies.tally.rounds) = (rounds, rounds);
    let walks = walks.into_iter();
    (tallies.tally.hunts, tallies.timing) = walks.map(|(hunts, time)| (vec![hunts], time)).unzip();
    Ok(tallies)
}
