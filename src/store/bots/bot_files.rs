//! Lists the files that a bot is made of, with a bound on the work.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::fingerprint::Coverage;
use super::submission::{is_source, name_of, text_of};
use crate::limits;
use crate::store::runs::layout::{PLAN_FILE, REPORT_FILE};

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
    /// Folders that hold far more than the bot. Of these, only the code at the top counts, and what
    /// the bot's script names.
    pub crowded: Vec<PathBuf>,
    /// What its command's variables lead to. These go by `$NAME`, since no value is stored.
    pub variables: BTreeMap<String, PathBuf>,
    /// A sandboxed bot cannot follow a link out of its folder, and cannot write.
    pub is_confined: bool,
    /// Its command names no file of its own, so the folders are only where it may have some.
    pub is_guessed: bool,
}

/// The size and the date of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp(pub u64, SystemTime);

/// The files of some [`Sources`], by their paths.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub files: BTreeMap<String, Stamp>,
    pub covers: Coverage,
}

impl Sources {
    /// Lists them, the nearest first, without what is among the `skipped` real paths.
    pub fn list(&self, skipped: &[PathBuf]) -> Listing {
        let mut listing = Listing::default();
        self.files.iter().for_each(|file| listing.add(file));
        let (mut queue, mut seen) = (VecDeque::from(self.folders.clone()), HashSet::new());
        for path in self.crowded.iter().flat_map(|folder| self.parts_of(folder)) {
            match path.is_dir() {
                true => queue.extend(Some(path).filter(|folder| !is_foreign(folder))),
                false => listing.add(&path),
            }
        }
        if !self.crowded.is_empty() {
            listing.covers = Coverage::Part;
        }
        for (name, path) in &self.variables {
            listing.add_variable(name, path, skipped);
        }
        let mut room = limits::BOT_FILES;
        while let Some(folder) = queue.pop_front() {
            let real = folder.canonicalize().ok();
            let Some(real) = real.filter(|real| seen.insert(real.clone())) else {
                continue;
            };
            for path in entries(&folder) {
                let name = path.file_name().unwrap_or_default();
                if is_litter(&name.to_string_lossy()) || skipped.contains(&real.join(name)) {
                    continue;
                } else if room == 0 {
                    listing.covers = Coverage::Part;
                    return listing;
                }
                room -= 1;
                if let Some(target) = self.is_confined.then(|| path.read_link().ok()).flatten() {
                    let link = format!("{} -> {}", key(&path), target.display());
                    listing.files.insert(link, Stamp(0, UNIX_EPOCH));
                } else if !path.is_dir() {
                    listing.add(&path);
                } else if !is_foreign(&path) {
                    queue.push_back(path);
                }
            }
        }
        listing
    }

    /// What belongs to the bot at the top of a crowded `folder`.
    fn parts_of(&self, folder: &Path) -> Vec<PathBuf> {
        let scripts = self.files.iter().filter(|it| is_source(it));
        let script = String::from_iter(scripts.map(|it| text_of(it)));
        let words =
            script.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
        let words = HashSet::<&str>::from_iter(words);
        let is_named = |path: &Path| {
            let name = name_of(path);
            !is_litter(&name)
                && !name.starts_with('.')
                && name.split('.').all(|part| words.contains(part))
        };
        let parts = entries(folder).filter(|path| is_source(path) || is_named(path));
        parts.take(limits::BOT_FILES).collect()
    }

    /// Where the file is that a listing has under `key`.
    pub fn path_of(&self, key: &str) -> PathBuf {
        let within = |(name, path): (&String, &PathBuf)| {
            let rest = Path::new(key).strip_prefix(name).ok()?;
            Some(PathBuf::from_iter(
                path.components().chain(rest.components()),
            ))
        };
        self.variables
            .iter()
            .find_map(within)
            .unwrap_or_else(|| key.into())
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

    /// Adds the file at `path`, or those below it, under the `name` of a variable.
    fn add_variable(&mut self, name: &str, path: &Path, skipped: &[PathBuf]) {
        self.add_as(name.to_owned(), path);
        let folder = Sources {
            folders: vec![path.to_owned()],
            ..Sources::default()
        };
        let below = folder.list(skipped);
        for (file, stamp) in below.files {
            let rest = Path::new(&file)
                .strip_prefix(key(path))
                .unwrap_or(Path::new(""));
            self.files.insert(key(&Path::new(name).join(rest)), stamp);
        }
        if below.covers == Coverage::Part {
            self.covers = Coverage::Part;
        }
    }

    /// What a fingerprint keeps of each file. The smallest are read, and the rest go by their
    /// stamps, except that a file keeps the form that it has among the `stored` ones.
    pub fn marks(
        &self,
        stored: &BTreeMap<String, String>,
        digest_of: &mut dyn FnMut(&str) -> String,
    ) -> Vec<(String, String)> {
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
            let mark = match is_read {
                true => digest_of(file),
                false => format!("{size}@{date}"),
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

fn is_foreign(folder: &Path) -> bool {
    FOREIGN.iter().any(|sign| folder.join(sign).exists())
}

fn is_litter(name: &str) -> bool {
    LITTER.contains(&name)
        || OUTPUT.iter().any(|end| name.ends_with(end))
        || name.starts_with('.') && name.ends_with("cache")
        || name.starts_with("slurm-")
}
