//! What the gate is asked, and one game as it needs it: with the frozen seekers.

use std::path::Path;

use fogbench_bots::{FROZEN, FROZEN_RIVAL};
use fogbench_games::{Error, ErrorKind, LISTED, Result, Role, Spec, StrategyInfo, UNIFORM};

use super::measure::Measurement;
use crate::engine::abilities::AnyGame;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::registry::Registry;
use crate::engine::request::{GameRequest, Request};
use crate::run::Tally;
use crate::store::{Entrant, MeasuredAs, MeasuredBot};

/// A check or an update of one baseline.
pub(crate) struct Gate<'a> {
    pub baseline: &'a Path,
    /// Its games, bots and hiders pick the rows.
    pub request: &'a Request,
    pub with_slow: bool,
    /// Whether an update may write a row that is weaker than it was.
    pub may_lower: bool,
    pub registry: &'a Registry,
}

impl Gate<'_> {
    pub(super) fn game(&self, name: &str) -> Result<GateGame> {
        let mut game = self.registry.load(name)?;
        game.admit_frozen();
        Ok(GateGame(game))
    }

    /// Prepares both sides of `subject`. In games it is the first bot of the lineup.
    pub(super) fn prepare(&self, game: &GateGame, subject: &MeasuredBot) -> Result<Measurement> {
        let (bot, other) = (subject.bot.clone(), Entrant::unlabelled(&subject.against));
        let mut request = match subject.role {
            MeasuredAs::Seeker => Request::between(vec![bot], vec![other]),
            MeasuredAs::Hider => Request::between(vec![other], vec![bot]),
            _ => Request::between(vec![bot, other], Vec::new()),
        };
        request.series = subject.role.series();
        let prepared = self.enter(game, request)?;
        let mut subject = subject.clone();
        subject.is_sandboxed = prepared.plan.has_sandbox();
        Ok(Measurement {
            subject,
            tally: Tally::new(prepared.field.lineup()),
            field: prepared.field,
            seed: 0,
        })
    }

    /// Prepares the bots of `request` under the limits that the gate was given.
    pub(super) fn enter(&self, game: &GateGame, mut request: Request) -> Result<PreparedGame> {
        request.limits = self.request.limits.clone();
        request.default_limits = self.request.default_limits.clone();
        (request.no_sandbox, request.shares_boards) = (self.request.no_sandbox, false);
        request.is_contest = self.request.is_wary();
        game.0.prepare(&request)
    }

    /// What was `done` for one entrant, unless that is a contest's and broke.
    pub(super) fn unless_broken<T>(&self, done: Result<T>) -> Result<Option<T>> {
        match done {
            Err(error) if self.request.is_contest && error.kind() == ErrorKind::BotBroke => {
                let monitor = &self.registry.monitor;
                monitor.warn(format_args!("no row is written, since {error}"));
                Ok(None)
            }
            done => done.map(Some),
        }
    }

    /// Each bot and hider that is asked for, with the games in which: none for all.
    pub(super) fn entrants(&self) -> Vec<(Entrant, Role, Vec<&str>)> {
        let (request, mut entrants) = (self.request, Vec::new());
        let mut add = |game: &GameRequest, names: Vec<_>| {
            for (bot, role) in game.entrants() {
                entrants.push((bot.clone(), role, names.clone()));
            }
        };
        // Only a config can give a game bots of its own.
        if request.config.is_some() && !request.games.is_empty() {
            for name in request.game_names() {
                add(&request.game(name), vec![name]);
            }
        } else {
            add(&request.every_game, request.game_names());
        }
        entrants
    }
}

pub(super) struct GateGame(pub Box<dyn AnyGame>);

impl GateGame {
    /// The strategies that can become weaker. `uniform` is the rules' own draw, and cannot.
    pub fn measurable(&self) -> impl Iterator<Item = &StrategyInfo> {
        let strategies = self.0.strategies().into_iter();
        let unmeasured = [UNIFORM, LISTED, FROZEN, FROZEN_RIVAL];
        strategies.filter(move |info| !unmeasured.contains(&info.name))
    }

    /// Who stands on the other side of a new row: a frozen seeker if the game has one, or else
    /// its first quick one.
    pub fn opponent(&self, role: MeasuredAs) -> Result<&'static str> {
        let wanted = match role {
            MeasuredAs::Seeker => return Ok(UNIFORM),
            MeasuredAs::Hider => &[FROZEN][..],
            _ => &[FROZEN_RIVAL, FROZEN],
        };
        let seekers = self.with_role(Role::Seeker);
        let named = |name: &&str| seekers.iter().find(|info| info.name == *name);
        let quick = || seekers.iter().find(|s| !s.is_slow && !s.watches_rival);
        let found = wanted.iter().find_map(named).or_else(quick);
        found.map(|info| info.name).ok_or_else(|| {
            let (role, frozen) = (role.word(), FROZEN);
            Error::new(format!(
                "this game has no seeker to measure a row `{role}` against; add one called `{frozen}`"
            ))
        })
    }

    /// Checks that a built-in bot still exists, without the cost of preparing it.
    pub fn check_listed(&self, MeasuredBot { bot, role, .. }: &MeasuredBot) -> Result<()> {
        if bot.outside.is_some() {
            return Ok(());
        }
        let (spec, alike) = (bot.spec.parse::<Spec>()?, self.with_role(role.role()));
        if self
            .0
            .strategies()
            .iter()
            .any(|info| info.is(role.role(), &spec.name))
        {
            return Ok(());
        }
        let names = alike.iter().map(|info| info.name);
        Err(Error::unknown(role.role().word(), &spec.name, names))
    }

    fn with_role(&self, role: Role) -> Vec<&StrategyInfo> {
        let strategies = self.0.strategies().into_iter();
        strategies.filter(|info| info.role == role).collect()
    }
}
