//! `fogbench solo`

use std::path::{Path, PathBuf};

use super::args::RunArgs;
use super::games::Roster;
use super::setup::Request;
use super::{Exit, entrants, play_run};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::store::plan::RunKind;
use crate::store::text_file;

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
    /// Hunt the boards in this file, one a line, once each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rounds", "hiders"])]
    boards: Option<PathBuf>,
    /// Hunt every legal board, with no sampling error; for seekers that use no chance
    #[arg(long, conflicts_with_all = ["rounds", "hiders", "boards", "each_hunt"])]
    exact: bool,
    /// Also write hunts.csv, with the board and the moves of every hunt
    #[arg(long)]
    each_hunt: bool,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let bots = args.run.who.entrants()?;
    let request = Request {
        hiders: entrants::parse(&args.hiders, args.run.who.allowance)?,
        boards: args.boards.clone(),
        each_hunt: args.each_hunt,
        exact: args.exact,
        ..Request::new(RunKind::Solo, bots, args.run.rounds)
    };
    play_run::run(&args.run, roster, &request, false)
}

/// Reads a file of legal boards, one a line.
pub(super) fn read_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<G::Board>> {
    let text = text_file::read(path)?;
    let boards = text_file::meaningful_lines(&text).map(|(number, line)| {
        let board = game.parse_board(line);
        board.map_err(|error| error.within(format_args!("{}, line {number}", path.display())))
    });
    let boards = boards.collect::<Result<Vec<_>>>()?;
    if boards.is_empty() {
        return Err(Error::new(format!(
            "{} holds no board; write one a line, as `fogbench boards` prints them",
            path.display()
        )));
    }
    Ok(boards)
}
