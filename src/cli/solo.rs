//! `fogbench solo`

use std::path::PathBuf;

use fogbench_games::Result;

use super::args::RunArgs;
use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::run;
use crate::engine::request::BoardSource;
use crate::engine::tournament::Tournament;
use crate::store::RunKind;

/// Measure the shots that each bot needs, with no rival
///
/// Each round is two hunts against each hider. A bot's own hider plays no part.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench solo --game classic --bot density --hider uniform --hider edges
  fogbench solo --game torpedo --bot posterior --exact
  fogbench boards --game torpedo -n 10 > my-boards.txt
  fogbench solo --game torpedo --boards my-boards.txt --each-hunt")]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,
    /// A hider whose boards to hunt; repeat for several [default: uniform]
    #[arg(long = "hider", value_name = "HIDER")]
    hiders: Vec<String>,
    /// Hunt the boards in this file, once each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rounds", "hiders"])]
    boards: Option<PathBuf>,
    /// Hunt every legal board, with no sampling error; for seekers that use no chance
    #[arg(long, conflicts_with_all = ["rounds", "hiders", "boards", "each_hunt"])]
    exact: bool,
    /// Also write hunts.csv, with the board and the moves of every hunt
    #[arg(long)]
    each_hunt: bool,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: Args, tournament: Tournament, console: &Console) -> Result<Exit> {
    let tournament = tournament.each_hunt(args.each_hunt);
    let tournament = args.run.apply(tournament, console);
    let mut tournament = args.hiders.iter().fold(tournament, Tournament::hider);
    tournament.request.boards = args.boards.map(BoardSource::File);
    if args.exact {
        tournament = tournament.exact();
    }
    run::play_and_report(tournament, RunKind::Solo, args.json, console)
}
