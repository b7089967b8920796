//! Making a run folder, writing its files, and reading them back.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::plan::{Plan, RunKind};
use super::results::Results;
use super::rows::{Log, Rows};
use super::tables;
use crate::error::{Error, Result};

pub(crate) const PLAN_FILE: &str = "run.toml";
pub(crate) const TALLIES_FILE: &str = "tallies.json";
/// The copy of the boards that `solo --boards` hunted.
pub(crate) const BOARDS_FILE: &str = "boards.txt";

/// A folder that a run is being written to.
pub(crate) struct RunFolder {
    path: PathBuf,
    kind: RunKind,
    logs: Vec<File>,
}

impl RunFolder {
    /// Refuses a `path` that already holds something.
    pub fn check_free(path: &Path) -> Result<()> {
        match fs::read_dir(path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Ok(false) => Err(Error::new(format!(
                "{} is not empty, and results are never overwritten; choose another --out",
                path.display()
            ))),
            Err(error) => Err(Error::file("write results to", path, error)),
        }
    }

    /// Starts a run in `out`, or else in a new dated folder under results/.
    pub fn create(out: Option<&Path>, plan: &Plan, logs: &[Log]) -> Result<Self> {
        let path = match out {
            Some(path) => {
                Self::check_free(path)?;
                fs::create_dir_all(path).map_err(|error| Error::file("create", path, error))?;
                path.to_owned()
            }
            None => new_dated_folder(plan.command)?,
        };
        let text = toml::to_string(plan).map_err(|error| Error::new(error.to_string()))?;
        write_whole(&path.join(PLAN_FILE), text.as_bytes())?;
        let open = |log: &Log| {
            let path = path.join(log.file());
            let mut file = File::create_new(&path).map_err(|e| Error::file("create", &path, e))?;
            let written = file.write_all(log.header().as_bytes());
            written.map_err(|error| Error::file("write", &path, error))?;
            Ok(file)
        };
        Ok(Self {
            logs: logs.iter().map(open).collect::<Result<_>>()?,
            kind: plan.command,
            path,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds a block's rows to the logs.
    pub fn append(&mut self, rows: &Rows) -> Result<()> {
        for (file, (log, bytes)) in self.logs.iter_mut().zip(&rows.logs) {
            let failed = |error| Error::file("write", &self.path.join(log.file()), error);
            file.write_all(bytes).map_err(failed)?;
        }
        Ok(())
    }

    /// Writes the tallies and every table that derives from them.
    pub fn summarise(&self, results: &Results) -> Result<()> {
        let json = serde_json::to_string(results).map_err(|error| Error::new(error.to_string()))?;
        write_whole(&self.path.join(TALLIES_FILE), (json + "\n").as_bytes())?;
        for (file, bytes) in tables::render(self.kind, results) {
            write_whole(&self.path.join(file), &bytes)?;
        }
        Ok(())
    }
}

/// Reads the plan and the results of the run in `folder`. It starts no bot.
pub(crate) fn read(folder: &Path) -> Result<(Plan, Results)> {
    let (plan, tallies) = (folder.join(PLAN_FILE), folder.join(TALLIES_FILE));
    let text = |path: &Path| fs::read_to_string(path).map_err(|e| Error::file("read", path, e));
    Ok((
        toml::from_str(&text(&plan)?).map_err(|error| Error::file("read", &plan, error))?,
        serde_json::from_str(&text(&tallies)?).map_err(|e| Error::file("read", &tallies, e))?,
    ))
}

/// Replaces the file at `path` in one step, so that nobody ever finds half of it.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        // Opened as any new file is: a temporary file's private mode would hide shared results.
        let mut file = tempfile::Builder::new()
            .make_in(folder.unwrap_or(Path::new(".")), |path| {
                File::create_new(path)
            })?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(|error| Error::file("write", path, error))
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
