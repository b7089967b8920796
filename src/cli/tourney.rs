//! `fogbench tourney`

use super::args::RunArgs;
use super::games::Roster;
use super::setup::Request;
use super::{Exit, play_run};
use crate::error::Result;
use crate::store::plan::RunKind;

/// Play a round robin, and write win rates and move counts to CSV
///
/// In each round every pair of bots plays two games on the same boards, with the seats swapped.
/// Without --bot, all the bots play that are not marked slow.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench tourney
  fogbench tourney --game classic --bot parity --bot sly=density:hider=edges --rounds 5000")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Leave out games.csv, which has a row for every game
    #[arg(long)]
    summary_only: bool,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let bots = args.run.who.entrants()?;
    let request = Request::new(RunKind::Tourney, bots, args.run.rounds);
    play_run::run(&args.run, roster, &request, args.summary_only)
}
