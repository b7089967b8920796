//! The games that the command line knows, and the step from a typed name to typed code.

use std::any::Any;
use std::collections::BTreeSet;

use super::args::{DEFAULT_GAMES, RunArgs};
use super::gate::Arena;
use super::setup::{Contest, Request};
use super::{Exit, advise, boards, bots, check, count, play, replay, serve, setup};
use crate::error::{Error, Result};
use crate::game::catalogue::{Catalogue, Foreigner};
use crate::game::panics::guard;
use crate::game::rules::{names_of, options_of};
use crate::game::spec::Spec;
use crate::game::{Game, Strategy};
use crate::outside::{Logs, Respond};
use crate::store::entrant::Entrant;
use crate::store::lookup::StoredRound;
use crate::store::plan::GamePlan;
use crate::store::tallies::GameTallies;

/// One set of rules with the strategies that can play it.
#[derive(Clone)]
pub(super) struct Loaded<G: Game> {
    pub game: G,
    /// As typed.
    pub name: String,
    /// Canonical.
    pub spec: String,
    pub catalogue: Catalogue<G>,
    /// The rounds of a run that asks for no number and has only quick bots.
    pub usual_rounds: u64,
    /// Those of the outside bots that have been started for this game.
    pub logs: Logs,
}

/// A [`Loaded`] game of any type. Each command that needs the types enters generic code here.
pub(super) trait AnyGame {
    fn contest(&self, request: &Request) -> Result<Contest>;
    fn boards(&self, args: &boards::Args) -> Result<Exit>;
    fn count(&self) -> Result<u128>;
    fn replay(
        &self,
        args: &replay::Args,
        round: StoredRound,
        results: &GameTallies,
    ) -> Result<Exit>;
    fn play(&self, args: &play::Args) -> Result<Exit>;
    fn advise(&self, args: &advise::Args) -> Result<Exit>;
    fn check(&self, entrant: &Entrant, seed: u64) -> Result<check::Grade>;
    fn server(&self, entrant: &Entrant) -> Result<Box<dyn Respond>>;
    fn arena(&self) -> Arena;
    fn walk(&self, args: &RunArgs, request: &Request) -> Result<(GamePlan, GameTallies)>;
}

impl<G: Game> AnyGame for Loaded<G> {
    fn contest(&self, request: &Request) -> Result<Contest> {
        setup::contest(self, request)
    }

    fn boards(&self, args: &boards::Args) -> Result<Exit> {
        boards::run(self, args)
    }

    fn arena(&self) -> Arena {
        Arena::new(self)
    }

    fn count(&self) -> Result<u128> {
        count::legal_boards(self)
    }

    fn replay(
        &self,
        args: &replay::Args,
        round: StoredRound,
        results: &GameTallies,
    ) -> Result<Exit> {
        replay::show(self, args, round, results)
    }

    fn play(&self, args: &play::Args) -> Result<Exit> {
        play::run(self, args)
    }

    fn advise(&self, args: &advise::Args) -> Result<Exit> {
        advise::run(self, args)
    }

    fn check(&self, entrant: &Entrant, seed: u64) -> Result<check::Grade> {
        check::bot(self, entrant, seed)
    }

    fn server(&self, entrant: &Entrant) -> Result<Box<dyn Respond>> {
        serve::server(self, entrant)
    }

    fn walk(&self, args: &RunArgs, request: &Request) -> Result<(GamePlan, GameTallies)> {
        super::exact::walk(self, args, request)
    }
}

/// A game before its options are chosen.
struct Family<G: Game> {
    catalogue: Catalogue<G>,
    usual_rounds: fn(&G) -> u64,
}

trait AnyFamily: Any {
    fn names(&self) -> Vec<&'static str>;
    fn load(&self, typed: &str, spec: &Spec, roster: &Roster) -> Result<Box<dyn AnyGame>>;
    /// Its strategies, as the other games know them.
    fn foreigners(&self) -> Vec<Foreigner>;
    fn canonical(&self, spec: &Spec) -> Result<String>;
    fn listing(&self) -> String;
    fn option_keys(&self) -> Vec<&'static str>;
    fn seeker_names(&self) -> Vec<&'static str>;
}

impl<G: Game> AnyFamily for Family<G> {
    fn names(&self) -> Vec<&'static str> {
        names_of::<G>()
    }

    fn load(&self, typed: &str, spec: &Spec, roster: &Roster) -> Result<Box<dyn AnyGame>> {
        let options = options_of::<G>(spec)?;
        let game = guard(|| G::from_options(&options))??;
        let mut catalogue = self.catalogue.clone();
        let others = roster.families.iter().filter(|f| f.names() != self.names());
        catalogue.foreigners = others.flat_map(|family| family.foreigners()).collect();
        Ok(Box::new(Loaded {
            name: typed.to_owned(),
            spec: options.spec(G::NAME).to_string(),
            catalogue,
            usual_rounds: (self.usual_rounds)(&game),
            game,
            logs: Logs::default(),
        }))
    }

    fn foreigners(&self) -> Vec<Foreigner> {
        let usual = self.names().into_iter().find(|n| DEFAULT_GAMES.contains(n));
        let foreigner = |strategy: &Strategy<G>| Foreigner {
            name: strategy.name,
            is_seeker: strategy.is_seeker(),
            game: usual.unwrap_or(G::NAME),
        };
        self.catalogue.strategies.iter().map(foreigner).collect()
    }

    fn canonical(&self, spec: &Spec) -> Result<String> {
        Ok(options_of::<G>(spec)?.spec(G::NAME).to_string())
    }

    fn listing(&self) -> String {
        bots::listing(&self.catalogue)
    }

    fn option_keys(&self) -> Vec<&'static str> {
        G::settings().iter().map(|setting| setting.key).collect()
    }

    fn seeker_names(&self) -> Vec<&'static str> {
        let seekers = self.catalogue.strategies.iter().filter(|s| s.is_seeker());
        seekers.map(|strategy| strategy.name).collect()
    }
}

/// Every game with its strategies.
#[derive(Default)]
pub(super) struct Roster {
    families: Vec<Box<dyn AnyFamily>>,
}

impl Roster {
    pub fn add_game<G: Game>(&mut self, usual_rounds: fn(&G) -> u64, strategies: Vec<Strategy<G>>) {
        self.families.push(Box::new(Family {
            catalogue: Catalogue::new(strategies),
            usual_rounds,
        }));
    }

    pub fn add_strategy<G: Game>(&mut self, new: Strategy<G>) {
        let mut families = self.families.iter_mut();
        match families.find_map(|family| (&mut **family as &mut dyn Any).downcast_mut()) {
            None => self.add_game(super::usual_rounds::added_game, vec![new]),
            Some(Family { catalogue, .. }) => {
                catalogue.strategies.retain(|old| {
                    !old.name.eq_ignore_ascii_case(new.name) || old.is_seeker() != new.is_seeker()
                });
                catalogue.strategies.push(new);
            }
        }
    }

    /// The game that a `--game` argument names.
    pub fn load(&self, typed: &str) -> Result<Box<dyn AnyGame>> {
        self.load_as(typed, typed)
    }

    /// The game `spec`, to be called `name` in the output.
    pub fn load_as(&self, name: &str, spec: &str) -> Result<Box<dyn AnyGame>> {
        let spec: Spec = spec.parse()?;
        let loaded = self.family(&spec.name)?.load(name.trim(), &spec, self);
        loaded.map_err(|error| error.within(format_args!("game `{}`", spec.name)))
    }

    /// The canonical spec of a `--game` argument.
    pub fn canonical(&self, typed: &str) -> Result<String> {
        let spec: Spec = typed.parse()?;
        self.family(&spec.name)?.canonical(&spec)
    }

    /// What `fogbench bots` prints for each of `games`, or for all if none is named.
    pub fn listings(&self, games: &[String]) -> Result<Vec<String>> {
        if games.is_empty() {
            return Ok(self.families.iter().map(|f| f.listing()).collect());
        }
        let listing = |typed: &String| Ok(self.family(&typed.parse::<Spec>()?.name)?.listing());
        games.iter().map(listing).collect()
    }

    /// The keys of the options of the game called `name`.
    pub fn option_keys(&self, name: &str) -> Result<Vec<&'static str>> {
        Ok(self.family(name)?.option_keys())
    }

    /// The names of the seekers of all the games.
    pub fn seeker_names(&self) -> BTreeSet<&'static str> {
        self.families
            .iter()
            .flat_map(|f| f.seeker_names())
            .collect()
    }

    /// The latest added wins, so that a game shipped later cannot displace a user's own.
    fn family(&self, name: &str) -> Result<&dyn AnyFamily> {
        let mut families = self.families.iter().map(|family| &**family);
        let names = families.clone().flat_map(AnyFamily::names);
        let found = families.rfind(|family| family.names().contains(&name));
        found.ok_or_else(|| Error::unknown("game", name, names))
    }
}
