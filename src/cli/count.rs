//! `fogbench count`

use std::collections::BTreeMap;

use fogbench_games::{Result, excerpt};
use serde::Serialize;

use super::exit::Exit;
use super::json::Json;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::registry::Registry;

/// Print the exact number of legal boards
///
/// With one game it prints the bare number; with several, each number and its game.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench count --game classic:touch=none")]
pub(super) struct Args {
    /// A game, as NAME[:key=value,...]; repeat for several
    #[arg(long = "game", value_name = "GAME", default_values = DEFAULT_GAMES)]
    games: Vec<String>,
    #[command(flatten)]
    json: Json,
}

/// A struct, since a JSON value has no room for so large a number.
#[derive(Serialize)]
struct Counted<'a> {
    game: &'a str,
    boards: u128,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    args.json.begin();
    let mut counts = Vec::new();
    let games = args.games.iter().map(|name| registry.load(name));
    for (game, name) in games.collect::<Result<Vec<_>>>()?.iter().zip(&args.games) {
        let count = game.count().map_err(|error| error.within(excerpt(name)))?;
        if args.games.len() == 1 {
            terminal::print(count)?;
        } else {
            terminal::print(format_args!("{count}\t{name}"))?;
        }
        counts.push(Counted {
            game: name,
            boards: count,
        });
    }
    args.json.print(|| BTreeMap::from([("counts", counts)]))?;
    Ok(Exit::Done)
}
