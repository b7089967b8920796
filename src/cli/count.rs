//! `fogbench count`

use super::args::DEFAULT_GAMES;
use super::games::{Loaded, Roster};
use super::{Exit, terminal};
use crate::error::{Error, Result, excerpt};
use crate::game::Game;

/// Print the exact number of legal boards
///
/// With one game it prints the bare number; with several, each number and its game.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench count --game classic:touch=none")]
pub(super) struct Args {
    /// A game, as NAME[:key=value,...]; repeat for several
    #[arg(long = "game", value_name = "GAME", default_values = DEFAULT_GAMES)]
    games: Vec<String>,
}

pub(super) fn run(args: &Args, roster: &Roster) -> Result<Exit> {
    let games = args.games.iter().map(|name| roster.load(name));
    for (game, name) in games.collect::<Result<Vec<_>>>()?.iter().zip(&args.games) {
        let count = game.count().map_err(|error| error.within(excerpt(name)))?;
        if args.games.len() == 1 {
            terminal::print(count)?;
        } else {
            terminal::print(format_args!("{count}\t{name}"))?;
        }
    }
    Ok(Exit::Done)
}

pub(super) fn legal_boards<G: Game>(loaded: &Loaded<G>) -> Result<u128> {
    let counting = loaded.game.extras().counting;
    let counting = counting.ok_or_else(|| Error::new("this game cannot count its boards"))?;
    counting.count()
}
