//! Options that several commands share.

use std::num::NonZero;
use std::path::PathBuf;

use super::allowance::Allowance;
use super::{entrants, interrupt};
use crate::limits;
use crate::run::schedule::Schedule;
use crate::store::entrant::Entrant;
use crate::store::shard::Shard;

/// The seed of a run that names none.
pub(super) const DEFAULT_SEED: u64 = 1;
/// The games of a command that names none.
pub(super) const DEFAULT_GAMES: [&str; 2] = ["torpedo", "lap"];

/// Who plays what.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct Who {
    /// A game, as NAME[:key=value,...]; repeat for several [default: torpedo and lap]
    #[arg(long = "game", value_name = "GAME")]
    pub games: Vec<String>,
    /// A bot, as [LABEL=]NAME[:key=value,...] or [LABEL=]exec:COMMAND; repeat for several
    #[arg(long = "bot", value_name = "BOT")]
    pub bots: Vec<String>,
    #[command(flatten)]
    pub allowance: Allowance,
}

impl Who {
    /// The bots, with their sweeps expanded and their time limits set.
    pub fn entrants(&self) -> crate::Result<Vec<Entrant>> {
        entrants::parse(&self.bots, self.allowance)
    }
}

/// How rounds are played.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct How {
    /// The seed from which all boards and choices follow [default: 1]
    #[arg(long, value_parser = seed)]
    pub seed: Option<u64>,
    /// Worker threads; results do not depend on them [default: the CPUs allotted]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub threads: Option<usize>,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl How {
    /// The threads asked for, or else the CPUs that affinity, quotas and Slurm allot this process.
    pub fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| {
            let usable = std::thread::available_parallelism().map_or(1, NonZero::get);
            // Not every cluster confines a job to its share of the node.
            let share = std::env::var("SLURM_CPUS_ON_NODE").unwrap_or_default();
            threads(&share).map_or(usable, |share| share.min(usable))
        })
    }

    /// The schedule for a run with this `seed`. From here on, Ctrl-C stops it cleanly.
    pub fn schedule(&self, seed: u64) -> Schedule {
        Schedule {
            seed,
            threads: self.thread_count(),
            interrupt: interrupt::watch(),
        }
    }
}

/// The options of the commands that write a run folder.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    pub who: Who,
    /// A TOML file with the games, bots and options, or an earlier run's run.toml; flags override it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Rounds to play, each on two fresh boards [default: to suit the game and the bots]
    #[arg(long, value_name = "N", value_parser = rounds)]
    pub rounds: Option<u64>,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go on with the run in --out, with its stored settings; a larger --rounds extends it
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// Only `tourney` has the flag.
    #[arg(skip)]
    pub shard: Option<Shard>,
    /// Finish the run, and exit with 0, even if some bots are broken
    #[arg(long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub how: How,
}

/// Reads a count of rounds.
pub(super) fn rounds(text: &str) -> Result<u64, String> {
    whole(text, 1, limits::ROUNDS)
}

/// Reads a seed.
pub(super) fn seed(text: &str) -> Result<u64, String> {
    whole(text, 0, limits::SEED)
}

/// Reads a count of threads.
pub(super) fn threads(text: &str) -> Result<usize, String> {
    whole(text, 1, limits::THREADS as u64).map(|threads| threads as usize)
}

/// Reads a whole number, in which underscores may group the digits.
fn whole(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.replace('_', "").parse().ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("give a whole number from {least} to {most}"))
}
