//! The declaration that enters a seeker or a hider in a game's list.

use std::fmt;
use std::sync::Arc;

use super::boxed::{AnyHider, AnySeeker};
use super::roles::{Hider, Role, Seeker};
use crate::rules::spec::Spec;
use crate::{Game, Learning, Options, Player, Result, Setting};

type Prepare<G, T> = Arc<dyn Fn(&G, &Options) -> Result<Arc<T>> + Send + Sync>;

type PrepareFor<G> =
    Arc<dyn Fn(&G, &Options, &[<G as Game>::Board]) -> Result<Arc<dyn AnySeeker<G>>> + Send + Sync>;

/// The option that names the hider whom a seeker expects.
pub(crate) const PRIOR: &str = "prior";
/// The name of the hider that every game has.
pub const UNIFORM: &str = "uniform";

/// What a strategy declares of itself, whatever its game.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct StrategyInfo {
    pub name: &'static str,
    pub summary: &'static str,
    pub role: Role,
    pub settings: Vec<Setting>,
    pub is_slow: bool,
    pub watches_rival: bool,
    pub is_recorded: bool,
    pub is_batched: bool,
    /// Whether it is a player, and so a hider as well as a seeker.
    pub learns: bool,
    /// Whether a user added it to the shipped ones.
    pub is_added: bool,
    pub version: Option<String>,
}

impl StrategyInfo {
    pub fn is(&self, role: Role, name: &str) -> bool {
        (self.role == role || self.learns) && self.name.eq_ignore_ascii_case(name)
    }
}

/// A seeker or a hider with its name, summary and options. Help, `fogbench bots` and the checks
/// on a user's input all follow from this one declaration.
#[derive(Clone)]
pub struct Strategy<G: Game> {
    #[doc(hidden)]
    pub info: StrategyInfo,
    pub(super) seeks: Option<Prepare<G, dyn AnySeeker<G>>>,
    pub(super) hides: Option<Prepare<G, dyn AnyHider<G>>>,
    /// The size of the sample that it wants of a hider that it expects, and what it makes of that.
    pub(super) expecting: Option<(usize, PrepareFor<G>)>,
}

impl<G: Game> Strategy<G> {
    /// Declares a seeker under a lower-case `name`. `prepare` runs once for each set of rules and
    /// options, and may refuse the rules with [`Error::unsupported`](crate::Error::unsupported).
    pub fn seeker<S: Seeker<G>>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&G, &Options) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        Self {
            seeks: Some(Arc::new(move |game, options| {
                Ok(Arc::new(prepare(game, options)?))
            })),
            ..Self::new(name, summary, Role::Seeker)
        }
    }

    /// Declares a hider, as [`seeker`](Self::seeker) does a seeker.
    pub fn hider<H: Hider<G>>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&G, &Options) -> Result<H> + Send + Sync + 'static,
    ) -> Self {
        Self {
            hides: Some(Arc::new(move |game, options| {
                Ok(Arc::new(prepare(game, options)?))
            })),
            ..Self::new(name, summary, Role::Hider)
        }
    }

    /// Declares a bot that learns in a series, as [`seeker`](Self::seeker) does a seeker. It is its
    /// own hider unless it is given another, and its name also serves as a hider's.
    pub fn player<P: Player<G>>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&G, &Options) -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        let prepare = Arc::new(prepare);
        let learning = move |game: &G, options: &Options| prepare(game, options).map(Learning::new);
        let mut player = Self::seeker(name, summary, learning.clone());
        (player.hides, player.info.learns) = (Self::hider(name, summary, learning).hides, true);
        player
    }

    pub(super) fn new(name: &'static str, summary: &'static str, role: Role) -> Self {
        let info = StrategyInfo {
            name,
            summary,
            role,
            settings: Vec::new(),
            is_slow: false,
            watches_rival: false,
            is_recorded: false,
            is_batched: false,
            learns: false,
            is_added: false,
            version: None,
        };
        Self {
            info,
            seeks: None,
            hides: None,
            expecting: None,
        }
    }

    /// Adds an option, whose value `prepare` reads with [`Options::get`].
    #[must_use]
    pub fn setting(mut self, setting: Setting) -> Self {
        self.info.settings.push(setting);
        self
    }

    /// Gives a seeker the option `prior=HIDER`. Where that is not `uniform`, this `prepare` makes
    /// the seeker, from a sample of so many `boards` of that hider, or at most 2,000 of a slow or
    /// an outside one. The sample has seeds of its own, so it shows no board of any run.
    #[must_use]
    pub fn expecting<S: Seeker<G>>(
        mut self,
        boards: usize,
        prepare: impl Fn(&G, &Options, &[G::Board]) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        let prepare: PrepareFor<G> =
            Arc::new(move |game, options, sample| Ok(Arc::new(prepare(game, options, sample)?)));
        self.expecting = Some((boards, prepare));
        let summary = "The hider whose boards it expects; it still solves any other";
        self.setting(Setting::custom(PRIOR, summary, "a hider", UNIFORM, read_prior).optional())
    }

    /// Marks the strategy as too slow for default runs: it plays only when it is asked for.
    #[must_use]
    pub fn slow(mut self) -> Self {
        self.info.is_slow = true;
        self
    }

    /// Lets the seeker see [`View::rival`](crate::View::rival). Its hunts are then not shared, so
    /// it costs a hunt for every game.
    #[must_use]
    pub fn watches_rival(mut self) -> Self {
        self.info.watches_rival = true;
        self
    }

    /// Has a run treat the strategy as it does an outside bot: its hunts or boards are written
    /// down, so that any fogbench can replay them without it.
    #[must_use]
    pub fn recorded(mut self) -> Self {
        self.info.is_recorded = true;
        self
    }

    /// Promises that the strategy plays alike for as long as it has this `version`. Without one, a
    /// run is resumed or reused only by the very build that played it.
    #[must_use]
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.info.version = Some(version.into());
        self
    }

    /// Has the seeker play up to 256 whole hunts side by side, through [`Seeker::choose_all`].
    #[must_use]
    pub fn batched(mut self) -> Self {
        self.info.is_batched = true;
        self
    }
}

impl<G: Game> fmt::Debug for Strategy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strategy({})", self.info.name)
    }
}

fn read_prior(text: &str) -> Result<Spec> {
    let cure = "It takes the name of a hider; to judge a program, use `exploit --hider`";
    text.parse::<Spec>()
        .map_err(|error| error.followed_by(cure))
}
