//! `fogbench report`

use std::path::PathBuf;

use super::exit::Exit;
use super::{run, terminal};
use crate::engine::registry::Registry;
use crate::engine::runs::handouts::Handouts;
use crate::engine::runs::stored;
use crate::error::Result;

/// Write a run's report.html again, or pages to hand out
///
/// The report is one file of tables and charts that works offline. `tourney` and `solo` write it
/// when they end. It shows the seed, commands and errors, so in a contest it is the organiser's.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench report results/published
  fogbench report results/published --public --for density")]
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
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    if !args.public && !args.for_each && args.bots.is_empty() {
        stored::rewrite_report(&args.folder, registry)?;
        return run::name_report(&args.folder).map(|()| Exit::Done);
    }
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
    Ok(Exit::Done)
}
