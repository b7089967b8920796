//! A bot's own folder, as an entrant hands it in.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

pub(crate) const CONFIG: &str = "bot.toml";
const ENDINGS: [&str; 8] = ["py", "js", "mjs", "java", "c", "cpp", "rs", "sh"];
/// Folders whose code is not the entrant's.
const TOOLING: [&str; 3] = ["node_modules", "target", "venv"];
/// Enough for src/main/java and a package.
const DEEPEST: usize = 10;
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

    /// Where the bot is: as far down as all its code lies in one folder, as after unzipping.
    pub fn home(&self) -> PathBuf {
        let mut home = self.folder.clone();
        while let [only] = &code_in(&home, DEEPEST)[..]
            && only.is_dir()
        {
            home.clone_from(only);
        }
        home
    }

    /// The plain files in its home, by name. A link could lead out of the folder, and is none.
    pub fn files(&self) -> Vec<PathBuf> {
        let entries = entries(&self.home()).unwrap_or_default().into_iter();
        let plain = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        plain.map(|entry| entry.path()).collect()
    }

    /// Those by which a change is known, the code first.
    pub fn key_files(&self) -> Vec<PathBuf> {
        let mut files = self.files();
        files.sort_by_key(|file| !is_code(file));
        files.truncate(MOST_FILES);
        files
    }
}

/// The stem and the ending of a file's name, in small letters.
pub(crate) fn parts(name: &str) -> (String, String) {
    let name = name.to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or_default();
    (stem.to_owned(), ending.to_owned())
}

pub(crate) fn is_source(name: &str) -> bool {
    ENDINGS.contains(&parts(name).1.as_str())
}

fn is_code(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name == CONFIG || is_source(&name)
}

/// The entries of `folder` that are code, or that hold some within `depth` levels.
fn code_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let has_code = |entry: &DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => {
            let is_tooling = TOOLING.iter().any(|name| entry.file_name() == *name);
            depth > 0 && !is_tooling && !code_in(&entry.path(), depth - 1).is_empty()
        }
        kind => kind.is_ok_and(|kind| kind.is_file()) && is_code(&entry.path()),
    };
    let entries = entries(folder).unwrap_or_default().into_iter();
    entries.filter(has_code).map(|entry| entry.path()).collect()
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
