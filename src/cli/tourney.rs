//! `fogbench tourney`

use super::args::RunArgs;
use super::games::Roster;
use super::setup::Request;
use super::{Exit, play_run};
use crate::error::Result;
use crate::store::plan::RunKind;
use crate::store::shard::Shard;

/// Play a round robin, and write win rates and move counts to CSV
///
/// In each round every pair of bots plays two games on the same boards, with the seats swapped.
/// Without --bot, all the bots play that are not marked slow.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench tourney
  fogbench tourney --game classic --bot parity --bot sly=density:hider=edges --rounds 5000
  fogbench tourney --game torpedo --bot density --bot parity --rounds 100 --out results/long
  fogbench tourney --resume --out results/long --rounds 1000")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// Leave out games.csv, which has a row for every game
    #[arg(long)]
    summary_only: bool,
    /// Play only share I of N, counted from 0, into a common --out; `merge` joins the shares
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let bots = args.run.who.entrants()?;
    let request = Request::new(RunKind::Tourney, bots, args.run.rounds);
    let run = RunArgs {
        shard: args.shard,
        ..args.run.clone()
    };
    play_run::run(&run, roster, &request, args.summary_only)
}
