//! One game as the gate needs it: with the frozen seekers, and a list of who else can play.

use super::frozen;
use crate::cli::allowance::Allowance;
use crate::cli::games::{AnyGame, Loaded};
use crate::cli::setup::{Contest, Request};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::game::catalogue::UNIFORM;
use crate::game::spec::Spec;
use crate::store::baseline::{MeasuredAs, MeasuredBot};
use crate::store::entrant::Entrant;
use crate::store::plan::RunKind;

/// A strategy of the game's own list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub name: &'static str,
    pub is_seeker: bool,
    pub is_slow: bool,
    is_watcher: bool,
}

pub(in crate::cli) struct Arena {
    game: Box<dyn AnyGame>,
    /// With the frozen seekers last.
    strategies: Vec<Listed>,
    /// No hunt can take more shots.
    pub(super) most_shots: usize,
}

impl Arena {
    pub fn new<G: Game>(loaded: &Loaded<G>) -> Self {
        let mut loaded = loaded.clone();
        frozen::add(&mut loaded.catalogue);
        let strategies = loaded.catalogue.strategies.iter().map(|strategy| Listed {
            name: strategy.name,
            is_seeker: strategy.is_seeker(),
            is_slow: strategy.is_slow,
            is_watcher: strategy.is_watcher,
        });
        Self {
            strategies: strategies.collect(),
            most_shots: loaded.game.shots().len(),
            game: Box::new(loaded),
        }
    }

    /// The strategies that can become weaker. `uniform` is the rules' own draw, and cannot.
    pub(super) fn measurable(&self) -> impl Iterator<Item = Listed> {
        let fixed = [UNIFORM, frozen::SEEKER, frozen::RIVAL];
        let strategies = self.strategies.iter().copied();
        strategies.filter(move |listed| !fixed.contains(&listed.name))
    }

    /// Who stands on the other side of a new row: a frozen seeker if the game has one, or else
    /// its first quick one.
    pub(super) fn opponent(&self, role: MeasuredAs) -> Result<&'static str> {
        let wanted = match role {
            MeasuredAs::Seeker => return Ok(UNIFORM),
            MeasuredAs::Hider => &[frozen::SEEKER][..],
            MeasuredAs::Watcher => &[frozen::RIVAL, frozen::SEEKER],
        };
        let seekers = || self.strategies.iter().filter(|listed| listed.is_seeker);
        let named = |name: &&str| seekers().find(|listed| listed.name == *name);
        let quick = || seekers().find(|listed| !listed.is_slow && !listed.is_watcher);
        let found = wanted.iter().find_map(named).or_else(quick);
        found.map(|listed| listed.name).ok_or_else(|| {
            let (role, frozen) = (role.word(), frozen::SEEKER);
            Error::new(format!(
                "this game has no seeker to measure a {role} against; add one called `{frozen}`"
            ))
        })
    }

    /// Checks that a built-in bot still exists, without the cost of preparing it.
    pub(super) fn check_listed(&self, subject: &MeasuredBot) -> Result<()> {
        if subject.bot.command().is_some() {
            return Ok(());
        }
        let (spec, hides): (Spec, _) =
            (subject.bot.spec.parse()?, subject.role == MeasuredAs::Hider);
        let alike = self.strategies.iter().filter(|l| l.is_seeker != hides);
        let names = alike.map(|listed| listed.name);
        if names
            .clone()
            .any(|name| name.eq_ignore_ascii_case(&spec.name))
        {
            return Ok(());
        }
        Err(Error::unknown(subject.role.word(), &spec.name, names))
    }

    /// Prepares both sides of `subject`. A watcher is the first bot of the lineup.
    pub(super) fn contest(&self, subject: &MeasuredBot, allowance: Allowance) -> Result<Contest> {
        let mut sides = [subject.bot.clone(), Entrant::unlabelled(&subject.against)];
        allowance.impose(&mut sides);
        let [bot, other] = sides;
        let solo = |seeker, hider| Request {
            hiders: vec![hider],
            ..Request::new(RunKind::Solo, vec![seeker], None)
        };
        match subject.role {
            MeasuredAs::Seeker => self.game.contest(&solo(bot, other)),
            MeasuredAs::Hider => self.game.contest(&solo(other, bot)),
            MeasuredAs::Watcher => self.duel([bot, other]),
        }
    }

    pub(super) fn duel(&self, bots: [Entrant; 2]) -> Result<Contest> {
        let request = Request::new(RunKind::Tourney, bots.into(), None);
        self.game.contest(&request)
    }
}
