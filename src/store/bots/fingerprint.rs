//! The identity of a seeker or a hider. Resuming, reuse, shards and replays all ask here whether
//! one has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::Path;

use fogbench_games::{Role, excerpt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::submission::is_source;
use crate::store::files::disk;
use crate::store::runs::layout::PLAN_FILE;

pub(crate) const PLAYS_DIFFERENTLY: &str = "it plays differently";
/// Stands among the files of a Rust bot for the program that it is built into.
pub(crate) const BUILD: &str = "(this build)";

/// An outside bot's declared version counts too, but stands in its entry in the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub role: Role,
    /// The hider's name, or the label of the first bot with this seeker.
    pub name: String,
    /// None if its probe hunts or boards did not repeat.
    pub probe: Option<ProbeDigest>,
    /// What a Rust bot declares, or the digest of a Python function's code and params.
    pub version: Option<String>,
    /// Without it, only the files that are listed count, and no new one.
    pub covers: Option<Coverage>,
    /// The files that are no part of it, such as those that it writes.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub ignores: BTreeSet<String>,
    /// The digest of each of its files, or else its size and date.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

/// How much of a bot's folder is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Coverage {
    #[default]
    All,
    Part,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", from = "String")]
pub(crate) enum ProbeDigest {
    Failed,
    #[serde(untagged)]
    Played(String),
}

impl From<String> for ProbeDigest {
    fn from(text: String) -> Self {
        match text.as_str() {
            "failed" => Self::Failed,
            _ => Self::Played(text),
        }
    }
}

impl Fingerprint {
    pub fn has_failed(&self) -> bool {
        self.probe == Some(ProbeDigest::Failed)
    }

    /// Takes `file` for one that the bot writes, and returns whether that is news. A listed file
    /// that has not merely grown stays listed for reuse, since a person may have replaced it.
    pub fn ignore(&mut self, file: &str, digest_of_start: impl FnOnce() -> String) -> bool {
        let listed = self.files.get(file);
        if self.ignores.contains(file) || listed.is_none() && self.writes_its_like(file) {
            return false;
        } else if listed.is_some_and(|listed| *listed == digest_of_start()) {
            self.files.remove(file);
        }
        self.ignores.insert(file.to_owned())
    }

    /// Whether `file` is one of a series of data files that the bot is known to write.
    fn writes_its_like(&self, file: &str) -> bool {
        let kind = |file: &str| {
            let ending = Path::new(file).extension().map(OsStr::to_owned);
            (Path::new(file).with_file_name(""), ending)
        };
        let mut alike = self.ignores.iter().filter(|it| kind(it) == kind(file));
        let unnumbered = |file: &str| file.replace(|it: char| it.is_ascii_digit(), "");
        let is_next = |known: &String| unnumbered(known) == unnumbered(file);
        !is_source(file)
            && alike
                .next()
                .is_some_and(|first| is_next(first) || alike.next().is_some())
    }

    /// It with only those `ignores` that are beyond doubt.
    pub fn strict(&self) -> Self {
        let mut strict = self.clone();
        strict.ignores.retain(|file| !self.files.contains_key(file));
        strict
    }

    /// Why the run of this one cannot go on with `now`, if that is of the same strategy.
    pub fn change(&self, now: &Self) -> Option<String> {
        if (&self.role, &self.name) != (&now.role, &now.name) {
            return None;
        }
        let how = match self.changed_file(now) {
            Some((file, how)) => format!(
                "{how}; if that is no part of the bot, add `ignores = [{:?}]` to its fingerprint \
                 in each {PLAN_FILE} of the run",
                excerpt(file)
            ),
            None => self.changed_play(now)?.to_owned(),
        };
        let (role, name) = (self.role.word(), excerpt(&self.name));
        Some(format!("the {role} `{name}` has changed: {how}"))
    }

    /// Why the moves of this one cannot stand for those of `now`. Any doubt is enough.
    pub fn doubt(&self, now: &Self, has_version: bool) -> Option<String> {
        if let Some((_, how)) = self.strict().changed_file(now) {
            return Some(how);
        }
        let is_known = has_version || now.version.is_some() || !now.files.is_empty();
        let doubt = match (&self.probe, &now.probe) {
            _ if self.has_failed() || now.has_failed() => {
                "it broke, then or now, in the trial hunts or boards that tell whether it has changed; \
                 only a bot that gets through them is reused"
            }
            _ if self.covers.is_some() && now.covers == Some(Coverage::Part) => {
                "its folder holds too much to be checked; give it one of its own"
            }
            (None, None) if !is_known => {
                "it does not repeat from its seed, and declares no version"
            }
            (Some(_), None) | (None, Some(_)) => PLAYS_DIFFERENTLY,
            _ => self.changed_play(now)?,
        };
        Some(doubt.to_owned())
    }

    /// The first file that differs, and in what way.
    fn changed_file<'a>(&'a self, now: &'a Self) -> Option<(&'a str, String)> {
        let files = self.files.keys().chain(now.files.keys());
        let mut files =
            files.filter(|&file| !self.ignores.contains(file) && !now.ignores.contains(file));
        files.find_map(|file| {
            let how = match (self.files.get(file), now.files.get(file)) {
                (Some(then), Some(now)) if then != now => "is not the same",
                // A bot that failed may not have got to write its log, which then passed for a part of it.
                (Some(_), None) if !self.has_failed() => "is missing",
                (None, Some(now)) if self.covers.is_some() => {
                    // A shell makes an empty file for the command's own output.
                    Some("is new").filter(|_| *now != digest("") && !self.writes_its_like(file))?
                }
                _ => return None,
            };
            let how = match file.as_str() {
                BUILD => "it is in another build, and declares no version".to_owned(),
                _ => format!("its file {} {how}", excerpt(file)),
            };
            Some((file.as_str(), how))
        })
    }

    /// What either lacks is not compared.
    fn changed_play(&self, now: &Self) -> Option<&'static str> {
        let passed = self.probe.as_ref().filter(|_| !self.has_failed());
        match passed.zip(now.probe.as_ref()) {
            Some((_, ProbeDigest::Failed)) => {
                Some("it now fails its probe (a few hunts or boards on fixed seeds); mend it")
            }
            Some((then, now)) if then != now => {
                Some("it plays its probe differently (a few hunts or boards on fixed seeds)")
            }
            _ if self.version.is_some() && self.version != now.version => {
                Some("its code, its params or its version is not the same")
            }
            _ => None,
        }
    }
}

/// The first 16 hexadecimal digits of the SHA-256 of `text`.
pub(crate) fn digest(text: &str) -> String {
    shortened(Sha256::new().chain_update(text))
}

/// The [`digest`] of a plain file, or of its first so many `bytes`.
pub(crate) fn file_digest(path: &Path, bytes: u64) -> String {
    let mut hasher = Sha256::new();
    match disk::open_plain(path).and_then(|file| io::copy(&mut file.take(bytes), &mut hasher)) {
        Ok(_) => shortened(hasher),
        Err(_) => digest("unreadable"),
    }
}

fn shortened(hasher: Sha256) -> String {
    let bytes = hasher.finalize();
    bytes[..8].iter().map(|b| format!("{b:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_and_a_probe_are_stored_as_plain_words() {
        for (role, probe) in [("seeker", "failed"), ("hider", "00ff")] {
            let text = format!("role = \"{role}\"\nname = \"a\"\nprobe = \"{probe}\"\n");
            let print: Fingerprint = toml::from_str(&text).unwrap();
            assert_eq!(print.has_failed(), probe == "failed");
            assert_eq!(toml::to_string(&print).unwrap(), text);
        }
    }
}
