//! `fogbench merge`

use std::path::PathBuf;

use fogbench_games::Result;

use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::{data, run, terminal, wording};
use crate::engine::input::config;
use crate::engine::registry::Registry;
use crate::engine::runs::stored;
use crate::store::files::shell::path_word;

/// Join the shards in a run folder into the files of an unsharded run
///
/// If a shard is missing, unfinished, damaged or from another run, it is named and nothing is
/// written. No bot is started. Afterwards the folder shards/ may be deleted.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  fogbench tourney --game classic --rounds 1000 --shard 0/2 --out results/halves
  fogbench tourney --game classic --rounds 1000 --shard 1/2 --out results/halves
  fogbench merge results/halves")]
pub(super) struct Args {
    /// The folder that the shards were given as --out
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Exit with 0 even if some bots broke
    #[arg(long)]
    keep_going: bool,
    /// The config that the shards were played with; only its keep_going counts here
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    args.json.begin();
    let config = args.config.as_deref();
    let keeps_going = config.map_or(Ok(false), config::keeps_going)?;
    let command = format!("fogbench merge {}", path_word(&args.folder));
    console.deadline.start(wording::to_go_on(&command));
    let mut results = stored::merge(&args.folder, registry)?;
    results.keep_going |= args.keep_going || keeps_going;
    for game in &results.games {
        terminal::print(crate::report::summary(game))?;
    }
    run::name_files(&args.folder)?;
    args.json.print(|| data::run(&results))?;
    Ok(run::tell_failures(&results, Some(&args.folder)))
}
