//! `fogbench report`

use std::path::{Path, PathBuf};

use super::games::Roster;
use super::{Exit, terminal};
use crate::error::Result;
use crate::report;
use crate::store::plan::{GamePlan, Plan};
use crate::store::tallies::GameTallies;
use crate::store::{disk, folder};

const REPORT_FILE: &str = "report.html";

/// Write a run's report.html again
///
/// The report is one file of tables and charts that works offline. `tourney` and `solo` write it
/// when they end.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench report results/published")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let (plan, results) = folder::read(&args.folder)?;
    write(&args.folder, &plan, &results, roster)?;
    Ok(Exit::Done)
}

/// Writes the report of the run in `folder`, and says where it is.
pub(super) fn write(
    folder: &Path,
    plan: &Plan,
    results: &[GameTallies],
    roster: &Roster,
) -> Result<()> {
    let is_spec = |game: &GamePlan| {
        roster
            .canonical(&game.name)
            .is_ok_and(|spec| spec == game.spec)
    };
    let (path, page) = (
        folder.join(REPORT_FILE),
        report::report(plan, results, folder, is_spec),
    );
    disk::write_whole(&path, page.as_bytes())?;
    terminal::print(format_args!("The report is {}", path.display()))
}
