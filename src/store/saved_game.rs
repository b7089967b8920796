//! The file that `play` saves: the rules, both boards and every move, so that no bot is needed to
//! show it again.

use std::path::Path;

use fogbench_games::{Error, Result, excerpt};
use serde::{Deserialize, Serialize};

use super::check_format;
use super::files::{disk, text_file};

/// Readers ignore keys that they do not know, so a later release can add some.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    pub format: u32,
    /// As typed.
    pub game: String,
    /// The game's canonical spec.
    pub rules: String,
    pub seed: u64,
    pub starter: SavedPlayer,
    pub second: SavedPlayer,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPlayer {
    pub name: String,
    /// The one that this player hid.
    pub board: String,
    /// As in hunts.csv. The rules say how the two players' moves interleave.
    pub moves: String,
    /// Why the player forfeited after those moves.
    pub forfeit: Option<String>,
}

impl SavedGame {
    pub fn write(&self, path: &Path) -> Result<()> {
        let text = toml::to_string(self).map_err(|error| Error::file("write", path, error))?;
        disk::write_whole(path, text.as_bytes())
    }

    /// Whether the file at `path` is meant as one, however damaged.
    pub fn is_at(path: &Path) -> Result<bool> {
        let keys = text_file::read(path)?.parse::<toml::Table>();
        Ok(path.extension() == Some("toml".as_ref())
            || keys.is_ok_and(|keys| keys.contains_key("format")))
    }

    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: i64,
        }

        let text = text_file::read(path)?;
        let damaged = |error: toml::de::Error| {
            let (fault, cure) = (
                excerpt(error.message()),
                "give a file of `play --save`, or a run's folder",
            );
            Error::file(
                "read",
                path,
                format!("it is no saved game ({fault}); {cure}"),
            )
        };
        // First, because all else may look different in a later format.
        let Head { format } = toml::from_str(&text).map_err(damaged)?;
        check_format(format).map_err(|error| Error::file("read", path, error))?;
        toml::from_str(&text).map_err(damaged)
    }
}
