//! A bot's own folder, as an entrant hands it in.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

/// A folder may hold any number of data files, and a plan lists each file that it knows.
const MOST_FILES: usize = 200;

pub(crate) struct Submission {
    /// As it was entered.
    pub folder: PathBuf,
}

impl Submission {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Where the bot is. An unpacked archive often adds a folder that holds only another.
    pub fn home(&self) -> PathBuf {
        let mut home = self.folder.clone();
        while let Ok([only]) = entries(&home).as_deref()
            && only.file_type().is_ok_and(|kind| kind.is_dir())
        {
            home = only.path();
        }
        home
    }

    /// The plain files in its home, by name. A link could lead out of the folder, and is none.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = entries(&self.home()).unwrap_or_default().into_iter();
        let plain = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        plain.map(|entry| entry.path()).take(MOST_FILES).collect()
    }
}

/// What `folder` holds, by name, without what editors, archivers and interpreters leave behind.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let is_litter = |name: &str| {
        name.starts_with('.')
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
    };
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    entries.sort_by_key(DirEntry::file_name);
    Ok(entries)
}
