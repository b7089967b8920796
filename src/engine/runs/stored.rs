//! What can be made of a stored run without playing: its report, and the sum of its shards.

use std::path::Path;

use fogbench_games::Result;

use super::handouts::Handouts;
use crate::engine::registry::Registry;
use crate::engine::results::Results;
use crate::report;
use crate::store::files::disk;
use crate::store::{self, GamePlan, GameTallies, Plan, REPORT_FILE};

/// Writes the report of the run in `folder` again.
pub(crate) fn rewrite_report(folder: &Path, registry: &Registry) -> Result<()> {
    let (plan, games) = store::runs::folder::read(folder)?;
    write_report(folder, &plan, &games, registry)
}

/// Joins the shards in `folder` into the files of a run that was never split.
pub(crate) fn merge(folder: &Path, registry: &Registry) -> Result<Results> {
    let busy = "Another process is writing to this folder; waiting for it";
    let (plan, progress) = store::durable::merge::merge(folder, &|| registry.monitor.notice(busy))?;
    write_report(folder, &plan, &progress.games, registry)?;
    Ok(Results::new(&plan, progress.games, Some(folder)))
}

/// Writes the report, and the pages to hand out if there are any.
pub(super) fn write_report(
    folder: &Path,
    plan: &Plan,
    games: &[GameTallies],
    registry: &Registry,
) -> Result<()> {
    let is_spec = |game: &GamePlan| registry.canonical(&game.name).as_ref() == Ok(&game.spec);
    let page = report::report(plan, games, Some(folder), is_spec);
    disk::write_whole(&folder.join(REPORT_FILE), page.as_bytes())?;
    Handouts::refresh(folder, registry)
}
