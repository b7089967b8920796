//! From what the user asked for to fields that are ready to play. Nothing is written here.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use super::args::DEFAULT_GAMES;
use super::entrants::ReadyBot;
use super::games::{Loaded, Roster};
use super::{solo, terminal};
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::Game;
use crate::game::catalogue::UNIFORM;
use crate::outside::Logs;
use crate::run::field::{AnyField, Field};
use crate::run::lineup::{Lineup, Mode};
use crate::store::entrant::Entrant;
use crate::store::plan::{GamePlan, RunKind};

/// The most default rounds with a slow strategy in the field.
const SLOW_ROUNDS: u64 = 50;
/// The most default rounds with an outside bot in the field.
const OUTSIDE_ROUNDS: u64 = 500;

/// What to play in one game.
#[derive(Clone, Debug)]
pub(super) struct Request {
    pub kind: RunKind,
    /// None means every quick built-in bot.
    pub bots: Vec<Entrant>,
    /// For a solo run; none means `uniform`.
    pub hiders: Vec<Entrant>,
    /// For a solo run, a file of boards to hunt in place of the hiders'.
    pub boards: Option<PathBuf>,
    pub rounds: Option<u64>,
    pub each_hunt: bool,
    /// For a solo run, whether to hunt every legal board.
    pub exact: bool,
    /// Whether an outside bot that cannot even start plays on and forfeits, or is an error.
    pub keep_going: bool,
    /// What a config says of single games.
    pub particulars: Vec<Particulars>,
    /// The games of the earlier run whose run.toml is the config.
    pub repeated: Vec<GamePlan>,
}

/// A game's own part of a config. What it leaves empty comes from the [`Request`].
#[derive(Clone, Debug)]
pub(super) struct Particulars {
    /// Its name in the output.
    pub name: String,
    pub spec: String,
    pub rounds: Option<u64>,
    pub bots: Vec<Entrant>,
    pub hiders: Vec<Entrant>,
}

impl Request {
    pub fn new(kind: RunKind, bots: Vec<Entrant>, rounds: Option<u64>) -> Self {
        Self {
            kind,
            bots,
            hiders: Vec::new(),
            boards: None,
            rounds,
            each_hunt: false,
            exact: false,
            keep_going: false,
            particulars: Vec::new(),
            repeated: Vec::new(),
        }
    }

    /// The game called `name` as it was in the run that this one repeats.
    pub fn repeated_game(&self, name: &str) -> Option<&GamePlan> {
        let mut games = self.repeated.iter();
        games.find(|game| game.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Whether a bot whose start ended in `fault` is entered all the same.
    fn forgives(&self, fault: &Error) -> bool {
        self.keep_going && fault.kind() == Kind::BotBroke
    }

    /// The spec of the game called `name`, and what to play in it.
    pub fn for_game(&self, name: &str) -> (String, Self) {
        let mut request = self.clone();
        let is_named = |game: &&Particulars| game.name.eq_ignore_ascii_case(name.trim());
        let Some(game) = self.particulars.iter().find(is_named) else {
            return (name.to_owned(), request);
        };
        request.rounds = game.rounds.or(self.rounds);
        if !game.bots.is_empty() {
            request.bots.clone_from(&game.bots);
        }
        if !game.hiders.is_empty() {
            request.hiders.clone_from(&game.hiders);
        }
        (game.spec.clone(), request)
    }
}

/// One game of a run, ready to play.
pub(super) struct Contest {
    pub plan: GamePlan,
    pub field: Arc<dyn AnyField>,
    /// The user's boards, one a line, to be kept with the results.
    pub given_boards: Option<String>,
    /// The stderr of its outside bots.
    pub logs: Logs,
}

/// Sets up each of `games`, or, if none is named, each default game that all the bots can play.
pub(super) fn contests(
    roster: &Roster,
    games: &[String],
    request: &Request,
) -> Result<Vec<Contest>> {
    let set_up = |name: &str| {
        let (spec, request) = request.for_game(name);
        roster.load_as(name, &spec)?.contest(&request)
    };
    if games.is_empty() {
        return default_games(set_up);
    }
    let mut contests: Vec<Contest> = Vec::new();
    for game in games {
        let is_same = |contest: &Contest| contest.plan.name.eq_ignore_ascii_case(game.trim());
        if contests.iter().any(is_same) {
            let game = excerpt(game);
            return Err(Error::new(format!(
                "the game `{game}` is named twice; keep one"
            )));
        }
        contests.push(set_up(game)?);
    }
    Ok(contests)
}

/// Calls `set_up` for each default game, and leaves out those that a bot does not play.
pub(super) fn default_games<T>(set_up: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let (mut ready, mut refusals) = (Vec::new(), Vec::new());
    for game in DEFAULT_GAMES {
        match set_up(game) {
            Ok(contest) => ready.push(contest),
            Err(error) if error.kind() == Kind::Unsupported => refusals.push(error.to_string()),
            Err(error) => return Err(error),
        }
    }
    if ready.is_empty() {
        return Err(Error::new(format!(
            "no default game suits all these bots; see `fogbench bots`, or name a --game\n  {}",
            refusals.join("\n  ")
        )));
    }
    Ok(ready)
}

pub(super) fn contest<G: Game>(loaded: &Loaded<G>, request: &Request) -> Result<Contest> {
    let (field, plan) = field(loaded, request)?;
    let lines = field.given_boards.iter().map(|board| format!("{board}\n"));
    Ok(Contest {
        plan,
        given_boards: request.boards.is_some().then(|| lines.collect()),
        field: Arc::new(field),
        logs: loaded.logs.clone(),
    })
}

/// Prepares every strategy of `request`.
pub(super) fn field<G: Game>(
    loaded: &Loaded<G>,
    request: &Request,
) -> Result<(Field<G>, GamePlan)> {
    let draws_boards = request.boards.is_none() && !request.exact;
    if let Some(earlier) = request.repeated_game(&loaded.name).filter(|_| draws_boards) {
        earlier.check_draw::<G>()?;
    }
    let is_tourney = request.kind == RunKind::Tourney;
    let mode = if is_tourney {
        Mode::Tourney
    } else {
        Mode::Solo
    };
    let mut field = Field::new(&loaded.game, &loaded.name, mode);
    field.records_each_hunt = request.each_hunt;
    let hiders = enter_hiders(&mut field, loaded, request)?;
    let bots = enter_bots(&mut field, loaded, request)?;
    check_hider_names(&field.lineup)?;
    if is_tourney && bots.len() < 2 {
        return Err(Error::new(
            "a tourney takes at least two bots; add a --bot, or measure one with `fogbench solo`",
        ));
    }
    let mut rounds = request.rounds;
    if let Some(path) = &request.boards {
        field.give_boards(solo::read_boards(&loaded.game, path)?);
        rounds = Some(field.given_boards.len() as u64);
    }
    let plan = GamePlan {
        name: loaded.name.clone(),
        spec: loaded.spec.clone(),
        rounds: rounds.unwrap_or_else(|| default_rounds(loaded.usual_rounds, &field.lineup)),
        draw: G::DRAW_VERSION,
        boards: None,
        bots,
        hiders,
        fingerprints: Vec::new(),
    };
    Ok((field, plan))
}

fn enter_hiders<G: Game>(
    field: &mut Field<G>,
    loaded: &Loaded<G>,
    request: &Request,
) -> Result<Vec<Entrant>> {
    if request.hiders.is_empty() {
        let uniform = loaded.catalogue.hider(&loaded.game, &UNIFORM.parse()?)?;
        field.add_hider(UNIFORM, uniform);
    }
    let mut entered: Vec<Entrant> = Vec::new();
    for entrant in &request.hiders {
        let ready = match loaded.ready_hider(entrant) {
            Err(fault) if request.forgives(&fault) => loaded.broken_hider(entrant, fault)?,
            ready => ready?,
        };
        if let Some(twin) = entered.get(field.add_hider(&entrant.label, ready.hider)) {
            let (first, second) = (excerpt(&twin.label), excerpt(&entrant.label));
            let message = format!("the hiders `{first}` and `{second}` are the same; keep one");
            return Err(Error::new(message));
        }
        entered.push(ready.entrant);
    }
    Ok(entered)
}

fn enter_bots<G: Game>(
    field: &mut Field<G>,
    loaded: &Loaded<G>,
    request: &Request,
) -> Result<Vec<Entrant>> {
    let (named, defaults) = (&request.bots, loaded.default_bots());
    let entrants = if named.is_empty() { &defaults } else { named };
    let mut entered = Vec::new();
    for (entrant, bot) in entrants.iter().zip(prepare_all(loaded, entrants)) {
        let mut bot = match bot {
            Err(fault) if request.forgives(&fault) => loaded.broken_bot(entrant, fault)?,
            Err(refusal) if named.is_empty() && refusal.kind() == Kind::Unsupported => {
                terminal::tell(format_args!("warning: leaving out {refusal}"));
                continue;
            }
            bot => bot?,
        };
        let hides = field.lineup.mode == Mode::Tourney;
        let name = entrant.hider_label.as_ref().unwrap_or(&bot.hider_name);
        let is_implied = bot.hider.profile.is_outside || *name == bot.hider.profile.spec;
        bot.entrant.hider_label = (hides && !is_implied).then(|| name.clone());
        let hider = hides.then(|| field.add_hider(name, bot.hider));
        field.add_bot(&entrant.label, bot.seeker, hider);
        entered.push(bot.entrant);
    }
    if entered.is_empty() {
        let game = excerpt(&loaded.name);
        return Err(Error::new(format!(
            "{game} has no default bots; name a --bot"
        )));
    }
    Ok(entered)
}

/// Rows and fingerprints tell hiders apart by name alone.
fn check_hider_names(lineup: &Lineup) -> Result<()> {
    let mut names = HashSet::new();
    match lineup
        .hiders
        .iter()
        .find(|hider| !names.insert(&hider.name))
    {
        None => Ok(()),
        Some(twin) => Err(Error::new(format!(
            "two different hiders are called `{}`; give one's bot another label",
            excerpt(&twin.name)
        ))),
    }
}

/// Prepares each of `entrants`. Outside bots start side by side, so that a class with a few that
/// hang is waited for only once.
fn prepare_all<G: Game>(loaded: &Loaded<G>, entrants: &[Entrant]) -> Vec<Result<ReadyBot<G>>> {
    thread::scope(|scope| {
        let start = |entrant| {
            let start = || thread::Builder::new().spawn_scoped(scope, move || loaded.bot(entrant));
            Entrant::command(entrant).and_then(|_| start().ok())
        };
        let starting: Vec<_> = entrants.iter().map(start).collect();
        let ready = entrants.iter().zip(starting).map(|(entrant, thread)| {
            let started = thread.and_then(|thread| thread.join().ok());
            started.unwrap_or_else(|| loaded.bot(entrant))
        });
        ready.collect()
    })
}

fn default_rounds(usual: u64, lineup: &Lineup) -> u64 {
    if lineup.profiles().any(|profile| profile.is_slow) {
        usual.min(SLOW_ROUNDS)
    } else if lineup.has_outside() {
        usual.min(OUTSIDE_ROUNDS)
    } else {
        usual
    }
}
