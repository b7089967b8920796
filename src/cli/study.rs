//! `fogbench exploit` and `fogbench analyse`

use std::path::{Path, PathBuf};

use super::args::{LimitArgs, PlayArgs, set};
use super::console::Console;
use super::exit::Exit;
use super::{run, terminal, wording};
use crate::engine::input::values;
use crate::engine::request::Destination;
use crate::engine::tournament::Tournament;
use crate::error::Result;

/// Find the boards on which a seeker does worst
///
/// Where the game is small enough and the seeker uses no chance, it hunts every legal board.
/// Otherwise it searches, and measures its finds again on fresh seeds.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench exploit --game classic --bot density --out weak
  fogbench solo --game classic --bot parity --hider listed:file=weak/worst.txt")]
pub(super) struct ExploitArgs {
    #[command(flatten)]
    study: StudyArgs,
    /// Search, with a budget of this many hunts [default: to suit the game and the bot]
    #[arg(long, value_name = "N", value_parser = values::hunts)]
    hunts: Option<u64>,
    /// Hunt every legal board however long it takes, or refuse
    #[arg(long, conflicts_with = "hunts")]
    exact: bool,
}

/// Find the shots that each move of a seeker loses against a reference seeker
///
/// Each move is played out by the reference on boards that fit what the seeker knew, so luck has
/// no part in the result. The losses are summed by phase, and the worst moves get replays.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench analyse --game classic --bot parity --against density --rounds 100
  fogbench analyse --game lap --bot sweep --out sweep-losses")]
pub(super) struct AnalyseArgs {
    #[command(flatten)]
    study: StudyArgs,
    /// The reference seeker; it plays thousands of times as much [default: density, or entropy in LAP]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Rounds to play, each of two hunts [default: to suit the game]
    #[arg(long, value_name = "N", value_parser = values::rounds)]
    rounds: Option<u64>,
    /// The boards on which each move is played out [default: 256, or 16 in LAP; fewer for a slow reference]
    #[arg(long, value_name = "N", value_parser = values::samples)]
    samples: Option<u64>,
}

#[derive(Debug, clap::Args)]
struct StudyArgs {
    /// The game, as NAME[:key=value,...] [default: torpedo, or lap for a bot that plays only that]
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// The seeker, as [LABEL=]NAME[:key=value,...], [LABEL=]exec:COMMAND or [LABEL=]dir:FOLDER
    #[arg(long, value_name = "BOT", required_unless_present = "config")]
    bot: Option<String>,
    /// A TOML file with games and bots, from which --game and --bot pick
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder for the results [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    play: PlayArgs,
}

impl StudyArgs {
    fn apply(self, tournament: Tournament, console: &Console) -> Tournament {
        let mut tournament = self.play.apply(tournament, console);
        tournament.request.limits = self.limits.given();
        tournament.request.out = self.out.map_or(Destination::Dated, Destination::Folder);
        let tournament = set(tournament, self.game, Tournament::game);
        let tournament = set(tournament, self.bot, Tournament::bot);
        let tournament = set(tournament, self.config, Tournament::config);
        console.interruptible(
            tournament,
            "Interrupted before any result was written".to_owned(),
        )
    }
}

pub(super) fn exploit(
    args: ExploitArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let tournament = set(
        args.study.apply(tournament, console),
        args.hunts,
        Tournament::hunts,
    );
    let tournament = if args.exact {
        tournament.exact()
    } else {
        tournament
    };
    let found = tournament.exploit()?;
    conclude(
        wording::study::weakness(&found.0.found),
        found.folder(),
        console,
    )
}

pub(super) fn analyse(
    args: AnalyseArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let tournament = set(
        args.study.apply(tournament, console),
        args.against,
        Tournament::against,
    );
    let tournament = set(tournament, args.rounds, Tournament::rounds);
    let found = set(tournament, args.samples, Tournament::samples).analyse()?;
    conclude(
        wording::study::losses(&found.0.found),
        found.folder(),
        console,
    )
}

fn conclude(summary: String, folder: Option<&Path>, console: &Console) -> Result<Exit> {
    console.clear();
    terminal::print(summary)?;
    folder.map(run::name_files).transpose()?;
    Ok(Exit::Done)
}
