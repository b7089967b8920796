//! `fogbench replay`

use std::path::PathBuf;

use fogbench_games::{Result, Seat};

use super::exit::Exit;
use super::json::Json;
use super::terminal;
use crate::engine::registry::Registry;
use crate::engine::replay::choice::{self, Wanted};
use crate::engine::replay::story::Output;
use crate::store::files::seal;

/// Show one game or one hunt of a run, or a saved game of `play`, move by move
///
/// The moves come from the run folder if it has them, as it does those of every outside bot. Other
/// bots play them again from the run's seed.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench replay results/published --round 7 --bot density --bot parity
  fogbench replay results/published --game lap --bot entropy --seat 1 --html hunt.html
  fogbench replay my-game.toml")]
pub(super) struct Args {
    /// The run folder, or the file of a saved game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The round, counted from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    round: u64,
    /// Which game of that round's series, counted from 0; the series says who starts [default: 0]
    #[arg(long, value_name = "N")]
    number: Option<u32>,
    /// A bot's label in the run: two for a game, the starter first, or one for a whole hunt
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// The game, as the run names it [default: the first with these bots]
    #[arg(long)]
    game: Option<String>,
    /// With one bot, the hider whose board it hunts [default: the run's first]
    #[arg(long)]
    hider: Option<String>,
    /// With one bot, which of the round's two hunts: 0 or 1 [default: 0]
    #[arg(long, value_parser = seat)]
    seat: Option<Seat>,
    /// Write a page with step buttons and the chances at each move
    #[arg(long, value_name = "FILE", value_parser = page, conflicts_with = "json")]
    html: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
}

fn page(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_page = ending == "html" || ending == "htm";
    is_page
        .then_some(path)
        .ok_or("give a file name that ends in .html")
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "0" | "starter" => Ok(Seat::Starter),
        "1" | "second" => Ok(Seat::Second),
        _ => Err("give 0 for the starter's seat or 1 for the second"),
    }
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    let wanted = Wanted {
        folder: &args.folder,
        game: args.game.as_deref(),
        round: args.round,
        number: args.number,
        bots: &args.bots,
        hider: args.hider.as_deref(),
        seat: args.seat,
    };
    match &args.html {
        None if args.json.begin() => {
            terminal::print_reserved(choice::replay(&wanted, Output::Json, registry)?)?;
        }
        None => terminal::print(choice::replay(&wanted, Output::Text, registry)?)?,
        Some(path) => {
            let page = choice::replay(&wanted, Output::Page, registry)?;
            seal::write_all(&[(path.clone(), page)])?;
            terminal::print(format_args!("The replay is {}", path.display()))?;
        }
    }
    Ok(Exit::Done)
}
