//! run.toml: every setting that affects a run's results.

use serde::{Deserialize, Serialize};

/// The command that a run was made by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunKind {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub format: u32,
    /// The fogbench that began the run.
    pub version: String,
    pub command: RunKind,
    pub seed: u64,
    #[serde(default)]
    pub summary_only: bool,
    #[serde(default)]
    pub each_hunt: bool,
    #[serde(rename = "game")]
    pub games: Vec<GamePlan>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GamePlan {
    /// As typed.
    pub name: String,
    /// Canonical.
    pub spec: String,
    pub rounds: u64,
    /// The version of the game's uniform draw.
    pub draw: u32,
    #[serde(rename = "bot")]
    pub bots: Vec<Entrant>,
    /// The hiders of a solo run.
    #[serde(rename = "hider", default, skip_serializing_if = "Vec::is_empty")]
    pub hiders: Vec<Entrant>,
}

/// A bot or a hider: as the user asked for it, or, in a plan, with its spec made canonical.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entrant {
    /// Its name in the output.
    pub label: String,
    pub spec: String,
}

impl Entrant {
    /// One that goes by its spec.
    pub fn unlabelled(spec: &str) -> Self {
        Self::labelled(spec, spec)
    }

    pub fn labelled(label: &str, spec: &str) -> Self {
        Self {
            label: label.trim().to_owned(),
            spec: spec.trim().to_owned(),
        }
    }
}
