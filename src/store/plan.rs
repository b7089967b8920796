//! run.toml: every setting that affects a run's results.

use std::collections::BTreeMap;
use std::path::PathBuf;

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
    /// `NAME:key=value,...`, or `exec:COMMAND` for an outside bot, which alone has the rest.
    pub spec: String,
    /// The version that the bot declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Where the command runs, as seen from the folder in which the run was started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cwd: Option<PathBuf>,
    /// The built-in hider that makes its boards, in place of the program itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hider: Option<String>,
    /// In seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub move_time: Option<f64>,
    /// In seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_time: Option<f64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// Passed on in `hello`.
    #[serde(default, skip_serializing_if = "toml::Table::is_empty")]
    pub params: toml::Table,
}

impl Entrant {
    /// What an outside bot's spec starts with.
    pub const EXEC: &str = "exec:";

    /// The command line, if this is an outside bot.
    pub fn command(&self) -> Option<&str> {
        let (prefix, command) = self.spec.split_at_checked(Self::EXEC.len())?;
        prefix
            .eq_ignore_ascii_case(Self::EXEC)
            .then(|| command.trim())
    }

    /// The files that the words of an outside bot's command name, such as its script. A program
    /// that is found through the PATH is not among them.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.command().and_then(shlex::split).unwrap_or_default();
        let folder = self.cwd.clone().unwrap_or_default();
        let paths = words.iter().map(|word| folder.join(word));
        paths.filter(|path| path.is_file()).collect()
    }

    /// One that goes by its spec.
    pub fn unlabelled(spec: &str) -> Self {
        Self::labelled(spec, spec)
    }

    pub fn labelled(label: &str, spec: &str) -> Self {
        Self {
            label: label.trim().to_owned(),
            spec: spec.trim().to_owned(),
            ..Self::default()
        }
    }
}
