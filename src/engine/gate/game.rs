//! One game as the gate needs it: with the frozen seekers, to stand on the other side.

use crate::builtin::frozen;
use crate::engine::prepare::field::PreparedGame;
use crate::engine::registry::{AnyGame, Registry};
use crate::engine::request::{GameRequest, Request, TimeLimits};
use crate::error::{Error, Result};
use crate::game::catalogue::UNIFORM;
use crate::game::roles::Role;
use crate::game::spec::Spec;
use crate::game::strategy::StrategyInfo;
use crate::store::baseline::{MeasuredAs, MeasuredBot};
use crate::store::entrant::Entrant;
use crate::store::plan::RunKind;

pub(super) struct GateGame(pub Box<dyn AnyGame>);

impl GateGame {
    pub fn load(name: &str, registry: &Registry) -> Result<Self> {
        let mut game = registry.load(name)?;
        game.admit_frozen();
        Ok(Self(game))
    }

    /// The strategies that can become weaker. `uniform` is the rules' own draw, and cannot.
    pub fn measurable(&self) -> impl Iterator<Item = &StrategyInfo> {
        let strategies = self.0.strategies().into_iter();
        strategies.filter(|info| ![UNIFORM, frozen::SEEKER, frozen::RIVAL].contains(&info.name))
    }

    /// Who stands on the other side of a new row: a frozen seeker if the game has one, or else
    /// its first quick one.
    pub fn opponent(&self, role: MeasuredAs) -> Result<&'static str> {
        let wanted = match role {
            MeasuredAs::Seeker => return Ok(UNIFORM),
            MeasuredAs::Hider => &[frozen::SEEKER][..],
            MeasuredAs::Watcher => &[frozen::RIVAL, frozen::SEEKER],
        };
        let seekers = self.with_role(Role::Seeker);
        let named = |name: &&str| seekers.iter().find(|info| info.name == *name);
        let quick = || {
            seekers
                .iter()
                .find(|info| !info.is_slow && !info.watches_rival)
        };
        let found = wanted.iter().find_map(named).or_else(quick);
        found.map(|info| info.name).ok_or_else(|| {
            let (role, frozen) = (role.word(), frozen::SEEKER);
            Error::new(format!(
                "this game has no seeker to measure a {role} against; add one called `{frozen}`"
            ))
        })
    }

    /// Checks that a built-in bot still exists, without the cost of preparing it.
    pub fn check_listed(&self, MeasuredBot { bot, role, .. }: &MeasuredBot) -> Result<()> {
        if bot.outside.is_some() {
            return Ok(());
        }
        let (spec, alike) = (bot.spec.parse::<Spec>()?, self.with_role(role.role()));
        if alike.iter().any(|info| info.is(role.role(), &spec.name)) {
            return Ok(());
        }
        Err(Error::unknown(
            role.word(),
            &spec.name,
            alike.iter().map(|info| info.name),
        ))
    }

    /// Prepares both sides of `subject`. A watcher is the first bot of the lineup.
    pub fn prepare(&self, subject: &MeasuredBot, limits: TimeLimits) -> Result<PreparedGame> {
        let sides = [subject.bot.clone(), Entrant::unlabelled(&subject.against)];
        let [bot, other] = sides.map(|side| limits.imposed_on(side));
        match subject.role {
            MeasuredAs::Seeker => self.field(RunKind::Solo, vec![bot], vec![other]),
            MeasuredAs::Hider => self.field(RunKind::Solo, vec![other], vec![bot]),
            MeasuredAs::Watcher => self.field(RunKind::Tourney, vec![bot, other], Vec::new()),
        }
    }

    pub fn field(
        &self,
        kind: RunKind,
        bots: Vec<Entrant>,
        hiders: Vec<Entrant>,
    ) -> Result<PreparedGame> {
        self.0.field(&Request {
            kind,
            every_game: GameRequest {
                bots,
                hiders,
                ..GameRequest::default()
            },
            ..Request::default()
        })
    }

    fn with_role(&self, role: Role) -> Vec<&StrategyInfo> {
        let strategies = self.0.strategies().into_iter();
        strategies.filter(|info| info.role == role).collect()
    }
}
