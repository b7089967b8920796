//! The file of a [`SavedGame`].

use std::path::Path;

use fogbench_games::{Error, Result, SavedGame};

use super::files::{disk, text_file};

pub(crate) fn write(saved: &SavedGame, path: &Path) -> Result<()> {
    let text = saved
        .to_toml()
        .map_err(|error| Error::file("write", path, error))?;
    disk::write_whole(path, text.as_bytes())
}

/// Whether the file at `path` is meant as one, however damaged.
pub(crate) fn is_at(path: &Path) -> Result<bool> {
    let keys = text_file::read(path)?.parse::<toml::Table>();
    Ok(path.extension() == Some("toml".as_ref())
        || keys.is_ok_and(|keys| keys.contains_key("format")))
}

pub(crate) fn read(path: &Path) -> Result<SavedGame> {
    SavedGame::from_toml(&text_file::read(path)?).map_err(|error| Error::file("read", path, error))
}
