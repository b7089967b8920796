//! Options that several commands share, and how they set up a [`Tournament`].

use std::path::PathBuf;

use fogbench_games::Result;

use super::console::Console;
use crate::engine::input::entrants;
use crate::engine::input::values::{megabytes, rounds, seconds, seed, series, threads};
use crate::engine::request::{Destination, Request};
use crate::engine::tournament::Tournament;
use crate::outside::BotLimits;
use crate::store::Entrant;

pub(super) const FAIR_HELP: &str =
    "Draw a secret seed, and show no bot a board twice, even if all are shipped ones";

/// Limits for outside bots.
#[derive(Clone, Debug, Default, clap::Args)]
pub(super) struct LimitArgs {
    /// An outside bot's time for each move or board, such as 50ms or 2s [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    move_time: Option<f64>,
    /// An outside bot's time to start and answer `hello` [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    start_time: Option<f64>,
    /// An outside bot's time to deal with `end` [default: 10s, or a longer --move-time]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    end_time: Option<f64>,
    /// The resident memory of an outside bot's processes together, such as 512MB [default: 8GB]
    #[arg(long, value_name = "SIZE", value_parser = megabytes)]
    memory: Option<u64>,
    /// Run outside bots under bubblewrap: no network, and no files but their own and the system's
    #[arg(long)]
    sandbox: bool,
    /// A file or folder that bots may also read in the sandbox; repeat for several
    #[arg(long, value_name = "PATH")]
    sandbox_read: Vec<PathBuf>,
}

impl LimitArgs {
    pub fn given(&self) -> BotLimits {
        BotLimits {
            move_time: self.move_time,
            start_time: self.start_time,
            end_time: self.end_time,
            memory_mb: self.memory,
            sandbox: self.sandbox,
            sandbox_read: self.sandbox_read.iter().cloned().collect(),
        }
    }

    /// The one bot that a `--bot` flag names, with these limits.
    pub fn bot(&self, flag: Option<&str>) -> Result<Option<Entrant>> {
        let bot = flag.map(entrants::single).transpose()?;
        Ok(bot.map(|bot| bot.under(&self.given())))
    }
}

/// Who plays what.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct FieldArgs {
    /// A game, as NAME[:key=value,...]; repeat for several [default: torpedo and lap]
    #[arg(long = "game", value_name = "GAME")]
    pub games: Vec<String>,
    /// A bot, as [LABEL=]NAME[:key=value,...], [LABEL=]exec:COMMAND or [LABEL=]dir:FOLDER; repeat for several
    #[arg(long = "bot", value_name = "BOT")]
    pub bots: Vec<String>,
    /// Hold a contest of the folders and zip files in DIR, in the sandbox and past broken ones
    #[arg(long, value_name = "DIR")]
    pub bots_from: Vec<PathBuf>,
    /// Run outside bots with your own rights, even those of --bots-from
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl FieldArgs {
    pub fn apply(&self, mut tournament: Tournament) -> Tournament {
        tournament.request.limits = self.limits.given();
        tournament.request.no_sandbox = self.no_sandbox;
        tournament.request.bots_from.clone_from(&self.bots_from);
        let tournament = self.games.iter().fold(tournament, Tournament::game);
        self.bots.iter().fold(tournament, Tournament::bot)
    }
}

/// Whether bots meet in series.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct SeriesArgs {
    /// Make each round a series of N games for each pair, in which bots may learn their rival
    #[arg(long, value_name = "N", value_parser = series)]
    pub series: Option<u32>,
}

/// How rounds are played.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// The seed from which all boards and choices follow [default: 1 if all bots are shipped ones, else drawn]
    #[arg(long, value_parser = seed)]
    seed: Option<u64>,
    /// Worker threads; results do not depend on them [default: the CPUs allotted]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

impl PlayArgs {
    pub fn apply(&self, request: &mut Request, console: &Console) {
        console.state().is_quiet = self.quiet;
        request.seed = self.seed;
        request.threads = self.threads;
    }
}

/// The options of the commands that write a run folder.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct RunArgs {
    #[command(flatten)]
    field: FieldArgs,
    /// A TOML file with the games, bots and options, or an earlier run's run.toml; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Rounds to play, each on two fresh boards [default: to suit the game and the bots]
    #[arg(long, value_name = "N", value_parser = rounds)]
    rounds: Option<u64>,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in --out, with its stored settings; a larger --rounds extends it
    #[arg(long, requires = "out")]
    resume: bool,
    /// Take the hunts of unchanged outside or slow bots from the finished run in DIR
    #[arg(long, value_name = "DIR")]
    reuse: Option<PathBuf>,
    /// Finish the run, and exit with 0, even if some bots are broken
    #[arg(long)]
    keep_going: bool,
    #[arg(long, help = FAIR_HELP)]
    fair: bool,
    #[command(flatten)]
    play: PlayArgs,
}

impl RunArgs {
    pub fn apply(self, tournament: Tournament, console: &Console) -> Tournament {
        let mut tournament = self.field.apply(tournament);
        let request = &mut tournament.request;
        self.play.apply(request, console);
        request.out = self.out.map_or(Destination::Dated, Destination::Folder);
        request.config = self.config;
        request.every_game.rounds = self.rounds;
        request.reuse = self.reuse;
        let tournament = tournament.fair(self.fair);
        tournament.resume(self.resume).keep_going(self.keep_going)
    }
}
