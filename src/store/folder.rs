//! Making a run folder, ending it, and reading it back.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) use super::disk::write_whole;
use super::disk::{self, Lock, failed};
use super::journal::UNFINISHED;
use super::plan::{Plan, RunKind};
use super::progress::Progress;
use super::shard::{self, SUMS_FILE};
use super::tallies::GameTallies;
use super::{recovery, tables};
use crate::error::{Error, Result};

pub(crate) const PLAN_FILE: &str = "run.toml";
pub(crate) const TALLIES_FILE: &str = "tallies.json";
/// The copy of the boards that `solo --boards` hunted.
pub(crate) const BOARDS_FILE: &str = "boards.txt";

/// The folder of a run or of a shard, which no other process writes to while this value lives.
pub(crate) struct RunFolder {
    path: PathBuf,
    _lock: Lock,
}

impl RunFolder {
    /// Refuses a `path` that already holds something.
    pub fn check_free(path: &Path) -> Result<()> {
        if disk::is_vacant(path).map_err(failed("write results to", path))? {
            return Ok(());
        }
        let cure = if holds_run(path) && !shard::awaits_merge(path) {
            "choose another --out, or go on with its run by --resume"
        } else {
            "choose another --out"
        };
        Err(Error::new(format!(
            "{} is not empty, and results are never overwritten; {cure}",
            path.display()
        )))
    }

    /// Takes the empty folder `out`, or else a new dated one under results/.
    pub fn create(out: Option<&Path>, kind: RunKind) -> Result<Self> {
        let path = out.map_or_else(|| new_dated_folder(kind), |path| Ok(path.to_owned()))?;
        Self::check_free(&path)?;
        disk::create_folder(&path)?;
        let folder = Self::take(&path)?;
        // Another run may have come and gone since the first look.
        Self::check_free(&path).map(|()| folder)
    }

    /// Takes a folder that exists, unless another process has it.
    pub fn take(path: &Path) -> Result<Self> {
        Self::locked(path, || {
            Err(Error::new(format!(
                "{} is in use by another fogbench; wait until that ends, or choose another --out",
                path.display()
            )))
        })
    }

    /// Takes a folder that exists. If another process has it, calls `on_wait` and waits.
    pub fn wait_for(path: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        Self::locked(path, || {
            on_wait();
            Ok(())
        })
    }

    fn locked(path: &Path, when_busy: impl FnOnce() -> Result<()>) -> Result<Self> {
        Ok(Self {
            _lock: Lock::take(path, when_busy)?,
            path: path.to_owned(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_plan(&self, plan: &Plan) -> Result<()> {
        write_whole(&self.path.join(PLAN_FILE), plan.to_text()?.as_bytes())
    }

    /// Writes what derives from `progress`, whose rows are on disk: the tables of a run, or the
    /// sums of a finished shard. If no rounds are left, the checkpoints go.
    pub fn conclude(&self, plan: &Plan, progress: &Progress) -> Result<()> {
        let is_finished = progress.next_game(plan).is_none();
        let write = |name: &str, bytes: &[u8]| write_whole(&self.path.join(name), bytes);
        if progress.shard.is_none() {
            for (name, bytes) in tables::render(plan.command, &progress.games) {
                write(name, &bytes)?;
            }
            write(TALLIES_FILE, progress.to_tallies()?.as_bytes())?;
        } else if is_finished {
            write(SUMS_FILE, progress.to_checkpoint()?.as_bytes())?;
        }
        disk::sync_names(&self.path);
        let unfinished = self.path.join(UNFINISHED);
        if is_finished && unfinished.exists() {
            fs::remove_dir_all(&unfinished).map_err(failed("remove", &unfinished))?;
        }
        Ok(())
    }
}

/// Whether a run has been started in `folder`.
pub(crate) fn holds_run(folder: &Path) -> bool {
    folder.join(PLAN_FILE).exists()
}

/// Reads the plan of the run in `folder`, and its tallies so far. It starts no bot, and whatever
/// it returns is safe to index by its lineup and to compute with.
pub(crate) fn read(folder: &Path) -> Result<(Plan, Vec<GameTallies>)> {
    let plan = Plan::read(folder)?;
    let furthest = recovery::records(folder, &plan, None).into_iter().next();
    let progress = furthest.unwrap_or_else(|| {
        let cure = if shard::awaits_merge(folder) {
            "join its shards with `fogbench merge`".to_owned()
        } else {
            format!("go on with `fogbench {} --resume`", plan.command.word())
        };
        let folder = folder.display();
        Err(Error::new(format!(
            "{folder} has no {TALLIES_FILE}; {cure}"
        )))
    })?;
    Ok((plan, progress.games))
}

fn new_dated_folder(kind: RunKind) -> Result<PathBuf> {
    let parent = Path::new("results");
    let failed = |error| Error::file("create a folder in", parent, format!("{error}; use --out"));
    fs::create_dir_all(parent).map_err(failed)?;
    let now = jiff::Zoned::now();
    let name = format!("{}-{}", now.strftime("%Y-%m-%d-%H%M%S"), kind.word());
    let (mut path, mut copy) = (parent.join(&name), 1);
    loop {
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            Err(error) => return Err(failed(error)),
        }
        path = parent.join(format!("{name}-{copy}"));
    }
}
