//! A bot or a hider that is entered in a run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A bot or a hider: as the user asked for it, or, in a plan, with its spec made canonical.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// Its name in the output.
    pub label: String,
    /// `NAME:key=value,...`, or `exec:COMMAND` for an outside bot, which alone has the rest.
    pub spec: String,
    /// The name of a bot's hider in the output, where that is not the hider's canonical spec.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hider_label: Option<String>,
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
        // `--weights=net.bin` names one too.
        let values = words
            .iter()
            .filter_map(|word| Some(word.split_once('=')?.1));
        let names = words.iter().map(String::as_str).chain(values);
        let paths = names.map(|name| folder.join(name));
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
