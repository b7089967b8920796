//! A bot as an entrant hands it in: a folder, a zip file or one source file.

use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, ErrorKind, Result, bail};

use super::{archive, disk, starters};
use crate::limits;

pub(crate) const CONFIG: &str = "bot.toml";
const ENDINGS: [&str; 8] = ["py", "js", "mjs", "java", "c", "cpp", "rs", "sh"];
/// Folders whose code is not the entrant's.
const TOOLING: [&str; 3] = ["node_modules", "target", "venv"];
/// Enough for src/main/java and a package.
const DEEPEST: usize = 10;

pub(crate) struct Submission {
    /// As it was entered, so it may be a file.
    pub folder: PathBuf,
}

impl Submission {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The file that must be [unpacked](unpack) first, if the bot is no folder of code. Course
    /// systems put each upload in a folder of its own.
    pub fn packed(&self) -> Result<Option<PathBuf>> {
        let (path, shown) = (&self.folder, self.folder.display());
        let is_zip = |file: &Path| parts(file).1 == "zip";
        if path.is_dir() {
            let mut zips = self.files();
            zips.retain(|file| is_zip(file));
            let is_all = zips.len() == 1 && code_in(path, DEEPEST).is_empty();
            Ok(zips.pop().filter(|_| is_all))
        } else if path.is_file() && (is_zip(path) || is_source(path)) {
            Ok(Some(path.clone()))
        } else if path.exists() {
            bail!(
                "{shown} is no folder, zip file or source file; hand the bot in as one of those, \
                 or move this away if it is no entry"
            )
        } else if path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) {
            bail!("the name of {shown} is not UTF-8; rename it")
        } else {
            bail!("{shown} is no folder; check the path")
        }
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
}

/// Fills the empty folder `target` from a zip or source file, and adds a helper that it lacks.
pub(crate) fn unpack(file: &Path, target: &Path) -> Result<()> {
    let unpack = || {
        if parts(file).1 == "zip" {
            archive::unzip(file, target)?;
        } else {
            let bytes = disk::read_bounded(disk::open_plain(file)?, limits::ZIP_BYTES)?;
            fs::write(target.join(file.file_name().unwrap_or_default()), bytes)?;
        }
        if let [only] = &sources_in(target)[..]
            && let Some((name, text)) = starters::with_ending(&parts(only).1).map(|bot| bot.helper)
            && !only.with_file_name(name).exists()
        {
            fs::write(only.with_file_name(name), text)?;
        }
        Ok(())
    };
    let cure = "hand in a plain zip file of the bot's own files";
    unpack().map_err(|error| unwritable("unpack", file, &error, cure))
}

/// A failure to `act` on an entry in the temporary folder: the entrant's, unless the disk is full.
pub(crate) fn unwritable(act: &str, entry: &Path, error: &io::Error, cure: &str) -> Error {
    let (cure, kind) = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            ("make room in TMPDIR", ErrorKind::Shortage)
        }
        _ => (cure, ErrorKind::BotBroke),
    };
    Error::file(act, entry, format_args!("{error}; {cure}")).with_kind(kind)
}

/// The stem and the ending of a file's name, in small letters.
pub(crate) fn parts(file: &Path) -> (String, String) {
    let small = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    (small(file.file_stem()), small(file.extension()))
}

/// The text of an entrant's file, without a byte order mark; none if it cannot be read.
pub(crate) fn text_of(file: &Path) -> String {
    let bytes =
        disk::open_plain(file).and_then(|file| disk::read_bounded(file, limits::TEXT_BYTES));
    let bytes = bytes.unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.trim_start_matches('\u{feff}').to_owned()
}

/// The source files in `folder` and below it.
pub(crate) fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.is_dir() {
        true => sources_in(&path),
        false => Vec::from_iter(is_source(&path).then_some(path)),
    };
    let code = code_in(folder, DEEPEST).into_iter();
    code.flat_map(within).collect()
}

/// Whether a folder of that `name` belongs to a tool, and not to the entrant.
pub(super) fn is_tooling(name: &OsStr) -> bool {
    TOOLING.iter().any(|tool| name == *tool) || name.as_encoded_bytes().starts_with(b".")
}

pub(crate) fn is_source(file: impl AsRef<Path>) -> bool {
    ENDINGS.contains(&parts(file.as_ref()).1.as_str())
}

fn is_code(file: &Path) -> bool {
    file.ends_with(CONFIG) || is_source(file)
}

/// The entries of `folder` that are code, or that hold some within `depth` levels.
fn code_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let has_code = |entry: &DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => {
            let is_searched = depth > 0 && !is_tooling(&entry.file_name());
            is_searched && !code_in(&entry.path(), depth - 1).is_empty()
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
