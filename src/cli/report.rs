//! `fogbench report`

use std::path::PathBuf;

use super::exit::Exit;
use super::run;
use crate::engine::registry::Registry;
use crate::engine::runs::stored;
use crate::error::Result;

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

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    stored::rewrite_report(&args.folder, registry)?;
    run::name_report(&args.folder).map(|()| Exit::Done)
}
