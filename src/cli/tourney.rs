//! `fogbench tourney`

use fogbench_games::Result;

use super::args::{RunArgs, SeriesArgs};
use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::run;
use crate::engine::tournament::Tournament;
use crate::store::RunKind;
use crate::store::durable::shard::Shard;

/// Play a round robin, and write win rates and move counts to CSV
///
/// In each round every pair of bots plays two games, with the seats swapped.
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
    #[command(flatten)]
    series: SeriesArgs,
    /// Give this bot an Elo of 0, so that ratings compare across fields; repeat for games with other bots
    #[arg(long = "anchor", value_name = "BOT")]
    anchors: Vec<String>,
    /// Leave out games.csv, which has a row for every game
    #[arg(long)]
    summary_only: bool,
    /// Play only share I of N, counted from 0, into a common --out; `merge` joins the shares
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: Args, tournament: Tournament, console: &Console) -> Result<Exit> {
    let tournament = tournament.summary_only(args.summary_only);
    let tournament = args.anchors.iter().fold(tournament, Tournament::anchor);
    let mut tournament = args.run.apply(tournament, console);
    tournament.request.shard = args.shard;
    tournament.request.series = args.series.series;
    run::play_and_report(tournament, RunKind::Tourney, args.json, console)
}
