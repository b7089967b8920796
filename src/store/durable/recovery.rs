//! Finds the furthest point from which a stopped run or shard can go on.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result, bail};

use super::extent::{Extent, ExtentReader, RowsFault};
use super::progress::Progress;
use super::shard::Shard;
use crate::store::files::disk;
use crate::store::runs::layout::{self, SUMS_FILE, TALLIES_FILE, UNFINISHED};
use crate::store::runs::plan::Plan;
use crate::store::tables::timing;

/// The point to go on from.
pub(crate) struct Recovered {
    pub progress: Progress,
    /// What was wrong with a further one, whose rounds must be played again.
    pub setback: Option<Error>,
    /// Whether all is played and stored, so that nothing is left to do.
    pub is_finished: bool,
}

/// A file that records progress, and what it holds.
type Stored = (PathBuf, Result<Progress>);

/// Every record of progress in `folder`, the furthest first, and the unreadable ones last.
pub(in crate::store) fn records(folder: &Path, plan: &Plan, shard: Option<Shard>) -> Vec<Stored> {
    let sums = shard.map(|_| folder.join(SUMS_FILE));
    let checkpoints = layout::checkpoints(folder).into_iter().chain(sums);
    let mut records = Vec::new();
    for path in checkpoints.filter(|path| path.exists()) {
        let record = disk::read(&path, |text| Progress::from_checkpoint(text, plan, shard));
        records.push((path, record));
    }
    let path = folder.join(TALLIES_FILE);
    if shard.is_none() && path.exists() {
        let mut record = disk::read(&path, |text| Progress::from_tallies(text, plan));
        if let Ok(progress) = &mut record {
            timing::read_back(folder, &mut progress.games);
        }
        records.push((path, record));
    }
    records.sort_by_key(|(_, record)| Reverse(record.as_ref().ok().map(Progress::rounds)));
    records
}

/// The furthest record whose rows are whole, or else `start`, the progress before any round.
pub(crate) fn recover(folder: &Path, plan: &Plan, start: Progress) -> Result<Recovered> {
    let is_under_way = folder.join(UNFINISHED).exists();
    let records = records(folder, plan, start.shard);
    if start.shard.is_none() {
        records.iter().try_for_each(check_fits)?;
    }
    let mut faults = Vec::new();
    for (_, record) in records {
        let checked = record.map_err(RowsFault::CutShort).and_then(|progress| {
            if !progress.has_lineups_of(&start) {
                let fault = "the stored sums are of other seekers or hiders than run.toml has";
                return Err(RowsFault::Spoilt(Error::new(fault)));
            }
            check_rows(folder, plan, &progress).map(|()| progress)
        });
        match checked {
            Ok(mut progress) => {
                for (stored, new) in progress.games.iter_mut().zip(start.games) {
                    stored.lineup = new.lineup;
                }
                return Ok(Recovered {
                    is_finished: !is_under_way && progress.next_game(plan).is_none(),
                    setback: faults.into_iter().next().map(Error::from),
                    progress,
                });
            }
            Err(fault) => faults.push(fault),
        }
    }
    let mut files = start.row_files(plan).into_iter();
    if faults.is_empty() && !is_under_way && files.any(|file| folder.join(file.name()).exists()) {
        let name = start.shard.map_or(TALLIES_FILE, |_| SUMS_FILE);
        let missing = format!("{} is missing", folder.join(name).display());
        faults.push(RowsFault::Spoilt(Error::new(missing)));
    }
    // A torn write is mended by playing again, and so is any damage to a shard. Other damage may
    // be a user's edit or a file moved away, which must not cost the run.
    let is_torn = |fault: &RowsFault| is_under_way && matches!(fault, RowsFault::CutShort(_));
    let may_start_over = start.shard.is_some() || faults.iter().any(is_torn);
    match faults.into_iter().next().map(Error::from) {
        Some(fault) if !may_start_over => {
            bail!("{fault}; put the original back to go on, or play the run again in another --out")
        }
        setback => Ok(Recovered {
            progress: start,
            setback,
            is_finished: false,
        }),
    }
}

/// Refuses a record that is whole but does not fit the plan, or that cannot be read just now.
/// Taking it for a torn write would throw its rounds away.
fn check_fits((path, record): &Stored) -> Result<()> {
    match record {
        Err(error) if !Progress::is_torn(path) => {
            bail!("{error}; if it or run.toml was edited, put the original back")
        }
        _ => Ok(()),
    }
}

pub(in crate::store) fn check_rows(
    folder: &Path,
    plan: &Plan,
    progress: &Progress,
) -> Result<(), RowsFault> {
    if progress.rounds() == 0 && folder.join(UNFINISHED).exists() {
        return Ok(());
    }
    for file in progress.row_files(plan) {
        let mut reader = ExtentReader::open(&folder.join(file.name()))?;
        reader.check(Extent::of(file.header().as_bytes()))?;
        for (game, rows) in progress.rows.iter().enumerate() {
            if rows.set_aside {
                ExtentReader::open(&file.aside_path(folder, game))?.check(rows.of(file))?;
            } else {
                reader.check(rows.of(file))?;
            }
        }
    }
    Ok(())
}
