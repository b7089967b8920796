//! A game's list of strategies, and the step from a spec to a prepared seeker or hider.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blunder::Blundering;
use super::boxed::{AnyHider, AnySeeker, Uniform};
use super::declaration::{PRIOR, StrategyInfo, UNIFORM};
use super::panics::guard;
use super::roles::Role;
use crate::rules::spec::Spec;
use crate::{Error, Game, Options, Result, Setting, Strategy, Stream, bail};

/// The seeds of the boards from which a seeker learns a hider start here, far from any run's.
const PRIOR_SEEDS: u64 = 9_000_000_000;
/// The most such boards that a slow or an outside hider is asked for.
const SLOW_PRIOR_BOARDS: usize = 2000;

/// What the runner needs to know of a seeker or a hider, whatever the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The canonical spec. Strategies with the same one share their hunts or boards.
    pub spec: String,
    pub is_slow: bool,
    pub watches_rival: bool,
    /// Whether it draws on chance through `blunder`.
    pub blunders: bool,
    /// Whether it is another program, or else has moves that must be recorded to be replayed.
    pub is_outside: bool,
    /// Whether it wants many hunts at once. That changes no result.
    #[serde(skip)]
    pub is_batched: bool,
    /// Whether it must be asked only for moves that count.
    #[serde(skip)]
    pub is_costly: bool,
    /// How many of its hunts may run at once, if it mostly waits.
    #[serde(skip)]
    pub concurrency: Option<usize>,
    /// Whether a user added it to the shipped ones.
    #[serde(skip)]
    pub is_added: bool,
    /// What a seeker and a hider have in common if they are two roles of one bot.
    #[serde(skip)]
    pub author: String,
    /// What an added one has declared. Its fingerprint stores that.
    #[serde(skip)]
    pub version: Option<String>,
}

impl Profile {
    /// Only the shipped strategies are known to forget each board.
    pub fn may_remember(&self) -> bool {
        self.is_outside || self.is_added
    }
}

/// A strategy made ready for one set of rules. Each worker plays with a copy of `prototype`.
pub struct Prepared<T: ?Sized> {
    pub profile: Profile,
    pub prototype: Arc<T>,
}

impl<T: ?Sized> Clone for Prepared<T> {
    fn clone(&self) -> Self {
        Self {
            profile: self.profile.clone(),
            prototype: Arc::clone(&self.prototype),
        }
    }
}

pub type PreparedSeeker<G> = Prepared<dyn AnySeeker<G>>;
pub type PreparedHider<G> = Prepared<dyn AnyHider<G>>;

/// The options that every built-in bot takes beside its own.
pub fn common_settings() -> [Setting; 2] {
    let blunder = "The chance of a random legal shot at each turn";
    let blunder = Setting::number("blunder", blunder, 0.0..=1.0, 0.0);
    let read_spec = str::parse::<Spec>;
    let hider = Setting::custom("hider", "How it hides", "a hider", UNIFORM, read_spec);
    [blunder, hider]
}

/// The seeker that `analyse` measures others against.
#[derive(Clone, Copy)]
pub struct Reference {
    pub seeker: &'static str,
    /// The boards on which it usually plays each move out.
    pub samples: u64,
    /// The same for a single hunt, whose errors have no others to cancel against.
    pub samples_alone: u64,
}

/// All that is entered for the game `G`: its strategies, and what a run may leave unsaid.
#[derive(Clone)]
pub struct Catalogue<G: Game> {
    pub strategies: Vec<Strategy<G>>,
    /// The seekers that the gate measures hiders and watchers against, and nothing else may enter.
    pub frozen: Vec<Strategy<G>>,
    /// The strongest seeker that answers at once, which advises people and plays against them.
    pub adviser: fn(&G) -> Option<&'static str>,
    pub reference: Option<Reference>,
    /// The hunts that `exploit` can afford for the seeker of this name, if not what the rounds suggest.
    pub search_hunts: fn(&G, &str) -> Option<u64>,
    /// The rounds of a run that asks for no number and has only quick bots. They follow from the
    /// rules alone, never from a clock, so that a command gives the same results on every machine.
    pub default_rounds: fn(&G) -> u64,
    /// The other games' strategies, each with a `--game` that it plays, to explain a wrong name.
    pub elsewhere: Vec<(StrategyInfo, &'static str)>,
}

impl<G: Game> Catalogue<G> {
    /// A list of `uniform` and `strategies`.
    pub fn new(strategies: impl IntoIterator<Item = Strategy<G>>) -> Self {
        let uniform = Strategy {
            hides: Some(Arc::new(|_, _| Ok(Arc::new(Uniform)))),
            ..Strategy::new(UNIFORM, "Every legal board is equally likely", Role::Hider)
        };
        Self {
            strategies: [uniform].into_iter().chain(strategies).collect(),
            frozen: Vec::new(),
            adviser: |_| None,
            reference: None,
            search_hunts: |_, _| None,
            default_rounds: |_| 1000,
            elsewhere: Vec::new(),
        }
    }

    /// Adds a strategy, in place of any with the same name and role.
    pub fn add(&mut self, new: Strategy<G>) {
        let is_replaced = |old: &StrategyInfo| {
            old.is(new.info.role, new.info.name) || new.info.is(old.role, old.name)
        };
        self.strategies.retain(|old| !is_replaced(&old.info));
        self.strategies.push(new);
    }

    /// Prepares the seeker of the bot `spec`, and returns it with the spec of the bot's hider.
    pub fn seeker(&self, game: &G, spec: &Spec) -> Result<(PreparedSeeker<G>, Spec)> {
        self.seeker_for(game, spec, None)
    }

    /// The same, where the seeker is to expect the `known` hider in place of its own `prior`.
    pub fn seeker_for(
        &self,
        game: &G,
        spec: &Spec,
        known: Option<&PreparedHider<G>>,
    ) -> Result<(PreparedSeeker<G>, Spec)> {
        let Some(Strategy {
            info,
            seeks: Some(prepare),
            expecting,
            ..
        }) = self.find(Role::Seeker, &spec.name)
        else {
            return Err(self.unknown("bot", Role::Seeker, &spec.name));
        };
        let settings = [&info.settings[..], &common_settings()].concat();
        let mut options = Options::resolve(&settings, &spec.pairs)?;
        let expected = match (known, expecting) {
            (Some(_), None) => bail!("it has no option `{PRIOR}`, so it cannot expect a hider"),
            (None, Some(_)) => Some(self.hider(game, &options.get(PRIOR)?)?),
            (known, _) => known.cloned(),
        };
        let expected = expected.filter(|hider| hider.profile.spec != UNIFORM);
        let mut prototype = match expected.zip(expecting.as_ref()) {
            Some((hider, (boards, prepare))) => {
                options.respell(PRIOR, &hider.profile.spec);
                let sample = sample(game, &hider, *boards)?;
                guard(|| prepare(game, &options, &sample))??
            }
            None => guard(|| prepare(game, &options))??,
        };
        let blunder: f64 = options.get("blunder")?;
        if blunder > 0.0 {
            prototype = Arc::new(Blundering::new(&*prototype, blunder));
        }
        let mut canonical = options.spec(&spec.name);
        canonical.take("hider");
        let mut own = canonical.clone();
        own.take("blunder");
        let profile = Profile {
            blunders: blunder > 0.0,
            is_batched: info.is_batched && blunder == 0.0,
            author: own.to_string(),
            ..profile(info, &canonical)
        };
        let hides_itself = info.learns && spec.pairs.iter().all(|(key, _)| key != "hider");
        let hider = if hides_itself {
            own
        } else {
            options.get("hider")?
        };
        Ok((Prepared { profile, prototype }, hider))
    }

    /// Prepares the hider `spec`.
    pub fn hider(&self, game: &G, spec: &Spec) -> Result<PreparedHider<G>> {
        let Some(Strategy {
            info,
            hides: Some(prepare),
            ..
        }) = self.find(Role::Hider, &spec.name)
        else {
            return Err(self.unknown("hider", Role::Hider, &spec.name));
        };
        let options = Options::resolve(&info.settings, &spec.pairs)?;
        Ok(Prepared {
            profile: profile(info, &options.spec(&spec.name)),
            prototype: guard(|| prepare(game, &options))??,
        })
    }

    /// The first seeker that can expect a hider.
    pub fn expecting(&self) -> Option<&'static str> {
        let able = self.strategies.iter().find(|it| it.expecting.is_some());
        able.map(|strategy| strategy.info.name)
    }

    pub fn infos(&self) -> impl Iterator<Item = &StrategyInfo> {
        self.strategies.iter().map(|strategy| &strategy.info)
    }

    fn find(&self, role: Role, name: &str) -> Option<&Strategy<G>> {
        self.strategies.iter().find(|s| s.info.is(role, name))
    }

    /// Another game may have the name, so a default game is left out rather than refused.
    fn unknown(&self, noun: &str, role: Role, name: &str) -> Error {
        let alike = self.infos().filter(|info| info.role == role);
        let unknown = Error::unknown(noun, name, alike.map(|info| info.name));
        let home = self.elsewhere.iter().find(|(info, _)| info.is(role, name));
        Error::unsupported(match home {
            Some((_, game)) => format!("{unknown}. Another game has it: try --game {game}"),
            None => unknown.to_string(),
        })
    }
}

fn sample<G: Game>(game: &G, hider: &PreparedHider<G>, wanted: usize) -> Result<Vec<G::Board>> {
    let mut count = wanted;
    if hider.profile.is_costly {
        bail!("the hider is costly, and knowing it would take thousands of its boards");
    } else if hider.profile.is_slow || hider.profile.is_outside {
        count = count.min(SLOW_PRIOR_BOARDS);
    }
    let mut copy = hider.prototype.copy();
    let draw = |seed| guard(|| copy.legal_board(game, &mut Stream::new(seed)))?;
    let boards: Result<_> = (PRIOR_SEEDS..).take(count).map(draw).collect();
    boards.map_err(|error| error.broke("the hider that it expects failed"))
}

fn profile(info: &StrategyInfo, canonical: &Spec) -> Profile {
    Profile {
        spec: canonical.to_string(),
        author: canonical.to_string(),
        is_slow: info.is_slow,
        watches_rival: info.watches_rival,
        is_outside: info.is_recorded,
        is_batched: info.is_batched,
        is_added: info.is_added,
        version: info.version.clone(),
        ..Profile::default()
    }
}
