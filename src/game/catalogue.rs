//! A game's list of strategies, and the step from a spec to a prepared seeker or hider.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::blunder::Blundering;
use super::panics::guard;
use super::player::{AnyHider, AnySeeker, Uniform};
use super::spec::Spec;
use super::strategy::Role;
use super::{Game, Options, Setting, Strategy};
use crate::error::{Error, Result};

/// The name of the hider that every game has.
pub(crate) const UNIFORM: &str = "uniform";

/// What the runner needs to know of a seeker or a hider, whatever the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// The canonical spec. Strategies with the same one share their hunts or boards.
    pub spec: String,
    pub is_slow: bool,
    pub watches_rival: bool,
    /// Whether it draws on chance through `blunder`.
    pub blunders: bool,
    /// Whether it is another program, whose moves must be recorded to be replayed.
    pub is_outside: bool,
}

/// A strategy made ready for one set of rules. Each worker plays with a copy of `prototype`.
pub(crate) struct Prepared<T: ?Sized> {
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

pub(crate) type PreparedSeeker<G> = Prepared<dyn AnySeeker<G>>;
pub(crate) type PreparedHider<G> = Prepared<dyn AnyHider<G>>;

/// A strategy of another game, to which an unknown name may belong.
#[derive(Clone)]
pub(crate) struct Foreigner {
    pub name: &'static str,
    pub is_seeker: bool,
    /// A `--game` that it plays.
    pub game: &'static str,
}

/// The options that every built-in bot takes beside its own.
pub(crate) fn common_settings() -> [Setting; 2] {
    let blunder = "The chance of a random legal shot at each turn";
    [
        Setting::number("blunder", blunder, 0.0..=1.0, 0.0),
        Setting::custom(
            "hider",
            "How it hides",
            "a hider",
            UNIFORM,
            str::parse::<Spec>,
        ),
    ]
}

/// The strategies that can play `G`.
#[derive(Clone)]
pub(crate) struct Catalogue<G: Game> {
    pub strategies: Vec<Strategy<G>>,
    pub foreigners: Vec<Foreigner>,
}

impl<G: Game> Catalogue<G> {
    /// A list of `uniform` and `strategies`.
    pub fn new(strategies: impl IntoIterator<Item = Strategy<G>>) -> Self {
        let uniform = Strategy {
            name: UNIFORM,
            summary: "Every legal board is equally likely",
            settings: Vec::new(),
            is_slow: false,
            is_watcher: false,
            role: Role::Hider(Arc::new(|_, _| Ok(Arc::new(Uniform)))),
        };
        Self {
            strategies: [uniform].into_iter().chain(strategies).collect(),
            foreigners: Vec::new(),
        }
    }

    /// Prepares the seeker of the bot `spec`, and returns it with the spec of the bot's hider.
    pub fn seeker(&self, game: &G, spec: &Spec) -> Result<(PreparedSeeker<G>, Spec)> {
        let (strategy, prepare) = self.find("bot", &spec.name, |role| match role {
            Role::Seeker(prepare) => Some(prepare),
            Role::Hider(_) => None,
        })?;
        let settings = [&strategy.settings[..], &common_settings()].concat();
        let options = Options::resolve(&settings, &spec.pairs)?;
        let mut prototype = guard(|| prepare(game, &options))??;
        let blunder: f64 = options.get("blunder")?;
        if blunder > 0.0 {
            prototype = Arc::new(Blundering::new(&*prototype, blunder));
        }
        let mut canonical = options.spec(&spec.name);
        canonical.take("hider");
        let profile = Profile {
            blunders: blunder > 0.0,
            ..profile(strategy, &canonical)
        };
        Ok((Prepared { profile, prototype }, options.get("hider")?))
    }

    /// Prepares the hider `spec`.
    pub fn hider(&self, game: &G, spec: &Spec) -> Result<PreparedHider<G>> {
        let (strategy, prepare) = self.find("hider", &spec.name, |role| match role {
            Role::Hider(prepare) => Some(prepare),
            Role::Seeker(_) => None,
        })?;
        let options = Options::resolve(&strategy.settings, &spec.pairs)?;
        Ok(Prepared {
            profile: profile(strategy, &options.spec(&spec.name)),
            prototype: guard(|| prepare(game, &options))??,
        })
    }

    /// The strategy called `name` among those whose role `select` accepts.
    fn find<'a, T>(
        &'a self,
        noun: &str,
        name: &str,
        select: impl Fn(&'a Role<G>) -> Option<T>,
    ) -> Result<(&'a Strategy<G>, T)> {
        let candidates = || {
            let strategies = self.strategies.iter();
            strategies.filter_map(|strategy| Some((strategy, select(&strategy.role)?)))
        };
        candidates()
            .find(|(strategy, _)| strategy.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let names = candidates().map(|(strategy, _)| strategy.name);
                let unknown = Error::unknown(noun, name, names);
                // Another game may have it, so a default game is left out rather than refused.
                Error::unsupported(match self.home_of(name, noun != "hider") {
                    Some(game) => format!("{unknown}. Another game has it: try --game {game}"),
                    None => unknown.to_string(),
                })
            })
    }

    /// Another game with a seeker, or else a hider, called `name`.
    fn home_of(&self, name: &str, is_seeker: bool) -> Option<&'static str> {
        let mut alike = self.foreigners.iter().filter(|f| f.is_seeker == is_seeker);
        let found = alike.find(|foreigner| foreigner.name.eq_ignore_ascii_case(name));
        found.map(|foreigner| foreigner.game)
    }
}

fn profile<G: Game>(strategy: &Strategy<G>, canonical: &Spec) -> Profile {
    Profile {
        spec: canonical.to_string(),
        is_slow: strategy.is_slow,
        watches_rival: strategy.is_watcher,
        ..Profile::default()
    }
}
