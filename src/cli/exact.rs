//! `fogbench solo --exact`

use super::args::{DEFAULT_SEED, RunArgs};
use super::games::{Loaded, Roster};
use super::setup::{self, Request};
use super::terminal::{self, counted};
use super::{Exit, play_run, tables};
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::Game;
use crate::game::catalogue::UNIFORM;
use crate::run::exact::{self, Walk};
use crate::run::field::Field;
use crate::run::lineup::Mode;
use crate::run::schedule;
use crate::store::FORMAT;
use crate::store::folder::RunFolder;
use crate::store::plan::{GamePlan, Plan};
use crate::store::progress::Progress;
use crate::store::tallies::GameTallies;

/// Walks each bot's decision tree in each game, and only then writes the results: that a seeker
/// draws random numbers may come out at any move.
pub(super) fn run(args: &RunArgs, roster: &Roster, request: &Request) -> Result<Exit> {
    let is_sampled = request.boards.is_some() || request.each_hunt;
    if is_sampled || args.resume {
        return Err(Error::new(
            "an exact run hunts every legal board in one go, so it takes no boards, \
             --each-hunt or --resume; leave them out",
        ));
    }
    if let Some(out) = &args.out {
        RunFolder::check_free(out)?;
    }
    // Setting all games up first finds a mistyped name before a long walk, not after it.
    let contests = setup::contests(roster, &args.who.games, request)?;
    let names = contests.into_iter().map(|contest| contest.plan.name);
    let (mut plans, mut games) = (Vec::new(), Vec::new());
    for name in &Vec::from_iter(names) {
        let (spec, request) = request.for_game(name);
        let walked = roster.load_as(name, &spec)?.walk(args, &request);
        let (plan, results) = match walked.map_err(|error| error.within(excerpt(name))) {
            Err(refusal) if args.who.games.is_empty() && refusal.kind() == Kind::Unsupported => {
                terminal::tell(format_args!("warning: leaving out {refusal}"));
                continue;
            }
            walked => walked?,
        };
        terminal::print(tables::of_game(&results))?;
        plans.push(plan);
        games.push(results);
    }
    if games.is_empty() {
        return Err(Error::new("--exact suits no default game with these bots"));
    }
    let plan = Plan {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        command: request.kind,
        seed: args.how.seed.unwrap_or(DEFAULT_SEED),
        summary_only: false,
        each_hunt: false,
        exact: true,
        games: plans,
    };
    let folder = RunFolder::create(args.out.as_deref(), plan.command)?;
    let progress = Progress::without_rows(&plan, games);
    folder.write_plan(&plan)?;
    folder.conclude(&plan, &progress)?;
    play_run::finish(folder.path(), &plan, &progress.games, roster, false)
}

/// Hunts every legal board of one game with each bot.
pub(super) fn walk<G: Game>(
    loaded: &Loaded<G>,
    args: &RunArgs,
    request: &Request,
) -> Result<(GamePlan, GameTallies)> {
    let (mut field, mut plan) = setup::field(loaded, request)?;
    if field
        .lineup
        .hiders
        .iter()
        .any(|hider| hider.profile.spec != UNIFORM)
    {
        return Err(Error::new("an exact run takes no hiders; leave them out"));
    }
    field.lineup.mode = Mode::Exact;
    for (seeker, profile) in field.lineup.seekers.iter().enumerate() {
        exact::check_profile(profile).map_err(|error| error.within(name_of(&field, seeker)))?;
    }
    let counting = loaded.game.extras().counting;
    let counting =
        counting.ok_or_else(|| Error::unsupported("this game cannot list its boards"))?;
    let (census, mut codes) = counting.codebook(&loaded.game)?;
    plan.rounds = codes.len() as u64;

    let pool = schedule::pool(args.how.thread_count(), "walk")?;
    let mut walks = Vec::new();
    let mut seeker = 0;
    while let Some(prototype) = field.seekers.get(seeker) {
        let name = name_of(&field, seeker);
        if !args.how.quiet {
            let boards = counted(plan.rounds, "board");
            terminal::tell(format_args!("Walking {}: {name}, {boards}", loaded.name));
        }
        let bar = terminal::progress(&loaded.name, plan.rounds, args.how.quiet);
        let walk = Walk {
            game: &loaded.game,
            census: &*census,
            seeker: prototype,
            progress: &|boards| bar.inc(boards),
        };
        let walked = pool.install(|| walk.run(&mut codes));
        bar.finish_and_clear();
        match walked.map_err(|error| error.within(name)) {
            Err(refusal) if request.bots.is_empty() && refusal.kind() == Kind::Unsupported => {
                terminal::tell(format_args!("warning: leaving out {refusal}"));
                leave_out(&mut field, &mut plan, seeker);
            }
            walked => {
                walks.push(walked?);
                seeker += 1;
            }
        }
    }
    if walks.is_empty() {
        return Err(Error::unsupported(
            "no default bot suits --exact; name a --bot",
        ));
    }
    let mut results = GameTallies::new(&field.lineup);
    results.tally.rounds = plan.rounds;
    let walks = walks.into_iter();
    (results.tally.hunts, results.timing) = walks.map(|(hunts, time)| (vec![hunts], time)).unzip();
    Ok((plan, results))
}

fn name_of<G: Game>(field: &Field<G>, seeker: usize) -> String {
    let bot = field.lineup.bots_with_seeker(seeker).next();
    format!("bot `{}`", excerpt(bot.map_or("", |bot| &bot.label)))
}

/// Drops a default bot. Those have a seeker each, in the same order.
fn leave_out<G: Game>(field: &mut Field<G>, plan: &mut GamePlan, place: usize) {
    plan.bots.remove(place);
    field.seekers.remove(place);
    field.lineup.seekers.remove(place);
    field.lineup.bots.remove(place);
    for bot in &mut field.lineup.bots[place..] {
        bot.seeker -= 1;
    }
}
