//! File operations that survive a kill or a power cut, and the lock on a folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};
use tempfile::NamedTempFile;

use crate::limits;

const DRAFT_PREFIX: &str = ".draft-";
const LOCK_FILE: &str = ".lock";

/// A file that takes its name only once it is whole and on disk. Dropped, it leaves nothing.
pub(in crate::store) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: &Path) -> Result<Self> {
        // Opened as any new file is: a temporary file's private mode would hide shared results.
        let file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder_of(target), |path| File::create_new(path));
        Ok(Self {
            file: file.map_err(failed("write", target))?,
            target: target.to_owned(),
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.file.as_file_mut().write_all(bytes);
        written.map_err(failed("write", &self.target))
    }

    pub fn publish(self) -> Result<()> {
        let failed = failed("write", &self.target);
        self.file.as_file().sync_all().map_err(&failed)?;
        let named = self.file.persist(&self.target);
        named.map(drop).map_err(|error| failed(error.into()))
    }
}

/// Replaces the file at `path` in one step, so that nobody ever finds half of it.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(bytes)?;
    draft.publish()
}

/// Puts the names of the files in `folder` on disk, where the system can do that.
pub(in crate::store) fn sync_names(folder: &Path) {
    // Windows and some network file systems refuse, and keep names safe by other means.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(failed("create", path))
}

/// Opens a plain file. A pipe or a device in its place could keep a reader waiting for ever.
pub(in crate::store) fn open_plain(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}

/// All of `file`, unless it has more than `most` bytes.
pub(in crate::store) fn read_bounded(file: File, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A pipe tells no size, so the reading is bounded too.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is over {} MB", most >> 20)));
    }
    Ok(bytes)
}

/// The same for the plain file at `path`.
pub(in crate::store) fn read_plain(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    read_bounded(open_plain(path)?, most)
}

/// What `parse` makes of a stored file whose size does not grow with the rounds.
pub(in crate::store) fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let bytes = read_plain(path, limits::STORED_BYTES);
    let text = bytes.and_then(|bytes| io::read_to_string(&bytes[..]));
    let text = text.map_err(failed("read", path))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|error| Error::file("read", path, error))
}

/// Turns an I/O error into one that names the `act` and the file.
pub(in crate::store) fn failed<'a>(
    act: &'a str,
    path: &'a Path,
) -> impl Fn(io::Error) -> Error + 'a {
    move |error| Error::file(act, path, error)
}

/// Takes the sole right to write to `folder`, which ends with the returned file or the process.
/// If another process has it, `when_busy` may refuse; else this waits.
pub(in crate::store) fn lock(folder: &Path, when_busy: &dyn Fn() -> Result<()>) -> Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let file = options.open(folder.join(LOCK_FILE));
    let file = file.map_err(failed("write to", folder))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => when_busy()
            .map(|()| file.lock())?
            .map_err(failed("lock", folder))?,
        // Some clusters mount their disks without locks, and each kind has its own error for that.
        // Checksums still expose a clash there, but a draft may be a live process's.
        Err(TryLockError::Error(_)) => return Ok(file),
    }
    remove_drafts(folder);
    Ok(file)
}

/// Whether `folder` is missing, or holds no more than a process killed at its start leaves.
pub(crate) fn is_vacant(folder: &Path) -> io::Result<bool> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        entries => entries?,
    };
    let is_ours = |entry: fs::DirEntry| is_draft(&entry) || entry.file_name() == LOCK_FILE;
    Ok(entries.flatten().all(is_ours))
}

/// Removes what killed processes have left half written. The folder must be locked.
pub(in crate::store) fn remove_drafts(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in entries.filter(is_draft) {
        // One that stays only takes up room.
        let _ = fs::remove_file(draft.path());
    }
}

fn is_draft(entry: &fs::DirEntry) -> bool {
    let name = entry.file_name();
    name.to_string_lossy().starts_with(DRAFT_PREFIX)
}

/// The folder that holds `file`, even if its path names none.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    let mut folder = Path::new(".").join(file);
    folder.pop();
    folder
}
