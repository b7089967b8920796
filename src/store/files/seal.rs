//! Files that are written where a user says. Each ends in a comment with its checksum, by which it
//! is known to be fogbench's own and unedited, and so may be replaced.

use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};

use super::{disk, text_file};

/// Writes each of the `files`, or none if one would replace a person's work.
pub(crate) fn write_all(files: &[(PathBuf, String)]) -> Result<()> {
    let is_taken = |path: &&PathBuf| path.symlink_metadata().is_ok() && !is_sealed(path);
    if let Some(path) = files.iter().map(|(path, _)| path).find(is_taken) {
        let cause = "it is not as fogbench wrote it; move it away, or name another place";
        return Err(Error::file("replace", path, cause));
    }
    let write =
        |(path, text): &(PathBuf, String)| disk::write_whole(path, sealed(path, text).as_bytes());
    files.iter().try_for_each(write)
}

fn sealed(path: &Path, text: &str) -> String {
    let text = text.trim_end();
    let seal = format!("fogbench {:08x}", crc32fast::hash(text.as_bytes()));
    match path.extension().is_some_and(|ending| ending == "tex") {
        true => format!("{text}\n% {seal}\n"),
        // Markdown would take the next line for a part of its table.
        false => format!("{text}\n\n<!-- {seal} -->\n"),
    }
}

fn is_sealed(path: &Path) -> bool {
    let text = path.is_file().then(|| text_file::read(path));
    let text = text.and_then(Result::ok).unwrap_or_default();
    let body = text.trim_end().rsplit_once('\n');
    body.is_some_and(|(body, _)| sealed(path, body) == text)
}
