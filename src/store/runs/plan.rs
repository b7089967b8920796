//! run.toml: every setting that affects a run's results.

use std::path::Path;

use fogbench_games::{Error, Game, Result, Role, bail, check_format, excerpt};
use serde::{Deserialize, Serialize};
use toml::Value;

use super::layout::PLAN_FILE;
use crate::limits;
use crate::run::{Absent, Lineup};
use crate::store::bots::entrant::Entrant;
use crate::store::bots::fingerprint::Fingerprint;
use crate::store::files::{disk, text_file};

/// The command that a run was made by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunKind {
    #[default]
    Tourney,
    Solo,
}

impl RunKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Tourney => "tourney",
            Self::Solo => "solo",
        }
    }
}

/// Readers ignore keys that they do not know, so a later release can add some.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub format: u32,
    /// The fogbench that began the run.
    pub version: String,
    /// The commit that it was built from, where that is known. It is for the reader alone.
    pub commit: Option<String>,
    pub command: RunKind,
    pub seed: u64,
    /// The games of each series, if it is a tourney of series.
    pub series: Option<u32>,
    #[serde(default)]
    pub summary_only: bool,
    #[serde(default)]
    pub each_hunt: bool,
    /// Whether every legal board was hunted, one a round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fair: bool,
    /// Whether its bots came from a folder of entries.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub contest: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allow_costly: bool,
    /// In each game, the first of these bots that plays has an Elo of 0.
    #[serde(rename = "anchor", default, skip_serializing_if = "Vec::is_empty")]
    pub anchors: Vec<String>,
    #[serde(rename = "game")]
    pub games: Vec<GamePlan>,
}

impl Plan {
    /// Whether it hunts a user's own boards.
    pub fn has_given_boards(&self) -> bool {
        self.games.iter().any(|game| game.boards.is_some())
    }

    /// Whether any of its bots ran in the sandbox.
    pub fn has_sandbox(&self) -> bool {
        self.games.iter().any(GamePlan::has_sandbox)
    }

    /// The plan of the run in `folder`.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_with_source(folder).map(|(plan, _)| plan)
    }

    /// The same, for adding to the run: a setting that this release does not know is refused.
    pub fn read_to_continue(folder: &Path) -> Result<Self> {
        let (plan, source) = Self::read_with_source(folder)?;
        match plan.unknown_key(&source)? {
            None => Ok(plan),
            Some(key) => bail!(
                "{} has the unknown key `{key}`; go on with the fogbench that began the run, {}",
                folder.join(PLAN_FILE).display(),
                excerpt(&plan.version)
            ),
        }
    }

    fn read_with_source(folder: &Path) -> Result<(Self, Value)> {
        let path = folder.join(PLAN_FILE);
        if path.try_exists().is_ok_and(|exists| !exists) {
            let folder = folder.display();
            bail!("{folder} is no run folder: it has no {PLAN_FILE}");
        }
        disk::read(&path, Self::parse)
    }

    pub(in crate::store) fn parse(text: &str) -> Result<(Self, Value)> {
        let damaged = |error: toml::de::Error| {
            let line = text_file::line_at(text, error.span().map_or(0, |span| span.start));
            Error::new(format!("line {line}: {}", excerpt(error.message())))
        };
        let source: toml::Table = toml::from_str(text).map_err(damaged)?;
        // First, because all else may look different in a later format.
        let format = source.get("format").and_then(Value::as_integer);
        check_format(format.ok_or_else(|| Error::new("it has no `format` number"))?)?;
        let plan: Self = toml::from_str(text).map_err(damaged)?;
        let has_rounds = |game: &GamePlan| (1..=limits::ROUNDS).contains(&game.rounds);
        if plan.games.is_empty() || !plan.games.iter().all(has_rounds) {
            bail!("it needs games with 1 to {} `rounds`", limits::ROUNDS);
        }
        if plan
            .series
            .is_some_and(|games| !(1..=limits::SERIES).contains(&games))
        {
            bail!("its `series` needs 1 to {} games", limits::SERIES);
        }
        Ok((plan, source.into()))
    }

    /// A bot that cannot start declares no version, so each that failed its probe without one is
    /// taken to have that in `known`.
    pub fn assume_versions_of(&mut self, known: &Self) {
        for (game, known) in self.games.iter_mut().zip(&known.games) {
            let has_failed = |entrant: &&Entrant| {
                let mut prints = game.fingerprints.iter();
                prints.any(|print| print.name == entrant.label && print.has_failed())
            };
            // By spec, since bots that share a seeker have one fingerprint between them.
            let failed = game.entrants().filter(has_failed);
            let failed = Vec::from_iter(failed.map(|entrant| entrant.spec.clone()));
            for entrant in game.bots.iter_mut().chain(&mut game.hiders) {
                let is_excused = failed.contains(&entrant.spec);
                let version = known.version_of(entrant).filter(|_| is_excused);
                if let (Some(outside), Some(version)) = (&mut entrant.outside, version) {
                    outside.version.get_or_insert(version.to_owned());
                }
            }
        }
    }

    /// A key of `written` that was lost in reading it as this plan, unless it says nothing.
    pub fn unknown_key(&self, written: &Value) -> Result<Option<String>> {
        Ok(lost_key(written, &self.to_value()?))
    }

    pub(in crate::store) fn to_value(&self) -> Result<Value> {
        Value::try_from(self).map_err(|error| Error::new(error.to_string()))
    }
}

fn lost_key(written: &Value, kept: &Value) -> Option<String> {
    let says_nothing = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Table(table) => table.is_empty(),
        other => *other == Value::Boolean(false),
    };
    match (written, kept) {
        (Value::Table(written), Value::Table(kept)) => {
            written.iter().find_map(|(key, value)| match kept.get(key) {
                Some(kept) => lost_key(value, kept),
                None => (!says_nothing(value)).then(|| excerpt(key)),
            })
        }
        (Value::Array(written), Value::Array(kept)) => {
            let mut pairs = written.iter().zip(kept);
            pairs.find_map(|(written, kept)| lost_key(written, kept))
        }
        _ => None,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GamePlan {
    /// As typed.
    pub name: String,
    /// Canonical.
    pub spec: String,
    pub rounds: u64,
    /// The version of the game's uniform draw.
    pub draw: u32,
    /// The digest of boards.txt, in a solo run on the user's own boards.
    pub boards: Option<String>,
    #[serde(rename = "bot")]
    pub bots: Vec<Entrant>,
    /// The hiders of a solo run.
    #[serde(rename = "hider", default, skip_serializing_if = "Vec::is_empty")]
    pub hiders: Vec<Entrant>,
    #[serde(rename = "fingerprint", default, skip_serializing_if = "Vec::is_empty")]
    pub fingerprints: Vec<Fingerprint>,
    /// Those of the bots that could not start when the run began, or declined the game.
    #[serde(default, skip_serializing_if = "Absent::is_empty")]
    pub absent: Absent,
    /// As in its [`Lineup`](crate::run::Lineup).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_hiders: Vec<String>,
}

impl GamePlan {
    /// The bots of its lineup.
    pub fn present_bots(&self) -> impl Iterator<Item = &Entrant> {
        let is_present = |bot: &&Entrant| !self.absent.contains_key(&bot.label);
        self.bots.iter().filter(is_present)
    }

    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        self.bots.iter().chain(&self.hiders)
    }

    pub fn has_sandbox(&self) -> bool {
        let programs = self.entrants().flat_map(Entrant::programs);
        let mut settings = programs.flat_map(|program| &program.outside);
        settings.any(|settings| settings.limits.sandbox)
    }

    /// The seeker or the hider with the place `at` in this game's `lineup`: the name of its
    /// fingerprint, and the program that it is, if it is one.
    pub fn strategy<'a>(
        &'a self,
        lineup: &'a Lineup,
        role: Role,
        at: usize,
    ) -> (&'a str, Option<&'a Entrant>) {
        let (name, entrant) = match role {
            Role::Seeker => {
                let first = lineup.first_bot_with(at);
                (&lineup.bots[first].label, self.present_bots().nth(first))
            }
            Role::Hider => {
                let owner = lineup
                    .owner_of(at)
                    .and_then(|bot| self.present_bots().nth(bot));
                let program = owner.map(|bot| bot.hider_program.as_deref().unwrap_or(bot));
                let program = program.filter(|_| lineup.hiders[at].profile.is_outside);
                (&lineup.hiders[at].name, self.hiders.get(at).or(program))
            }
        };
        (name, entrant.filter(|entrant| entrant.outside.is_some()))
    }

    pub fn fingerprint(&self, role: Role, name: &str) -> Option<&Fingerprint> {
        let mut prints = self.fingerprints.iter();
        prints.find(|print| print.role == role && print.name == name)
    }

    /// The version that was declared here under the label and the spec of `entrant`.
    pub(in crate::store) fn version_of(&self, entrant: &Entrant) -> Option<&str> {
        self.entrants()
            .find(|own| own.is_same_bot(entrant))?
            .version()
    }

    /// Refuses to draw this game's boards again if `G` no longer draws them as the run did.
    pub fn check_draw<G: Game>(&self) -> Result<()> {
        if self.draw == G::DRAW_VERSION {
            return Ok(());
        }
        bail!(
            "the run drew the boards of {} by version {} of the draw, but this fogbench has \
             version {}; use the fogbench that its {PLAN_FILE} names",
            excerpt(&self.name),
            self.draw,
            G::DRAW_VERSION
        )
    }
}
