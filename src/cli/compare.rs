//! `fogbench compare`

use std::path::PathBuf;

use fogbench_games::Result;
use serde_json::json;

use super::args::{FAIR_HELP, FieldArgs, PlayArgs, SeriesArgs};
use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use crate::engine::comparison::{Comparison, Criterion};
use crate::engine::input::values;
use crate::engine::tournament::Tournament;

/// Test whether the first bot is stronger than the second
///
/// It plays rounds until the evidence favours a lead of --elo1 or one of --elo0. The exit code is
/// 0 for stronger, 1 for not stronger, 3 for undecided and 4 if a bot broke. With several games,
/// 0 means stronger in all of them.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench compare --game classic --bot density --bot parity
  fogbench compare --game torpedo --bot density --bot parity --rounds 5000
  fogbench compare --config examples/tournament.toml --bot hunter:stride=2 --bot hunter:stride=1")]
pub(super) struct Args {
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    series: SeriesArgs,
    /// A TOML file with the games and bots; two --bot labels pick from it, unless it has just two
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A lead in Elo that counts as not stronger
    #[arg(long, value_name = "ELO", default_value_t = Criterion::default().elo0)]
    #[arg(value_parser = values::lead, allow_hyphen_values = true)]
    elo0: f64,
    /// A lead in Elo that counts as stronger
    #[arg(long, value_name = "ELO", default_value_t = Criterion::default().elo1)]
    #[arg(value_parser = values::lead, allow_hyphen_values = true)]
    elo1: f64,
    /// The chance of "stronger" when the lead is only --elo0
    #[arg(long, value_name = "P", default_value_t = Criterion::default().alpha, value_parser = values::risk)]
    alpha: f64,
    /// The chance of "not stronger" when the lead is --elo1
    #[arg(long, value_name = "P", default_value_t = Criterion::default().beta, value_parser = values::risk)]
    beta: f64,
    /// Give up, undecided, after this many rounds
    #[arg(long, value_name = "N", default_value_t = Criterion::default().max_rounds, value_parser = values::rounds)]
    max_rounds: u64,
    /// Play exactly this many rounds and judge once, for figures that are fit to publish
    #[arg(long, value_name = "N", value_parser = values::rounds)]
    #[arg(conflicts_with_all = ["alpha", "beta", "max_rounds"])]
    rounds: Option<u64>,
    #[arg(long, help = FAIR_HELP)]
    fair: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: Args, tournament: Tournament, console: &Console) -> Result<Exit> {
    args.json.begin();
    let criterion = Criterion {
        elo0: args.elo0,
        elo1: args.elo1,
        alpha: args.alpha,
        beta: args.beta,
        max_rounds: args.max_rounds,
    };
    let mut tournament = args.field.apply(tournament).fair(args.fair);
    args.play.apply(&mut tournament.request, console);
    tournament.request.config = args.config;
    tournament.request.series = args.series.series;
    tournament.request.every_game.rounds = args.rounds;
    let tournament = console.interruptible(tournament, "Interrupted".to_owned());
    let games = tournament.compare(&criterion)?;
    let comparisons = Vec::from_iter(games.iter().map(Comparison::to_json));
    args.json.print(|| json!({ "comparisons": comparisons }))?;
    let any_is = |verdict| games.iter().any(|game| game.is_stronger() == verdict);
    Ok(if any_is(Some(false)) {
        Exit::Weaker
    } else if any_is(None) {
        Exit::Undecided
    } else {
        Exit::Done
    })
}
