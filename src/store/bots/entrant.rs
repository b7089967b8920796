//! A bot or a hider that is entered in a run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::secrets;
use crate::outside::BotLimits;

/// A bot or a hider: as the user asked for it, or, in a plan, with its spec made canonical.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written")]
pub(crate) struct Entrant {
    /// Its name in the output.
    pub label: String,
    /// `NAME:key=value,...`, or for an outside bot `exec:COMMAND` or `dir:FOLDER`.
    pub spec: String,
    /// The name of a bot's hider in the output, where that is not the hider's canonical spec.
    pub hider_label: Option<String>,
    /// An outside bot has these, and no other has.
    #[serde(flatten)]
    pub outside: Option<OutsideSettings>,
    /// The outside program that hides for this bot, if one was named as its `hider`.
    pub hider_program: Option<Box<Entrant>>,
}

/// How an outside bot's command is run. TOML leaves out what is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OutsideSettings {
    /// The version that the bot declared.
    pub version: Option<String>,
    /// Where the command runs, as seen from the folder in which the run was started.
    pub cwd: Option<PathBuf>,
    /// The built-in hider that makes its boards, in place of the program itself.
    pub hider: Option<String>,
    /// Set for a link in a folder of entrants, since it could lead to a rival's files.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub refuses_link: bool,
    #[serde(flatten)]
    pub limits: BotLimits,
    /// Its variables until they are [concealed](Entrant::conceal), and for good in a run that has
    /// stored them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// The name of each concealed variable, with the check digits of its value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub env_checks: BTreeMap<String, String>,
    /// The config that has those values.
    pub env_from: Option<PathBuf>,
    /// The values themselves, as far as they are known.
    #[serde(skip)]
    pub secrets: BTreeMap<String, String>,
    /// Passed on in `hello`.
    #[serde(skip_serializing_if = "toml::Table::is_empty")]
    pub params: toml::Table,
}

/// An entrant in a file, where only its spec tells whether it is an outside bot.
#[derive(Deserialize)]
struct Written {
    label: String,
    spec: String,
    hider_label: Option<String>,
    hider_program: Option<Box<Entrant>>,
    #[serde(flatten)]
    settings: OutsideSettings,
}

impl From<Written> for Entrant {
    fn from(written: Written) -> Self {
        let mut prefixes = [Self::EXEC, Self::DIR].into_iter();
        let is_outside = prefixes.any(|prefix| after(prefix, &written.spec).is_some());
        Self {
            outside: is_outside.then_some(written.settings),
            label: written.label,
            spec: written.spec,
            hider_label: written.hider_label,
            hider_program: written.hider_program,
        }
    }
}

fn after<'a>(prefix: &str, spec: &'a str) -> Option<&'a str> {
    let (start, rest) = spec.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest.trim())
}

/// The words of `spec` as they are written, if it is a command whose quotes pair up.
pub(in crate::store) fn command_words(spec: &str) -> Option<Vec<String>> {
    shlex::split(after(Entrant::EXEC, spec)?)
}

impl Entrant {
    /// What the spec of an outside bot starts with, if it is a command.
    pub const EXEC: &str = "exec:";
    /// The same if it is a folder.
    pub const DIR: &str = "dir:";

    pub fn labelled(label: &str, spec: &str) -> Self {
        Self::from(Written {
            label: label.trim().to_owned(),
            spec: spec.trim().to_owned(),
            hider_label: None,
            hider_program: None,
            settings: OutsideSettings::default(),
        })
    }

    /// One that goes by its spec.
    pub fn unlabelled(spec: &str) -> Self {
        Self::labelled(spec, spec)
    }

    /// The words of an outside bot's command; `None` for another bot, or if quotes do not pair up.
    pub fn words(&self) -> Option<Vec<String>> {
        let mut words = command_words(&self.spec)?;
        secrets::unmask(&mut words, &self.outside.as_ref()?.secrets);
        Some(words)
    }

    /// The folder or file of a bot that was entered as one.
    pub fn submission(&self) -> Option<PathBuf> {
        Some(self.cwd().join(after(Self::DIR, &self.spec)?))
    }

    /// What the paths in its spec start from.
    pub fn cwd(&self) -> PathBuf {
        let cwd = self.outside.as_ref().and_then(|bot| bot.cwd.clone());
        cwd.unwrap_or_default()
    }

    pub fn is_same_bot(&self, other: &Self) -> bool {
        (&self.label, &self.spec) == (&other.label, &other.spec)
    }

    /// Those of itself and its hider that are outside programs.
    pub fn programs(&self) -> impl Iterator<Item = &Self> {
        let both = [self].into_iter().chain(self.hider_program.as_deref());
        both.filter(|entrant| entrant.outside.is_some())
    }

    /// Their settings.
    pub fn programs_mut(&mut self) -> impl Iterator<Item = &mut OutsideSettings> {
        let hider = self
            .hider_program
            .as_mut()
            .and_then(|it| it.outside.as_mut());
        self.outside.iter_mut().chain(hider)
    }

    /// This one with whatever `limits` set in place of its own.
    pub fn under(self, limits: &BotLimits) -> Self {
        self.between(limits, &BotLimits::default())
    }

    /// The same, with `lower` for what neither sets.
    pub fn between(mut self, upper: &BotLimits, lower: &BotLimits) -> Self {
        for program in self.programs_mut() {
            program.limits = upper.over(&program.limits).over(lower);
        }
        self
    }

    /// How it is run; a built-in bot has nothing set.
    pub fn settings(&self) -> OutsideSettings {
        self.outside.clone().unwrap_or_default()
    }

    pub fn version(&self) -> Option<&str> {
        self.outside.as_ref()?.version.as_deref()
    }

    /// The files that the words of an outside bot's command name, such as its script. A program
    /// that is found through the PATH is not among them.
    pub fn named_files(&self) -> Vec<PathBuf> {
        self.named_paths().filter(|path| path.is_file()).collect()
    }

    /// Each word of the command as a path, in their order, whether or not it exists.
    pub fn named_paths(&self) -> impl Iterator<Item = PathBuf> {
        let mut words = self.words().unwrap_or_default();
        // `--weights=net.bin` names one too.
        let values = words
            .iter()
            .filter_map(|word| Some(word.split_once('=')?.1.to_owned()));
        words.extend(Vec::from_iter(values));
        let folder = self.cwd();
        words.into_iter().map(move |word| folder.join(word))
    }
}
