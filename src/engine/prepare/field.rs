//! Enters all the bots and hiders of a request in one game.

use std::collections::HashSet;
use std::sync::Arc;
use std::thread;

use fogbench_games::{Error, ErrorKind, Game, Result, UNIFORM, bail, excerpt};

use super::bots::{ConfiguredGame, PreparedBot};
use super::program;
use crate::engine::request::{BoardSource, Destination, Request};
use crate::limits::COSTLY_HUNTS;
use crate::outside::{Greeting, Logs};
use crate::run::field::Field;
use crate::run::{Absent, AnyField, Lineup, Mode};
use crate::store::bots::fingerprint::digest;
use crate::store::files::text_file;
use crate::store::{Entrant, GamePlan};

/// The most default rounds with a slow strategy in the field.
const SLOW_ROUNDS: u64 = 50;
/// The most default rounds with an outside bot in the field.
const OUTSIDE_ROUNDS: u64 = 500;
/// The fewest default rounds of series.
pub(crate) const SERIES_ROUNDS: u64 = 10;

/// One game of a run, ready to play.
pub(crate) struct PreparedGame {
    pub plan: GamePlan,
    pub field: Arc<dyn AnyField>,
    /// The user's boards, one a line, to be kept with the results.
    pub given_boards: Option<String>,
    /// What its outside bots answered to `hello`.
    pub greetings: Vec<Greeting>,
    /// Their stderr.
    pub logs: Logs,
}

/// Prepares every strategy that `request` enters in `game`.
pub(crate) fn prepare<G: Game>(
    game: &ConfiguredGame<G>,
    request: &Request,
) -> Result<PreparedGame> {
    let asked = request.game(&game.name);
    if let Some(earlier) = asked.earlier.as_ref().filter(|_| request.boards.is_none()) {
        earlier.check_draw::<G>()?;
    }
    let mut game = game.for_request(request);
    game.host.is_fair = request.keeps_boards_apart();
    game.host.series = request.series.filter(|_| request.mode() == Mode::Tourney);
    let game = &game;
    let mut builder = FieldBuilder {
        game,
        field: Field::new(&game.game, &game.name, request.mode()),
        greetings: Vec::new(),
        request,
        settled: asked.absent.as_ref(),
    };
    let (hiders, bots) = (builder.hiders(&asked.hiders)?, builder.bots(&asked.bots)?);
    let (mut field, mut rounds, mut given_boards) = (builder.field, asked.rounds, None);
    check_hider_names(&field.lineup)?;
    let lineup = &mut field.lineup;
    lineup.series = game.host.series;
    lineup.is_fair = request.fair || game.host.is_fair && lineup.may_remember();
    let stored = request.stored_game(&game.name).or(asked.earlier.as_ref());
    lineup.own_hiders = own_hiders(lineup, stored);
    field.lineup.set_anchor(&request.anchors);
    field.records_each_hunt = request.each_hunt;
    field.records_slow_hunts = request.out != Destination::Nowhere && !request.summary_only;
    field.abandoned = game.host.abandoned.clone();
    if let Some(BoardSource::File(path)) = &request.boards {
        let boards = text_file::read_boards(&game.game, path)?;
        rounds = Some(boards.len() as u64);
        given_boards = Some(String::from_iter(boards.iter().map(|b| format!("{b}\n"))));
        field.give_boards(boards);
    }
    let usual = default_rounds((game.catalogue.default_rounds)(&game.game), &field.lineup);
    Ok(PreparedGame {
        plan: GamePlan {
            name: game.name.clone(),
            spec: game.spec.to_string(),
            rounds: rounds.unwrap_or(field.lineup.affordable_rounds().unwrap_or(usual)),
            draw: G::DRAW_VERSION,
            boards: given_boards.as_deref().map(digest),
            bots,
            hiders,
            fingerprints: Vec::new(),
            absent: field.lineup.absent.clone(),
            own_hiders: field.lineup.own_hiders.clone(),
        },
        field: Arc::new(field),
        given_boards,
        greetings: builder.greetings,
        logs: game.host.logs.clone(),
    })
}

/// A field that is being filled. Each method returns its entrants as a plan stores them.
struct FieldBuilder<'a, G: Game> {
    game: &'a ConfiguredGame<G>,
    field: Field<G>,
    greetings: Vec<Greeting>,
    request: &'a Request,
    /// Who is absent, if a stored run says so.
    settled: Option<&'a Absent>,
}

impl<G: Game> FieldBuilder<'_, G> {
    fn hiders(&mut self, named: &[Entrant]) -> Result<Vec<Entrant>> {
        if named.is_empty() {
            self.field
                .add_hider(UNIFORM, self.game.built_in_hider(UNIFORM)?);
        }
        let mut entered: Vec<Entrant> = Vec::new();
        for entrant in named {
            let (entrant, hider) = match self.game.hider(entrant) {
                Err(fault) if self.forgives(&fault) => self.game.unstarted_hider(entrant, fault)?,
                prepared => prepared?,
            };
            if let Some(twin) = entered.get(self.field.add_hider(&entrant.label, hider)) {
                let (first, second) = (excerpt(&twin.label), excerpt(&entrant.label));
                bail!("the hiders `{first}` and `{second}` are the same; keep one");
            }
            entered.push(entrant);
        }
        Ok(entered)
    }

    fn bots(&mut self, named: &[Entrant]) -> Result<Vec<Entrant>> {
        let (game, defaults) = (self.game, self.game.default_bots());
        let entrants = if named.is_empty() { &defaults } else { named };
        let (mut entered, mut refusal) = (Vec::new(), None);
        for (entrant, bot) in entrants.iter().zip(self.prepare_all(entrants)) {
            let bot = match bot {
                Err(fault) if self.is_absent(entrant, &fault) => {
                    let absent = &mut self.field.lineup.absent;
                    absent.insert(entrant.label.clone(), fault.to_string());
                    entered.push(program::unstarted(entrant)?);
                    if fault.kind() == ErrorKind::Unsupported {
                        refusal.get_or_insert(game.blame(entrant, fault));
                    }
                    continue;
                }
                Err(fault) if self.forgives(&fault) => {
                    game.unstarted_bot(entrant, game.blame(entrant, fault))
                }
                bot => bot.map_err(|error| game.blame(entrant, error)),
            };
            let Some(mut bot) = game.monitor.unless_refused(named.is_empty(), bot)? else {
                continue;
            };
            let hides = self.field.lineup.mode == Mode::Tourney;
            let name = entrant.hider_label.as_ref().unwrap_or(&bot.hider_name);
            let is_implied = bot.hider.profile.is_outside || *name == bot.hider.profile.spec;
            bot.entrant.hider_label = (hides && !is_implied).then(|| name.clone());
            let hider = hides.then(|| self.field.add_hider(name, bot.hider));
            self.field.add_bot(&entrant.label, bot.seeker, hider);
            self.greetings.extend(bot.greeting);
            entered.push(bot.entrant);
        }
        if entered.is_empty() {
            bail!("{} has no default bots; name a --bot", excerpt(&game.name));
        }
        // A default game that the field declines is left out.
        let is_too_few = self.field.lineup.bots.len() < entered.len().min(2);
        match refusal {
            Some(refusal) if is_too_few && self.request.games.is_empty() => Err(refusal),
            _ => Ok(entered),
        }
    }

    /// Prepares each of `entrants`. Outside bots start side by side, so that a class with a few
    /// that hang is waited for only once.
    fn prepare_all(&self, entrants: &[Entrant]) -> Vec<Result<PreparedBot<G>>> {
        let (game, settled) = (self.game, self.settled);
        let prepare = move |bot: &Entrant| match settled.and_then(|absent| absent.get(&bot.label)) {
            Some(why) => Err(Error::new(why)),
            None => game.unblamed_bot(bot),
        };
        thread::scope(|scope| {
            let starting = entrants.iter().map(|entrant| {
                let start = || thread::Builder::new().spawn_scoped(scope, move || prepare(entrant));
                entrant.outside.as_ref().and_then(|_| start().ok())
            });
            let starting: Vec<_> = starting.collect();
            let ready = entrants.iter().zip(starting).map(|(entrant, thread)| {
                let started = thread.and_then(|thread| thread.join().ok());
                started.unwrap_or_else(|| prepare(entrant))
            });
            ready.collect()
        })
    }

    /// Whether a bot whose start ended in `fault` is left out, with no part in the others' figures.
    fn is_absent(&self, bot: &Entrant, fault: &Error) -> bool {
        let has_declined = bot.outside.is_some() && fault.kind() == ErrorKind::Unsupported;
        match self.settled {
            Some(absent) => absent.contains_key(&bot.label),
            None => self.forgives(fault) || self.request.keep_going && has_declined,
        }
    }

    /// Whether a bot whose start ended in `fault` lets the run go on.
    fn forgives(&self, fault: &Error) -> bool {
        self.request.keep_going && fault.kind() == ErrorKind::BotBroke
    }
}

/// A bot of a `stored` run goes on as it began.
fn own_hiders(lineup: &Lineup, stored: Option<&GamePlan>) -> Vec<String> {
    let has_hunted_own = |label: &String| {
        stored.is_some_and(|game| {
            game.bots.iter().any(|bot| bot.label == *label) && !game.own_hiders.contains(label)
        })
    };
    let labels = lineup.with_own_hiders().map(|bot| bot.label.clone());
    Vec::from_iter(labels.filter(|label| lineup.is_fair && !has_hunted_own(label)))
}

/// Rows and fingerprints tell hiders apart by name alone.
fn check_hider_names(lineup: &Lineup) -> Result<()> {
    let mut names = HashSet::new();
    match lineup.hiders.iter().find(|h| !names.insert(&h.name)) {
        None => Ok(()),
        Some(twin) => bail!(
            "two different hiders are called `{}`; give one's bot another label",
            excerpt(&twin.name)
        ),
    }
}

/// The refusal to play a costly bot for longer than a default allows, until the user gives `flag`.
pub(crate) fn too_costly(flag: &str) -> Error {
    Error::new(format!(
        "a costly bot would play over {COSTLY_HUNTS} hunts; say how many rounds with {flag}"
    ))
}

fn default_rounds(usual: u64, lineup: &Lineup) -> u64 {
    let rounds = if lineup.profiles().any(|profile| profile.is_slow) {
        usual.min(SLOW_ROUNDS)
    } else if lineup.has_outside() {
        usual.min(OUTSIDE_ROUNDS)
    } else {
        usual
    };
    // Even, so that each bot has the first start as often.
    let of_series = |games| {
        (rounds / u64::from(games))
            .next_multiple_of(2)
            .max(SERIES_ROUNDS)
    };
    lineup.series.map_or(rounds, of_series)
}
