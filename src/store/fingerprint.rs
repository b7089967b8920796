//! What a seeker or a hider was like when a run began, so that a changed one cannot continue it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::disk;
use crate::error::excerpt;

/// An outside bot's declared version counts too, but stands in its entry in the plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    /// `seeker` or `hider`.
    pub role: String,
    /// The hider's name, or the label of the first bot with this seeker.
    pub name: String,
    /// The digest of its probe hunts or boards; none if they failed or did not repeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<String>,
    /// The digest of each file that an outside bot's command names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

impl Fingerprint {
    /// What has changed, if `now` is of the same strategy. Digests count only where both have one.
    pub(super) fn change(&self, now: &Self) -> Option<String> {
        if (&self.role, &self.name) != (&now.role, &now.name) {
            return None;
        }
        let differ = |a: Option<&String>, b: Option<&String>| a.zip(b).is_some_and(|(a, b)| a != b);
        let mut files = self.files.keys();
        let edited = files.find(|&name| differ(self.files.get(name), now.files.get(name)));
        let how = if let Some(file) = edited {
            format!("its file {} is not the same", excerpt(file))
        } else if differ(self.probe.as_ref(), now.probe.as_ref()) {
            "it plays its probe differently".to_owned()
        } else {
            return None;
        };
        let (role, name) = (excerpt(&self.role), excerpt(&self.name));
        Some(format!("the {role} `{name}` has changed: {how}"))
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
