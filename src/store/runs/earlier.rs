//! A finished run that a new one takes hunts from.

use std::ops::Range;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, bail};

use super::folder;
use super::layout::UNFINISHED;
use super::lookup::StoredRound;
use super::plan::Plan;
use crate::run::batch::Record;
use crate::store::durable::progress::Progress;
use crate::store::durable::recovery;
use crate::store::files::shell::path_word;
use crate::store::tables::rows::RowFile;
use crate::store::tables::tallies::GameTallies;

pub(crate) struct EarlierRun {
    pub folder: PathBuf,
    pub plan: Plan,
    progress: Progress,
}

impl EarlierRun {
    /// Reads the run in `folder`, and checks all its rows against their checksums.
    pub fn open(folder: &Path) -> Result<Self> {
        let plan = Plan::read_to_continue(folder)?;
        if plan.exact {
            bail!("it is from `solo --exact`, which keeps no hunts");
        }
        let progress = folder::furthest(folder, &plan)?;
        let is_finished = progress.next_game(&plan).is_none();
        if !is_finished || folder.join(UNFINISHED).exists() {
            let (command, folder) = (plan.command.word(), path_word(folder));
            bail!("it is unfinished; first run `fogbench {command} --resume --out {folder}`");
        }
        recovery::check_rows(folder, &plan, &progress).map_err(|fault| {
            let fault = Error::from(fault);
            Error::new(format!("{fault}; put the original back"))
        })?;
        Ok(Self {
            folder: folder.to_owned(),
            plan,
            progress,
        })
    }

    pub fn tallies(&self, game: usize) -> &GameTallies {
        &self.progress.games[game]
    }

    /// Whether it has the hunts of its slow bots.
    pub fn has_slow_hunts(&self) -> bool {
        self.progress.keeps(RowFile::Slow)
    }

    /// The hunts that it kept of these `rounds` of `game`, as far as they can be read.
    pub fn records(&self, game: usize, rounds: Range<u64>) -> Vec<Record> {
        let tallies = self.tallies(game);
        let first = StoredRound {
            folder: &self.folder,
            plan: &self.plan,
            game,
            tallies,
            number: rounds.start,
        };
        let files = [RowFile::Recorded, RowFile::Slow].into_iter();
        let files = files.filter(|&file| self.progress.keeps(file));
        files
            .flat_map(|file| first.records(file, rounds.end).unwrap_or_default())
            .collect()
    }
}
