//! Lists the files that a bot is made of, with a bound on the work.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::fingerprint::{Coverage, digest, file_digest};
use super::layout::{PLAN_FILE, REPORT_FILE};
use super::submission::is_source;
use crate::limits;

/// What tools leave behind, and what fogbench's users keep beside a bot.
const LITTER: [&str; 12] = [
    ".git",
    ".hg",
    ".svn",
    ".idea",
    ".vscode",
    ".ipynb_checkpoints",
    ".DS_Store",
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "nohup.out",
    "baseline.csv",
];
/// The ends of the names of logs, pages and an editor's copies.
const OUTPUT: [&str; 8] = [".log", ".html", ".md", ".svg", ".tex", ".pyc", ".swp", "~"];
/// A folder with one of these is a cache, an installation or results.
const FOREIGN: [&str; 6] = [
    CACHE_TAG,
    "pyvenv.cfg",
    "conda-meta",
    PLAN_FILE,
    REPORT_FILE,
    ".lock",
];
const CACHE_TAG: &str = "CACHEDIR.TAG";

/// Where a bot's files are.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sources {
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Folders that hold far more than the bot, so that only the code at their top counts.
    pub crowded: Vec<PathBuf>,
    /// A sandboxed bot cannot follow a link out of its folder, and cannot write.
    pub is_confined: bool,
}

/// The size and the date of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp(u64, SystemTime);

/// The files of some [`Sources`], by their paths.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub files: BTreeMap<String, Stamp>,
    pub covers: Coverage,
}

impl Sources {
    /// Lists them, the nearest first, without what is among the `skipped` real paths.
    pub fn list(&self, skipped: &[PathBuf]) -> Listing {
        let mut listing = Listing {
            files: BTreeMap::new(),
            covers: Coverage::All,
        };
        self.files.iter().for_each(|file| listing.add(file));
        for folder in &self.crowded {
            listing.covers = Coverage::Part;
            let code = entries(folder).filter(|path| is_source(path));
            code.take(limits::BOT_FILES)
                .for_each(|file| listing.add(&file));
        }
        let (mut queue, mut seen) = (VecDeque::from(self.folders.clone()), HashSet::new());
        let mut room = limits::BOT_FILES;
        while let Some(folder) = queue.pop_front() {
            let Some(real) = folder
                .canonicalize()
                .ok()
                .filter(|real| seen.insert(real.clone()))
            else {
                continue;
            };
            for path in entries(&folder) {
                let name = path.file_name().unwrap_or_default();
                if is_litter(&name.to_string_lossy())
                    || skipped.contains(&real.join(name))
                    || self.is_confined && path.is_symlink()
                {
                    continue;
                } else if room == 0 {
                    listing.covers = Coverage::Part;
                    return listing;
                }
                room -= 1;
                if !path.is_dir() {
                    listing.add(&path);
                } else if !FOREIGN.iter().any(|sign| path.join(sign).exists()) {
                    queue.push_back(path);
                }
            }
        }
        listing
    }
}

impl Listing {
    pub fn add(&mut self, file: &Path) {
        self.add_as(key(file), file);
    }

    pub fn add_as(&mut self, key: String, file: &Path) {
        let stamp = |about: Metadata| Some(Stamp(about.len(), about.modified().ok()?));
        let about = fs::metadata(file).ok().filter(Metadata::is_file);
        self.files
            .extend(about.and_then(stamp).map(|stamp| (key, stamp)));
    }

    /// What a fingerprint keeps of each file. The smallest are read, and the rest go by their
    /// stamps, except that a file keeps the form that it has among the `stored` ones.
    pub fn marks(
        &self,
        stored: &BTreeMap<String, String>,
        path_of: impl Fn(&str) -> PathBuf,
    ) -> BTreeMap<String, String> {
        let (mut files, mut bytes) = (Vec::from_iter(&self.files), 0u64);
        files.sort_by_key(|(_, stamp)| stamp.0);
        let mark = |(file, &Stamp(size, date)): (&String, &Stamp)| {
            bytes = bytes.saturating_add(size);
            let is_small = bytes <= limits::BOT_BYTES_READ;
            let is_read = stored
                .get(file)
                .map_or(is_small, |mark| !mark.contains('@'));
            let date = date
                .duration_since(UNIX_EPOCH)
                .unwrap_or_default()
                .as_millis();
            let mark = match is_read.then(|| file_digest(&path_of(file))) {
                Some(read) => read.unwrap_or_else(|_| digest("unreadable")),
                None => format!("{size}@{date}"),
            };
            (file.clone(), mark)
        };
        files.into_iter().map(mark).collect()
    }
}

/// The name under which a fingerprint lists `file`.
pub(crate) fn key(file: &Path) -> String {
    let parts = file.components().filter(|part| *part != Component::CurDir);
    PathBuf::from_iter(parts).display().to_string()
}

/// Whether `path` lies within a build tool's folder, such as cargo's `target`.
pub(crate) fn is_in_cache(path: &Path) -> bool {
    let real = path.canonicalize().unwrap_or_default();
    real.ancestors()
        .any(|folder| folder.join(CACHE_TAG).exists())
}

/// What `folder` holds, by name. A huge one is cut short.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.take(10 * limits::BOT_FILES).map(|it| it.path()));
    paths.sort();
    paths.into_iter()
}

fn is_litter(name: &str) -> bool {
    LITTER.contains(&name)
        || OUTPUT.iter().any(|end| name.ends_with(end))
        || name.starts_with('.') && name.ends_with("cache")
        || name.starts_with("slurm-")
}
