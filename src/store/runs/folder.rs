//! Making a run folder, ending it, and reading it back.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, bail};

use super::difference;
use super::layout::{
    DATED_RUNS, PLAN_FILE, SHARDS_FOLDER, SUMS_FILE, TALLIES_FILE, UNFINISHED, awaits_merge,
    has_shards, holds_run,
};
use super::plan::Plan;
use crate::store::durable::progress::Progress;
use crate::store::durable::recovery;
use crate::store::durable::shard::{self, Shard};
use crate::store::files::disk::{self, failed, write_whole};
use crate::store::tables::summaries;
use crate::store::tables::tallies::GameTallies;

/// The folder of a run or of a shard, which no other process writes to while this value lives.
pub(crate) struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Refuses a `path` that already holds something.
    pub fn check_free(path: &Path) -> Result<()> {
        if disk::is_vacant(path).map_err(failed("write results to", path))? {
            return Ok(());
        }
        let cure = if holds_run(path) && !awaits_merge(path) {
            "choose another --out, or go on with its run by --resume"
        } else {
            "choose another --out"
        };
        bail!(
            "{} is not empty, and results are never overwritten; {cure}",
            path.display()
        )
    }

    /// Refuses a `path` that holds anything but a run in shards.
    pub fn check_open_to_shards(path: &Path) -> Result<()> {
        // In this order, because the first shard may be making the folder right now.
        match Self::check_free(path) {
            Err(_) if has_shards(path) => Ok(()),
            Err(_) if holds_run(path) => bail!(
                "the run in {} is not in shards; choose another --out",
                path.display()
            ),
            checked => checked,
        }
    }

    /// Takes the empty folder `out`, or else a new dated one under results/.
    pub fn create(out: Option<&Path>, command: &str) -> Result<Self> {
        let path = out.map_or_else(|| new_dated_folder(command), |path| Ok(path.to_owned()))?;
        Self::check_free(&path)?;
        disk::create_folder(&path)?;
        let folder = Self::take(&path)?;
        // Another run may have come and gone since the first look.
        Self::check_free(&path).map(|()| folder)
    }

    /// Takes a folder that exists, unless another process has it.
    pub fn take(path: &Path) -> Result<Self> {
        let in_use = format!(
            "{} is in use by another fogbench; wait until that ends, or choose another --out",
            path.display()
        );
        Self::locked(path, &|| Err(Error::new(&in_use)))
    }

    /// Takes a folder that exists. If another process has it, calls `on_wait` and waits.
    pub fn wait_for(path: &Path, on_wait: &dyn Fn()) -> Result<Self> {
        Self::locked(path, &|| {
            on_wait();
            Ok(())
        })
    }

    /// Starts a `run` in shards with `plan`, unless another shard has just done so with its own.
    pub fn begin_shards(run: &Path, plan: &Plan) -> Result<()> {
        if !holds_run(run) {
            Self::check_open_to_shards(run)?;
            disk::create_folder(run)?;
            let root = Self::wait_for(run, &|| ())?;
            Self::check_open_to_shards(run)?;
            disk::create_folder(&run.join(SHARDS_FOLDER))?;
            if !holds_run(run) {
                root.write_plan(plan)?;
            }
        }
        Ok(())
    }

    /// Joins the `run` of `plan`, and takes the folder of `shard`. If another process is playing
    /// the same shard, calls `on_wait` and waits for it to end.
    pub fn join(run: &Path, shard: Shard, plan: &Plan, on_wait: &dyn Fn()) -> Result<Self> {
        let check_same_run =
            |path: &Path| difference::refuse_any(path, &Plan::read_to_continue(path)?, plan);
        Self::check_open_to_shards(run)?;
        check_same_run(run)?;
        let other = shard::present(run)?.next();
        if let Some(other) = other.filter(|s| s.count != shard.count) {
            bail!(
                "the run in {} has {} shards, not {}; keep that number, or choose another --out",
                run.display(),
                other.count,
                shard.count
            );
        }
        let path = shard.folder(run);
        disk::create_folder(&path)?;
        let folder = Self::wait_for(&path, on_wait)?;
        if holds_run(&path) {
            check_same_run(&path)?;
        } else {
            folder.write_plan(plan)?;
        }
        Ok(folder)
    }

    fn locked(path: &Path, when_busy: &dyn Fn() -> Result<()>) -> Result<Self> {
        Ok(Self {
            _lock: disk::lock(path, when_busy)?,
            path: path.to_owned(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_plan(&self, plan: &Plan) -> Result<()> {
        let text = toml::to_string(plan);
        let text = text.map_err(|error| Error::new(format!("cannot store the plan: {error}")))?;
        write_whole(&self.path.join(PLAN_FILE), text.as_bytes())
    }

    /// Writes what derives from `progress`, whose rows are on disk: the tables of a run, or the
    /// sums of a finished shard. If no rounds are left, the checkpoints go.
    pub fn conclude(&self, plan: &Plan, progress: &Progress) -> Result<()> {
        let is_finished = progress.next_game(plan).is_none();
        let write = |name: &str, bytes: &[u8]| write_whole(&self.path.join(name), bytes);
        if progress.shard.is_none() {
            for records in summaries::all(plan.command, &progress.games) {
                let (name, text) = records.to_csv();
                write(&name, text.as_bytes())?;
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

/// Reads the plan of the run in `folder`, and its tallies so far. It starts no bot, and whatever
/// it returns is safe to index by its lineup and to compute with.
pub(crate) fn read(folder: &Path) -> Result<(Plan, Vec<GameTallies>)> {
    let plan = Plan::read(folder)?;
    furthest(folder, &plan).map(|progress| (plan, progress.games))
}

/// How far the run of `plan` in `folder` has come.
pub(in crate::store) fn furthest(folder: &Path, plan: &Plan) -> Result<Progress> {
    if let Some((_, furthest)) = recovery::records(folder, plan, None).into_iter().next() {
        return furthest;
    }
    let cure = if awaits_merge(folder) {
        "join its shards with `fogbench merge`".to_owned()
    } else {
        format!("go on with `fogbench {} --resume`", plan.command.word())
    };
    bail!("{} has no {TALLIES_FILE}; {cure}", folder.display())
}

fn new_dated_folder(command: &str) -> Result<PathBuf> {
    let parent = Path::new(DATED_RUNS);
    let failed = |error| Error::file("create a folder in", parent, format!("{error}; use --out"));
    fs::create_dir_all(parent).map_err(failed)?;
    let now = chrono::Local::now();
    let name = format!("{}-{command}", now.format("%Y-%m-%d-%H%M%S"));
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
