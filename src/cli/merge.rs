//! `fogbench merge`

use std::path::PathBuf;

use super::games::Roster;
use super::interrupt::Deadline;
use super::{Exit, play_run, resume, tables, terminal};
use crate::error::Result;
use crate::store::merge::merge;

/// Join the shards in a run folder into the files of an unsharded run
///
/// If a shard is missing, unfinished, damaged or from another run, it is named and nothing is
/// written. No bot is started. Afterwards the folder shards/ may be deleted.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  fogbench tourney --game classic --rounds 1000 --shard 0/2 --out results/halves
  fogbench tourney --game classic --rounds 1000 --shard 1/2 --out results/halves
  fogbench merge results/halves")]
pub(super) struct Args {
    /// The folder that the shards were given as --out
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Exit with 0 even if some bots broke
    #[arg(long)]
    keep_going: bool,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let folder = resume::path_word(&args.folder);
    let _deadline = Deadline::start(format!("Interrupted. To go on: fogbench merge {folder}"));
    let on_wait = || terminal::tell("Another process is writing to this folder; waiting for it");
    let (plan, progress) = merge(&args.folder, on_wait)?;
    for game in &progress.games {
        terminal::print(tables::of_game(game))?;
    }
    play_run::finish(
        &args.folder,
        &plan,
        &progress.games,
        roster,
        args.keep_going,
    )
}
