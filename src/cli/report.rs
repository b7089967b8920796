//! `fogbench report`

use std::path::PathBuf;

use fogbench_games::Result;

use super::exit::Exit;
use super::json::Json;
use super::{data, run, terminal};
use crate::engine::registry::Registry;
use crate::engine::results::Results;
use crate::engine::runs::handouts::Handouts;
use crate::engine::runs::stored;
use crate::report::numbers::counted;

/// Write a run's report.html again, pages to hand out, or its figures for a paper
///
/// The report is one file of tables and charts that works offline. `tourney` and `solo` write it
/// when they end. It shows the seed, commands and errors, so in a contest it is the organiser's.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench report results/published
  fogbench report results/published --public --for density
  fogbench report results/published --export figures")]
pub(super) struct Args {
    /// The run folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Write public.html: a leaderboard without the seed, commands or errors
    #[arg(long)]
    public: bool,
    /// Write feedback/BOT.html: its own failures, log and worst hunts; repeat for several
    #[arg(long = "for", value_name = "BOT")]
    bots: Vec<String>,
    /// Write such a page for every bot
    #[arg(long, conflicts_with = "bots")]
    for_each: bool,
    /// Write its tables as Markdown and LaTeX, and its charts as SVG, into FOLDER
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    // These two only read, so that they work on a run that cannot be written to.
    let reads_results = args.json.begin() || args.export.is_some();
    if args.public || args.for_each || !args.bots.is_empty() {
        hand_out(args, registry)?;
    } else if !reads_results {
        stored::rewrite_report(&args.folder, registry)?;
        run::name_report(&args.folder)?;
    }
    if !reads_results {
        return Ok(Exit::Done);
    }
    let results = Results::open(&args.folder)?;
    if let Some(folder) = &args.export {
        let files = counted(results.export(folder)?.len() as u64, "file");
        terminal::print(format_args!("Wrote {files} to {}", folder.display()))?;
    }
    args.json.print(|| data::run(&results))?;
    Ok(Exit::Done)
}

fn hand_out(args: &Args, registry: &Registry) -> Result<()> {
    let handouts = Handouts::of(&args.folder, registry)?;
    if args.public {
        let page = handouts.write_public()?;
        terminal::print(format_args!("The leaderboard is {}", page.display()))?;
    }
    let labels = match args.for_each {
        true => handouts.labels(),
        false => args.bots.iter().map(String::as_str).collect(),
    };
    for label in labels {
        let page = handouts.write_feedback(label)?;
        terminal::print(format_args!("The page for {label} is {}", page.display()))?;
    }
    Ok(())
}
