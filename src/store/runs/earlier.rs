//! A finished run that a new one takes hunts from.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, Seat, bail};

use super::folder;
use super::layout::UNFINISHED;
use super::lookup::{StoredRound, StoredRow};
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
        let bots = places(tallies.lineup.bots.iter().map(|bot| &bot.label));
        let hiders = places(tallies.lineup.hiders.iter().map(|hider| &hider.name));
        let record = |row: StoredRow| {
            Some(Record {
                round: row.get("round").parse().ok()?,
                seat: *Seat::BOTH.get(row.get("seat").parse::<usize>().ok()?)?,
                bot: *bots.get(row.get("bot"))?,
                hider: *hiders.get(row.get("hider"))?,
                rival: bots.get(row.get("rival")).copied(),
                number: None,
                hunt: row.hunt().ok()?,
            })
        };
        let files = [RowFile::Recorded, RowFile::Slow].into_iter();
        let files = files.filter(|&file| self.progress.keeps(file));
        let rows = files.flat_map(|file| first.rows(file, rounds.end).unwrap_or_default());
        rows.filter_map(record).collect()
    }
}

fn places<'a>(names: impl Iterator<Item = &'a String>) -> HashMap<&'a str, usize> {
    names.map(String::as_str).zip(0..).collect()
}
