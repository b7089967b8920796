//! `fogbench gate`

mod arena;
#[cfg(test)]
mod calibration;
mod check;
mod choice;
mod frozen;
mod measure;
mod subjects;
mod update;
mod verdict;

use std::path::{Path, PathBuf};

pub(super) use self::arena::Arena;
use super::Exit;
use super::args::{self, How, Who};
use super::games::Roster;
use crate::error::{Error, Result};
use crate::store::baseline::Baseline;
use crate::store::text_file;

/// Fail if a bot has become weaker than its committed baseline
///
/// It measures each bot in the baseline again, on fresh boards. The exit code is 1 if one is
/// weaker beyond luck, and 4 if one broke. --game, --bot and --hider pick some of the rows, and
/// `--bot NAME=SPEC` holds SPEC to the rows of NAME.
///
/// With --update it measures the named bots and hiders, or else all the built-in ones, and writes
/// their rows. Other rows stay.
#[derive(Debug, clap::Args)]
#[command(mut_arg("games", |arg| arg.help("A game whose rows to check or update; repeat for several")))]
#[command(mut_arg("seed", |arg| arg.help("The seed of the boards and choices [default: 1, and 0 for --update]")))]
#[command(after_help = "Examples:
  fogbench gate --update --baseline baseline.csv --game classic --bot density --rounds 2000
  fogbench gate --baseline baseline.csv")]
pub(super) struct Args {
    /// The CSV file with each bot's earlier strength
    #[arg(long, value_name = "FILE", default_value = "results/baseline.csv")]
    baseline: PathBuf,
    /// Write the baseline instead of checking it
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    who: Who,
    /// A hider whose rows to check or update; repeat for several
    #[arg(long = "hider", value_name = "HIDER")]
    hiders: Vec<String>,
    /// Rounds for each check; --update plays 8 times as many [default: as in the baseline]
    #[arg(long, value_name = "N", value_parser = args::rounds)]
    rounds: Option<u64>,
    /// Include the slow bots
    #[arg(long)]
    slow: bool,
    #[command(flatten)]
    how: How,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    if args.update {
        update::run(args, roster)
    } else {
        check::run(args, roster)
    }
}

/// The baseline at `path`, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Baseline>> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Ok(None);
    }
    let baseline = Baseline::parse(&text_file::read(path)?);
    let baseline = baseline.map_err(|error| Error::file("read the baseline", path, error))?;
    Ok(Some(baseline))
}
