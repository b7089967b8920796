//! What a seeker or a hider was like when a run began, so that a changed one cannot continue it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk;
use crate::error::excerpt;
use crate::game::Role;
use crate::run::probe::Probe;

/// An outside bot's declared version counts too, but stands in its entry in the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub role: Role,
    /// The hider's name, or the label of the first bot with this seeker.
    pub name: String,
    /// None if its probe hunts or boards did not repeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<ProbeDigest>,
    /// The digest of each file that an outside bot's command names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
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
    pub(super) fn has_failed(&self) -> bool {
        self.probe == Some(ProbeDigest::Failed)
    }

    /// Leaves the probe out if it failed, and says whether it did.
    pub fn excuse_failure(&mut self) -> bool {
        self.has_failed() && self.probe.take().is_some()
    }

    /// What has changed, if `now` is of the same strategy. What this one lacks is not compared.
    pub(super) fn change(&self, now: &Self) -> Option<String> {
        if (&self.role, &self.name) != (&now.role, &now.name) {
            return None;
        }
        // A bot that failed may not have got to write its log, which then passed for a part of it.
        let counts = |name| !self.has_failed() || now.files.contains_key(name);
        let mut files = self.files.iter().filter(|&(name, _)| counts(name));
        let edited = files.find(|&(name, digest)| now.files.get(name) != Some(digest));
        let passed = self.probe.as_ref().filter(|_| !self.has_failed());
        let how = match (edited, passed.zip(now.probe.as_ref())) {
            (Some((file, _)), _) if now.files.contains_key(file) => {
                let (file, plan) = (excerpt(file), super::layout::PLAN_FILE);
                format!(
                    "its file {file} is not the same; if the bot only writes to it, as to a log, \
                     delete that file's line from each {plan} in the run's folder"
                )
            }
            (Some((file, _)), _) => format!("its file {} is missing", excerpt(file)),
            (_, Some((_, ProbeDigest::Failed))) => "it now fails its probe".to_owned(),
            (_, Some((then, now))) if then != now => "it plays its probe differently".to_owned(),
            _ => return None,
        };
        let (role, name) = (self.role.word(), excerpt(&self.name));
        Some(format!("the {role} `{name}` has changed: {how}"))
    }
}

/// What a fingerprint keeps of a probe.
pub(crate) fn probe_digest(probe: Probe) -> Option<ProbeDigest> {
    match probe {
        Probe::Played(text) => Some(ProbeDigest::Played(digest(&text))),
        Probe::Failed => Some(ProbeDigest::Failed),
        Probe::Nothing => None,
    }
}

/// The first 16 hexadecimal digits of the SHA-256 of `text`.
pub(crate) fn digest(text: &str) -> String {
    shortened(Sha256::new().chain_update(text))
}

/// The [`digest`] of a plain file.
pub(crate) fn file_digest(path: &Path) -> io::Result<String> {
    let mut file = disk::open_plain(path)?;
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(shortened(hasher)),
            count => hasher.update(&buffer[..count]),
        }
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
