//! Run folders: the plan of a run, its rows as they are played, and its summaries.

pub(crate) mod ahead;
pub(crate) mod baseline;
pub(crate) mod cells;
pub(crate) mod difference;
pub(crate) mod disk;
pub(crate) mod entrant;
mod extent;
pub(crate) mod fingerprint;
pub(crate) mod folder;
mod format;
pub(crate) mod journal;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod merge;
pub(crate) mod plan;
pub(crate) mod progress;
pub(crate) mod recovery;
pub(crate) mod rows;
pub(crate) mod shard;
pub(crate) mod shell;
mod soundness;
pub(crate) mod summary;
mod tables;
pub(crate) mod tallies;
pub(crate) mod text_file;
mod timing;

pub(crate) use baseline::{Baseline, BaselineRow, Figures, MeasuredAs, MeasuredBot};
pub(crate) use entrant::{Entrant, OutsideSettings};
pub(crate) use folder::RunFolder;
pub(crate) use format::{FORMAT, check_format};
pub(crate) use layout::{BOARDS_FILE, REPORT_FILE};
pub(crate) use lookup::StoredRound;
pub(crate) use plan::{GamePlan, Plan, RunKind};
pub(crate) use summary::{Matchup, Pairing, Standing};
pub(crate) use tallies::GameTallies;
