//! The names of the files in a run folder, and what their presence tells.

use std::path::{Path, PathBuf};

/// Where a run goes that is given no folder.
pub(crate) const DATED_RUNS: &str = "results";
pub(crate) const PLAN_FILE: &str = "run.toml";
pub(crate) const REPORT_FILE: &str = "report.html";
pub(crate) const PUBLIC_FILE: &str = "public.html";
/// The folder with a page for each entrant.
pub(crate) const FEEDBACK_FOLDER: &str = "feedback";
pub(in crate::store) const TALLIES_FILE: &str = "tallies.json";
pub(in crate::store) const TIMING_FILE: &str = "timing.csv";
/// The copy of the boards that `solo --boards` hunted.
pub(crate) const BOARDS_FILE: &str = "boards.txt";
pub(in crate::store) const SHARDS_FOLDER: &str = "shards";
/// The last checkpoint of a shard. Only a finished shard has it.
pub(in crate::store) const SUMS_FILE: &str = "sums";
/// The folder, within that of a run or a shard, that exists only until it is finished.
pub(in crate::store) const UNFINISHED: &str = "unfinished";

/// The latest checkpoint in `folder`, and the one before it.
pub(in crate::store) fn checkpoints(folder: &Path) -> [PathBuf; 2] {
    ["checkpoint", "checkpoint.old"].map(|name| folder.join(UNFINISHED).join(name))
}

/// The rounds in `folder` that were finished out of turn.
pub(in crate::store) fn early_blocks(folder: &Path) -> PathBuf {
    folder.join(UNFINISHED).join("ahead")
}

/// Whether a run has been started in `folder`.
pub(crate) fn holds_run(folder: &Path) -> bool {
    folder.join(PLAN_FILE).exists()
}

/// Whether `run` is in shards that have not been merged.
pub(crate) fn awaits_merge(run: &Path) -> bool {
    has_shards(run) && !run.join(TALLIES_FILE).exists()
}

pub(in crate::store) fn has_shards(run: &Path) -> bool {
    run.join(SHARDS_FOLDER).is_dir()
}
