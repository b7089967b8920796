//! Every file format: run folders, baselines and saved games.

pub(crate) mod baseline;
pub(crate) mod bots;
pub(crate) mod durable;
pub(crate) mod files;
pub(crate) mod runs;
pub(crate) mod saved_game;
pub(crate) mod tables;

pub(crate) use baseline::{Baseline, BaselineRow, Figures, MeasuredAs, MeasuredBot};
pub(crate) use bots::entrant::{Entrant, OutsideSettings};
pub(crate) use runs::folder::RunFolder;
pub(crate) use runs::layout::{BOARDS_FILE, REPORT_FILE};
pub(crate) use runs::lookup::StoredRound;
pub(crate) use runs::plan::{GamePlan, Plan, RunKind};
pub(crate) use tables::summary::{Absentee, Matchup, Pairing, Standing};
pub(crate) use tables::tallies::GameTallies;
