//! Writes a run as it is played, so that it can be killed at any moment.
//!
//! Rows are appended to their files at once. Every second another thread puts them on disk, and
//! only then a checkpoint that counts them. Whatever lies beyond the checkpoint is cut off when
//! the run goes on.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use fogbench_games::{Error, Result, lock};

use super::extent::{Extent, ExtentReader};
use super::progress::Progress;
use crate::run::Block;
use crate::store::files::disk::{self, Draft, failed};
use crate::store::runs::folder::RunFolder;
use crate::store::runs::layout::{self, UNFINISHED};
use crate::store::runs::plan::Plan;
use crate::store::tables::rows::{RowFile, Rows};

/// The pause between checkpoints. It starts short and doubles, so that even a job that is killed
/// again and again in its first second gets on.
const PAUSES: [Duration; 2] = [Duration::from_millis(40), Duration::from_secs(1)];

/// The writer of a run's rows and checkpoints.
pub(crate) struct Journal {
    writer: Arc<Writer>,
    /// Hanging up ends the thread.
    keeper: (Sender<()>, JoinHandle<()>),
}

/// What the journal shares with the thread that keeps the checkpoints.
struct Writer {
    folder: PathBuf,
    files: Vec<(RowFile, File)>,
    progress: Mutex<Progress>,
    /// After one failed sync, a later one could succeed although rows are lost.
    fault: OnceLock<Error>,
    /// The rounds in the latest checkpoint. It is held while one is written.
    saved_rounds: Mutex<u64>,
}

impl Journal {
    /// Goes on from `progress`, which has been checked against the files in `folder`.
    pub fn open(folder: &RunFolder, plan: &Plan, progress: Progress) -> Result<Self> {
        let folder = folder.path();
        let unfinished = folder.join(UNFINISHED);
        let is_new = progress.rounds() == 0 && !unfinished.exists();
        disk::create_folder(&unfinished)?;
        disk::remove_drafts(&unfinished);
        let open = |file: RowFile| {
            let path = folder.join(file.name());
            let mut options = File::options();
            let handle = options.write(true).create(true).truncate(false).open(&path);
            Ok((file, handle.map_err(failed("write", &path))?))
        };
        let files = progress.row_files(plan).into_iter().map(open);
        let writer = Arc::new(Writer {
            folder: folder.to_owned(),
            files: files.collect::<Result<_>>()?,
            saved_rounds: Mutex::new(progress.rounds()),
            progress: Mutex::new(progress),
            fault: OnceLock::new(),
        });
        writer.set_aside_later_games(plan)?;
        if !is_new {
            writer.save()?;
        }
        writer.cut_back()?;
        let (running, stopped) = mpsc::channel();
        let kept = Arc::clone(&writer);
        let keep = move || {
            let [mut pause, longest] = PAUSES;
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = longest.min(2 * pause);
                let saved = *lock(&kept.saved_rounds);
                if saved != lock(&kept.progress).rounds() {
                    // The fault is stored, and the next block reports it.
                    let _ = kept.save();
                }
            }
        };
        let thread = thread::Builder::new().name("checkpoints".into());
        let refused = |error| Error::new(format!("cannot start a thread: {error}"));
        let keeper = thread.spawn(keep).map_err(refused)?;
        Ok(Self {
            writer,
            keeper: (running, keeper),
        })
    }

    /// Makes `game` the one that rows are added to. All earlier games must be finished.
    pub fn begin_game(&self, game: usize) -> Result<()> {
        let rows = lock(&self.writer.progress).rows[game].clone();
        if !rows.set_aside {
            return Ok(());
        }
        for (file, handle) in &self.writer.files {
            let mut aside = ExtentReader::open(&file.aside_path(&self.writer.folder, game))?;
            let append = &mut |chunk: &[u8]| self.writer.write(*file, handle, chunk);
            aside.copy(rows.of(*file), append)?;
        }
        lock(&self.writer.progress).rows[game].set_aside = false;
        self.writer.save()?;
        for (file, _) in &self.writer.files {
            // One that stays goes with its folder at the end.
            let _ = fs::remove_file(file.aside_path(&self.writer.folder, game));
        }
        Ok(())
    }

    /// Adds the next block of `game`: all of it, or, after an error, none.
    pub fn append(&self, game: usize, block: &Block<Rows>) -> Result<()> {
        self.writer.check_health()?;
        for ((file, handle), (_, bytes)) in self.writer.files.iter().zip(&block.extract.files) {
            self.writer.write(*file, handle, bytes)?;
        }
        let mut progress = lock(&self.writer.progress);
        progress.games[game].add(&block.tally, &block.timing);
        for (file, bytes) in &block.extract.files {
            progress.rows[game].extend(*file, Extent::of(bytes));
        }
        Ok(())
    }

    /// Puts all that was appended on disk, under a last checkpoint.
    pub fn close(self) -> Result<Progress> {
        let (running, keeper) = self.keeper;
        drop(running);
        // Had it panicked, the checkpoint below would still be written.
        let _ = keeper.join();
        // On a full disk, dropping the half-written block makes room for the checkpoint.
        self.writer.cut_back()?;
        self.writer.save()?;
        Ok(lock(&self.writer.progress).clone())
    }
}

impl Writer {
    /// Moves the rows of the games after the next one out of its way, to extend a run.
    fn set_aside_later_games(&self, plan: &Plan) -> Result<()> {
        let mut progress = lock(&self.progress);
        let Some(next) = progress.next_game(plan) else {
            return Ok(());
        };
        // From the last, so that the rows before those being moved are still in place.
        for game in (next + 1..progress.games.len()).rev() {
            if progress.rows[game].set_aside || progress.games[game].tally.rounds == 0 {
                continue;
            }
            for (file, _) in &self.files {
                let mut rows = ExtentReader::open(&self.folder.join(file.name()))?;
                rows.skip(progress.offset(*file, game))?;
                let mut aside = Draft::new(&file.aside_path(&self.folder, game))?;
                rows.copy(progress.rows[game].of(*file), &mut |chunk| {
                    aside.write(chunk)
                })?;
                aside.publish()?;
            }
            progress.rows[game].set_aside = true;
        }
        Ok(())
    }

    /// Makes each file its header and the rows that are counted, and goes to its end.
    fn cut_back(&self) -> Result<()> {
        let progress = lock(&self.progress);
        for (file, handle) in &self.files {
            let length = progress.offset(*file, progress.games.len());
            let cut = |mut handle: &File| -> io::Result<()> {
                if length == file.header().len() as u64 {
                    handle.rewind()?;
                    handle.write_all(file.header().as_bytes())?;
                }
                handle.set_len(length)?;
                handle.seek(SeekFrom::Start(length)).map(drop)
            };
            cut(handle).map_err(|error| self.failed_on(*file, error))?;
        }
        Ok(())
    }

    fn write(&self, file: RowFile, mut handle: &File, bytes: &[u8]) -> Result<()> {
        let written = handle.write_all(bytes);
        written.map_err(|error| self.failed_on(file, error))
    }

    fn save(&self) -> Result<()> {
        let mut saved_rounds = lock(&self.saved_rounds);
        self.check_health()?;
        let progress = lock(&self.progress).clone();
        let saved = self.write_checkpoint(&progress);
        saved.map_err(|error| self.fault.get_or_init(|| error).clone())?;
        *saved_rounds = progress.rounds();
        Ok(())
    }

    fn write_checkpoint(&self, progress: &Progress) -> Result<()> {
        for (file, handle) in &self.files {
            let synced = handle.sync_data();
            synced.map_err(|error| self.failed_on(*file, error))?;
        }
        let [latest, older] = layout::checkpoints(&self.folder);
        // The first time there is none to keep.
        let _ = fs::rename(&latest, older);
        disk::write_whole(&latest, progress.to_checkpoint()?.as_bytes())?;
        disk::sync_names(&self.folder.join(UNFINISHED));
        disk::sync_names(&self.folder);
        Ok(())
    }

    fn check_health(&self) -> Result<()> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    fn failed_on(&self, file: RowFile, error: io::Error) -> Error {
        Error::file("write", &self.folder.join(file.name()), error)
    }
}
