//! Rounds that were finished while an earlier one was still being played. They wait in a file of
//! their own, because rows and sums are stored only in order.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::progress::{Progress, from_sealed, to_sealed};
use super::soundness;
use crate::run::schedule::EarlyStore;
use crate::run::{Block, Extract, Tally, Timing};
use crate::store::files::disk;
use crate::store::runs::layout;
use crate::store::runs::plan::Plan;
use crate::store::tables::rows::Rows;
use crate::store::tables::tallies::GameTallies;

/// A stop must be quick, and rounds with more rows than this are quick to play again.
const MOST_ROW_BYTES: usize = 16 << 20;

/// The file, as one game of a run uses it. Whatever goes wrong with it costs only time.
pub(crate) struct EarlyBlocksFile<'a> {
    path: PathBuf,
    plan: &'a Plan,
    start: &'a Progress,
    game: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredBlock {
    game: usize,
    rounds: Range<u64>,
    tally: Tally,
    timing: Vec<Timing>,
    /// By file.
    rows: Vec<String>,
}

impl<'a> EarlyBlocksFile<'a> {
    /// For `game` of the run or shard in `folder`, which goes on from `start`.
    pub fn new(folder: &Path, plan: &'a Plan, start: &'a Progress, game: usize) -> Self {
        Self {
            path: layout::early_blocks(folder),
            plan,
            start,
            game,
        }
    }

    /// `stored` as a block, if it is a sound one within the rounds that are `left`.
    fn revive(&self, stored: StoredBlock, left: &Range<u64>) -> Option<Block<Rows>> {
        let (rounds, files) = (stored.rounds, self.start.row_files(self.plan));
        let game = GameTallies {
            lineup: self.start.games[self.game].lineup.clone(),
            tally: stored.tally,
            timing: stored.timing,
        };
        let planned = &self.plan.games[self.game];
        let fits = stored.game == self.game
            && (left.start <= rounds.start && rounds.start < rounds.end && rounds.end <= left.end)
            && game.tally.rounds == rounds.end - rounds.start
            && stored.rows.len() == files.len()
            && soundness::check(&game, self.plan, planned, rounds.clone()).is_ok();
        let rows = stored.rows.into_iter().map(String::into_bytes);
        let files = files.into_iter().zip(rows).collect();
        fits.then_some(Block {
            rounds,
            tally: game.tally,
            timing: game.timing,
            extract: Rows { files },
        })
    }
}

impl EarlyStore<Rows> for EarlyBlocksFile<'_> {
    fn take(&mut self) -> Vec<Block<Rows>> {
        let stored: Vec<StoredBlock> = disk::read(&self.path, from_sealed).unwrap_or_default();
        let mut left = self.start.left(self.plan, self.game);
        let revive = |stored| {
            let block = self.revive(stored, &left)?;
            left.start = block.rounds.end;
            Some(block)
        };
        stored.into_iter().filter_map(revive).collect()
    }

    fn keep(&mut self, blocks: &[&Block<Rows>]) {
        let mut bytes = 0;
        let fitting = blocks.iter().take_while(|block| {
            bytes += block.extract.bytes();
            bytes <= MOST_ROW_BYTES
        });
        let store = |block: &&Block<Rows>| {
            let rows = block.extract.files.iter();
            StoredBlock {
                game: self.game,
                rounds: block.rounds.clone(),
                tally: block.tally.clone(),
                timing: block.timing.clone(),
                rows: Vec::from_iter(rows.map(|(_, rows)| String::from_utf8_lossy(rows).into())),
            }
        };
        let stored = Vec::from_iter(fitting.map(store));
        if !stored.is_empty() {
            let _ =
                to_sealed(&stored).and_then(|text| disk::write_whole(&self.path, text.as_bytes()));
        }
    }
}
