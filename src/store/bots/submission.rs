//! A bot as an entrant hands it in: a folder, a zip file or one source file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use fogbench_games::{Error, ErrorKind, Result, bail};

use super::{archive, starters};
use crate::limits;
use crate::store::files::disk;

pub(crate) const CONFIG: &str = "bot.toml";
const ENDINGS: [&str; 8] = ["py", "js", "mjs", "java", "c", "cpp", "rs", "sh"];
/// Folders whose code is not the entrant's.
const TOOLING: [&str; 3] = ["node_modules", "target", "venv"];
/// Enough for src/main/java and a package.
const DEEPEST: usize = 10;

/// The file that must be [unpacked](unpack) first, if the `entry` is no folder of code. Course
/// systems put each upload in a folder of its own.
pub(crate) fn packed(entry: &Path) -> Result<Option<PathBuf>> {
    let shown = entry.display();
    let is_zip = |file: &Path| parts(file).1 == "zip";
    if entry.is_dir() {
        let mut zips = plain_files(&home(entry));
        zips.retain(|file| is_zip(file));
        let is_all = zips.len() == 1 && code_in(entry, DEEPEST).is_empty();
        Ok(zips.pop().filter(|_| is_all))
    } else if entry.is_file() && (is_zip(entry) || is_source(entry)) {
        Ok(Some(entry.to_owned()))
    } else if entry.exists() {
        bail!(
            "{shown} is no folder, zip file or source file; hand the bot in as one of those, \
             or move this away if it is no entry"
        )
    } else if entry
        .to_string_lossy()
        .contains(char::REPLACEMENT_CHARACTER)
    {
        bail!("the name of {shown} is not UTF-8; rename it")
    } else {
        bail!("{shown} is no folder; check the path")
    }
}

/// Where the bot is: as far down as all its code lies in one folder, as after unzipping.
pub(crate) fn home(entry: &Path) -> PathBuf {
    match &code_in(entry, DEEPEST)[..] {
        [only] if only.is_dir() => home(only),
        _ => entry.to_owned(),
    }
}

/// The plain files in `folder`, by name. A link could lead out of it, and is none.
pub(crate) fn plain_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = entries(folder).unwrap_or_default();
    files.retain(|file| file.is_file() && !file.is_symlink());
    files
}

/// Fills the empty folder `target` from a zip or source file, and adds a helper that it lacks.
pub(crate) fn unpack(file: &Path, target: &Path) -> Result<()> {
    let unpack = || {
        if parts(file).1 == "zip" {
            archive::unzip(file, target)?;
        } else {
            let bytes = disk::read_plain(file, limits::ZIP_BYTES)?;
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

pub(crate) fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The stem and the ending of a file's name, in small letters.
pub(crate) fn parts(file: &Path) -> (String, String) {
    let small = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().to_lowercase();
    (small(file.file_stem()), small(file.extension()))
}

/// The text of an entrant's file, without a byte order mark; none if it cannot be read.
pub(crate) fn text_of(file: &Path) -> String {
    let bytes = disk::read_plain(file, limits::TEXT_BYTES).unwrap_or_default();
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
pub(in crate::store) fn is_tooling(name: &str) -> bool {
    TOOLING.contains(&name) || name.starts_with('.')
}

pub(crate) fn is_source(file: impl AsRef<Path>) -> bool {
    ENDINGS.contains(&parts(file.as_ref()).1.as_str())
}

/// The entries of `folder` that are code, or that hold some within `depth` levels.
fn code_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let has_code = |path: &PathBuf| match path.symlink_metadata() {
        Ok(about) if about.is_dir() => {
            depth > 0 && !is_tooling(&name_of(path)) && !code_in(path, depth - 1).is_empty()
        }
        Ok(about) if about.is_file() => path.ends_with(CONFIG) || is_source(path),
        _ => false,
    };
    let entries = entries(folder).unwrap_or_default().into_iter();
    entries.filter(has_code).collect()
}

/// What `folder` holds, by name, without what editors, archivers and interpreters leave behind.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_litter = |name: &str| {
        name.starts_with('.')
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
    };
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_litter(&name_of(path)));
    paths.sort();
    Ok(paths)
}
