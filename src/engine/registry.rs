//! Every game that can be played, and the step from a typed name to code that knows its types.

use std::any::Any;

use super::adviser::{Adviser, AnyAdviser};
use super::events::Monitor;
use super::prepare::bots::ConfiguredGame;
use super::prepare::field::{self, PreparedGame};
use super::replay::story::{self, Episode, Form};
use super::request::Request;
use super::text_match::{self, AnyMatch, Seating};
use crate::builtin::{self, AddGame, DEFAULT_GAMES};
use crate::error::{Error, Result};
use crate::game::catalogue::Catalogue;
use crate::game::instance::HiderInstance;
use crate::game::panics::guard;
use crate::game::rules::options_of;
use crate::game::spec::Spec;
use crate::game::strategy::StrategyInfo;
use crate::game::{Game, Setting, Strategy};
use crate::outside::{AnyServer, Codec, Logs, Server};
use crate::run::any_field::TextHider;
use crate::store::entrant::Entrant;

/// What a [`ConfiguredGame`] of any type is able to do. Commands are built from these.
pub(crate) trait AnyGame {
    fn strategies(&self) -> Vec<&StrategyInfo>;
    /// No hunt can take more.
    fn most_shots(&self) -> usize;
    /// Lets the frozen seekers be entered.
    fn admit_frozen(&mut self);
    /// Has its outside bots' messages remembered, in the logs that it returns.
    fn trace(&mut self) -> Logs;
    /// The number of legal boards.
    fn count(&self) -> Result<u128>;
    /// Bots and hiders, ready for rounds or single hunts.
    fn field(&self, request: &Request) -> Result<PreparedGame>;
    /// A hider alone.
    fn hider(&self, entrant: &Entrant) -> Result<TextHider<'_>>;
    /// A bot that answers the protocol.
    fn server(&self, entrant: &Entrant) -> Result<Box<dyn AnyServer>>;
    /// A hunt whose answers are given as text, with a bot's advice; by default the adviser's.
    fn adviser(&self, bot: Option<&Entrant>, seed: u64) -> Result<Box<dyn AnyAdviser>>;
    /// A match between a bot and moves that are given as text.
    fn text_match(&self, seating: &Seating<'_>) -> Result<Box<dyn AnyMatch + '_>>;
    /// A picture of something that a stored run played.
    fn show(&self, episode: &Episode<'_>, form: Form) -> Result<String>;
}

impl<G: Game> AnyGame for ConfiguredGame<G> {
    fn strategies(&self) -> Vec<&StrategyInfo> {
        self.catalogue.infos().collect()
    }

    fn most_shots(&self) -> usize {
        self.game.shots().len()
    }

    fn admit_frozen(&mut self) {
        let catalogue = &mut self.catalogue;
        catalogue.strategies.append(&mut catalogue.frozen);
    }

    fn trace(&mut self) -> Logs {
        self.logs = Logs::traced();
        self.logs.clone()
    }

    fn count(&self) -> Result<u128> {
        let counting = self.game.extras().counting;
        let counting = counting.ok_or_else(|| Error::new("this game cannot count its boards"))?;
        counting.count()
    }

    fn field(&self, request: &Request) -> Result<PreparedGame> {
        field::prepare(self, request)
    }

    fn hider(&self, entrant: &Entrant) -> Result<TextHider<'_>> {
        let mut hider = HiderInstance::new(&ConfiguredGame::hider(self, entrant)?.1);
        Ok(Box::new(move |seed| {
            Ok(hider.hide(&self.game, seed)?.to_string())
        }))
    }

    fn server(&self, entrant: &Entrant) -> Result<Box<dyn AnyServer>> {
        let (bot, codec) = (self.bot(entrant)?, Codec::new(&self.game, &self.spec));
        let server = Server::new(&entrant.label, codec, &bot.seeker, &bot.hider);
        Ok(Box::new(server))
    }

    fn adviser(&self, bot: Option<&Entrant>, seed: u64) -> Result<Box<dyn AnyAdviser>> {
        Ok(Box::new(Adviser::new(self, bot, seed)?))
    }

    fn text_match(&self, seating: &Seating<'_>) -> Result<Box<dyn AnyMatch + '_>> {
        text_match::start(self, seating)
    }

    fn show(&self, episode: &Episode<'_>, form: Form) -> Result<String> {
        story::show(self, episode, form)
    }
}

/// What a game declares of itself and of its strategies, whatever its type.
pub(crate) struct GameInfo {
    pub name: &'static str,
    pub summary: &'static str,
    pub presets: Vec<(&'static str, &'static str)>,
    pub settings: Vec<Setting>,
    pub strategies: Vec<StrategyInfo>,
}

impl GameInfo {
    /// Every name that `--game` takes for it.
    fn names(&self) -> impl Iterator<Item = &'static str> {
        let presets = self.presets.iter().map(|preset| preset.0);
        presets.chain([self.name])
    }
}

/// A [`Catalogue`] of any game.
trait AnyCatalogue: Any + Send + Sync {
    fn info(&self) -> GameInfo;
    fn canonical(&self, spec: &Spec) -> Result<Spec>;
    fn configure(&self, name: &str, spec: &Spec, registry: &Registry) -> Result<Box<dyn AnyGame>>;
}

impl<G: Game> AnyCatalogue for Catalogue<G> {
    fn info(&self) -> GameInfo {
        GameInfo {
            name: G::NAME,
            summary: G::SUMMARY,
            presets: G::presets(),
            settings: G::settings(),
            strategies: self.infos().cloned().collect(),
        }
    }

    fn canonical(&self, spec: &Spec) -> Result<Spec> {
        Ok(options_of::<G>(spec)?.spec(G::NAME))
    }

    fn configure(&self, name: &str, spec: &Spec, registry: &Registry) -> Result<Box<dyn AnyGame>> {
        let options = options_of::<G>(spec)?;
        Ok(Box::new(ConfiguredGame {
            game: guard(|| G::from_options(&options))??,
            name: name.trim().to_owned(),
            spec: options.spec(G::NAME),
            catalogue: Catalogue {
                elsewhere: registry.strategies_outside(G::NAME),
                ..self.clone()
            },
            logs: Logs::default(),
            monitor: registry.monitor.clone(),
        }))
    }
}

/// Every game with its strategies, and the monitor that the games which it loads report to.
pub(crate) struct Registry {
    catalogues: Vec<Box<dyn AnyCatalogue>>,
    pub monitor: Monitor,
}

impl AddGame for Registry {
    fn add_game<G: Game>(&mut self, catalogue: Catalogue<G>) {
        self.catalogues.push(Box::new(catalogue));
    }
}

impl Registry {
    /// The built-in games with all the shipped strategies.
    pub fn new() -> Self {
        let (catalogues, monitor) = Default::default();
        let mut registry = Self {
            catalogues,
            monitor,
        };
        builtin::add_games(&mut registry);
        registry
    }

    /// Adds a strategy, and with it its game if that is new.
    pub fn add<G: Game>(&mut self, strategy: Strategy<G>) {
        // A constant, so that the engine is not even compiled again for a built-in game.
        if const { !G::IS_BUILT_IN } && self.catalogue::<G>().is_none() {
            self.add_game(Catalogue::<G>::new([]));
        }
        if let Some(catalogue) = self.catalogue() {
            catalogue.add(strategy);
        }
    }

    pub fn catalogue<G: Game>(&mut self) -> Option<&mut Catalogue<G>> {
        let mut catalogues = self.catalogues.iter_mut();
        catalogues.find_map(|catalogue| (&mut **catalogue as &mut dyn Any).downcast_mut())
    }

    /// The game that a `--game` argument names.
    pub fn load(&self, typed: &str) -> Result<Box<dyn AnyGame>> {
        self.load_as(typed, typed)
    }

    /// The game `spec`, to be called `name` in the output.
    pub fn load_as(&self, name: &str, spec: &str) -> Result<Box<dyn AnyGame>> {
        let spec: Spec = spec.parse()?;
        let game = self.find(&spec.name)?.configure(name, &spec, self);
        game.map_err(|error| error.within(format_args!("game `{}`", spec.name)))
    }

    /// The canonical spec of a `--game` argument.
    pub fn canonical(&self, typed: &str) -> Result<String> {
        let spec: Spec = typed.parse()?;
        Ok(self.find(&spec.name)?.canonical(&spec)?.to_string())
    }

    /// The game that a `--game` argument names, whatever its options.
    pub fn info(&self, typed: &str) -> Result<GameInfo> {
        Ok(self.find(&typed.parse::<Spec>()?.name)?.info())
    }

    pub fn infos(&self) -> Vec<GameInfo> {
        self.catalogues.iter().map(|game| game.info()).collect()
    }

    /// The strategies of all games but `game`, each with the usual name of its own.
    fn strategies_outside(&self, game: &str) -> Vec<(StrategyInfo, &'static str)> {
        let others = self.infos().into_iter().filter(|other| other.name != game);
        let strategies = others.flat_map(|other| {
            let usual = other.names().find(|name| DEFAULT_GAMES.contains(name));
            let name = usual.unwrap_or(other.name);
            other.strategies.into_iter().map(move |info| (info, name))
        });
        strategies.collect()
    }

    /// The latest added wins, so that a game shipped later cannot displace a user's own.
    fn find(&self, name: &str) -> Result<&dyn AnyCatalogue> {
        let infos = self.infos();
        let is_named = |info: &GameInfo| info.names().any(|known| known == name);
        match infos.iter().rposition(is_named) {
            Some(at) => Ok(&*self.catalogues[at]),
            None => Err(Error::unknown(
                "game",
                name,
                infos.iter().flat_map(GameInfo::names),
            )),
        }
    }
}
