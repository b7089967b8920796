//! Every game that can be played, and the step from a typed name to a game with its bots.

use std::any::Any;

use fogbench_games::{
    Catalogue, Error, Game, GameInfo, Result, Role, Spec, Strategy, StrategyInfo, guard,
};

use super::abilities::AnyGame;
use super::events::Monitor;
use super::listed;
use super::prepare::bots::ConfiguredGame;
use crate::builtin::DEFAULT_GAMES;

/// A [`Catalogue`] of any game.
pub(crate) trait AnyCatalogue: Any + Send + Sync {
    fn game(&self) -> GameInfo;
    fn strategies(&self) -> Vec<StrategyInfo>;
    fn configure(&self, name: &str, spec: &Spec, registry: &Registry) -> Result<Box<dyn AnyGame>>;
}

impl<G: Game> AnyCatalogue for Catalogue<G> {
    fn game(&self) -> GameInfo {
        GameInfo::of::<G>()
    }

    fn strategies(&self) -> Vec<StrategyInfo> {
        self.infos().cloned().collect()
    }

    fn configure(&self, name: &str, spec: &Spec, registry: &Registry) -> Result<Box<dyn AnyGame>> {
        let (options, mut catalogue) = (self.game().options(spec)?, self.clone());
        for other in registry.all().filter(|other| other.game().name != G::NAME) {
            let game = other.game();
            let usual = game.names().find(|name| DEFAULT_GAMES.contains(name));
            let with_home = |info| (info, usual.unwrap_or(game.name));
            let strategies = other.strategies().into_iter();
            catalogue.elsewhere.extend(strategies.map(with_home));
        }
        let (game, spec) = (guard(|| G::from_options(&options))??, options.spec(G::NAME));
        let game = ConfiguredGame::new(game, name, spec, catalogue, registry.monitor.clone());
        Ok(Box::new(game))
    }
}

/// Every game with its strategies, and the monitor that the games which it loads report to.
#[derive(Default)]
pub(crate) struct Registry {
    catalogues: Vec<Box<dyn AnyCatalogue>>,
    pub monitor: Monitor,
}

impl Registry {
    /// The built-in games with all the shipped strategies.
    pub fn built_in() -> Self {
        let mut registry = Self::default();
        registry.add_game(fogbench_bots::battleship::catalogue());
        registry.add_game(fogbench_bots::lap::catalogue());
        registry
    }

    fn add_game<G: Game>(&mut self, mut catalogue: Catalogue<G>) {
        catalogue.add(listed::strategy());
        self.catalogues.push(Box::new(catalogue));
    }

    /// Adds a strategy, and with it its game if that is new.
    pub fn add<G: Game>(&mut self, mut strategy: Strategy<G>) {
        strategy.info.is_added = true;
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
        let game = self.find(&spec)?.configure(name, &spec, self);
        game.map_err(|error| error.within(format_args!("game `{}`", spec.name)))
    }

    /// The canonical spec of a `--game` argument.
    pub fn canonical(&self, typed: &str) -> Result<String> {
        let spec: Spec = typed.parse()?;
        let game = self.find(&spec)?.game();
        Ok(game.options(&spec)?.spec(game.name).to_string())
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &dyn AnyCatalogue> {
        self.catalogues.iter().map(|catalogue| &**catalogue)
    }

    /// Those of every game.
    pub fn seeker_names(&self) -> Vec<&'static str> {
        let strategies = self.all().flat_map(AnyCatalogue::strategies);
        let seekers = strategies.filter(|info| info.role == Role::Seeker);
        seekers.map(|info| info.name).collect()
    }

    /// The latest added wins, so that a game shipped later cannot displace a user's own.
    pub fn find(&self, spec: &Spec) -> Result<&dyn AnyCatalogue> {
        let names = |catalogue: &dyn AnyCatalogue| Vec::from_iter(catalogue.game().names());
        let is_named = |game| names(game).iter().any(|name| spec.is_named(name));
        let found = self.all().rfind(|&game| is_named(game));
        found.ok_or_else(|| Error::unknown("game", &spec.name, self.all().flat_map(names)))
    }
}
