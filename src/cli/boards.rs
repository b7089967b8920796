//! `fogbench boards`

use std::io::{self, BufWriter, Write};

use super::allowance::Allowance;
use super::args::{self, DEFAULT_GAMES, DEFAULT_SEED};
use super::games::Loaded;
use super::{Exit, terminal};
use crate::error::{Kind, Result, excerpt};
use crate::game::Game;
use crate::game::catalogue::UNIFORM;
use crate::game::player::Concealer;
use crate::game::referee::Seat;
use crate::run::seeds::RoundSeeds;
use crate::store::entrant::Entrant;

/// Print boards, one a line
///
/// They are the boards that a run with the same seed hunts, two for each round.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench boards --game lap --hider winding -n 3")]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    #[arg(long, default_value = DEFAULT_GAMES[0])]
    pub game: String,
    /// The hider that makes them, as NAME[:key=value,...] or exec:COMMAND
    #[arg(long, default_value = UNIFORM)]
    hider: String,
    /// How many
    #[arg(short = 'n', value_name = "N", default_value_t = 10, value_parser = args::rounds)]
    count: u64,
    /// The seed from which the boards follow
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = args::seed)]
    seed: u64,
    #[command(flatten)]
    allowance: Allowance,
}

pub(super) fn run<G: Game>(loaded: &Loaded<G>, args: &Args) -> Result<Exit> {
    let mut entrant = [Entrant::unlabelled(&args.hider)];
    args.allowance.impose(&mut entrant);
    let hider = loaded.hider(&entrant[0])?;
    let mut concealer = Concealer::new(&hider.prototype);
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..args.count {
        let seed = RoundSeeds::of(args.seed, index / 2).target(Seat::BOTH[index as usize % 2]);
        let board = concealer.hide(&loaded.game, seed).map_err(|error| {
            let place = format!("`{}` failed at board {}", excerpt(&args.hider), index + 1);
            error.within(place).with_kind(Kind::BotBroke)
        })?;
        if !terminal::written(writeln!(out, "{board}"))? {
            break;
        }
    }
    terminal::written(out.flush())?;
    Ok(Exit::Done)
}
