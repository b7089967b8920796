//! `fogbench boards`

use std::io::{self, BufWriter, Write};

use fogbench_games::{DEFAULT_SEED, Result, RoundSeeds, UNIFORM, excerpt};

use super::args::LimitArgs;
use super::exit::Exit;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::input::values;
use crate::engine::registry::Registry;
use crate::store::Entrant;

/// Print boards, one a line
///
/// They are the boards that shipped bots hunt in a run with the same seed, two for each round.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench boards --game lap --hider winding -n 3")]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    #[arg(long, default_value = DEFAULT_GAMES[0])]
    game: String,
    /// The hider that makes them, as NAME[:key=value,...] or exec:COMMAND
    #[arg(long, default_value = UNIFORM)]
    hider: String,
    /// How many
    #[arg(short = 'n', value_name = "N", default_value_t = 10, value_parser = values::rounds)]
    count: u64,
    /// The seed from which the boards follow
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = values::seed)]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    let game = registry.load(&args.game)?;
    let hider = Entrant::unlabelled(&args.hider);
    let mut hider = game.hider(&hider.under(&args.limits.given()))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for number in 0..args.count {
        let place = || format!("`{}` failed at board {}", excerpt(&args.hider), number + 1);
        let board = hider(RoundSeeds::of_hunt(args.seed, number).0);
        let board = board.map_err(|error| error.broke(place()))?;
        if !terminal::written(writeln!(out, "{board}"))? {
            break;
        }
    }
    terminal::written(out.flush())?;
    Ok(Exit::Done)
}
