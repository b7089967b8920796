//! `fogbench exploit` and `fogbench analyse`

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::args::{LimitArgs, PlayArgs, set};
use super::console::Console;
use super::exit::Exit;
use super::json::{self, Json};
use super::{run, terminal, wording};
use crate::engine::input::values;
use crate::engine::request::Destination;
use crate::engine::study::desk::Studied;
use crate::engine::tournament::Tournament;
use crate::error::Result;

/// Find the boards on which a seeker does worst, or what knowing a hider is worth
///
/// Where the game is small enough and the seeker uses no chance, it hunts every legal board.
/// Otherwise it searches, and measures its finds again on fresh seeds.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench exploit --game classic --bot density --out weak
  fogbench solo --game classic --bot parity --hider listed:file=weak/worst.txt
  fogbench exploit --game classic --hider edges")]
pub(super) struct ExploitArgs {
    #[command(flatten)]
    study: StudyArgs,
    /// Judge this hider, by the shots that --bot saves once it knows it [default bot: posterior, entropy]
    #[arg(long, value_name = "HIDER", conflicts_with = "exact")]
    hider: Option<String>,
    /// Search, with a budget of this many hunts; with --hider, the boards to hunt [default: to suit the game and the bot]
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
    #[arg(long, value_name = "BOT")]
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
    #[command(flatten)]
    json: Json,
}

impl StudyArgs {
    fn apply(self, tournament: Tournament, console: &Console) -> Tournament {
        self.json.begin();
        let mut tournament = self.play.apply(tournament, console);
        tournament.request.limits = self.limits.given();
        tournament.request.out = self.out.map_or(Destination::Dated, Destination::Folder);
        let tournament = set(tournament, self.game, Tournament::game);
        let tournament = set(tournament, self.bot, Tournament::bot);
        let tournament = set(tournament, self.config, Tournament::config);
        console.interruptible(tournament, wording::NOTHING_WRITTEN.to_owned())
    }
}

pub(super) fn exploit(
    args: ExploitArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let json = args.study.json;
    let tournament = set(
        args.study.apply(tournament, console),
        args.hunts,
        Tournament::hunts,
    );
    if let Some(hider) = args.hider {
        let Studied { found, folder, .. } = tournament.hider(hider).exploit_hider()?.0;
        return conclude(
            json,
            console,
            wording::study::knowledge(&found),
            folder,
            || tables(found.tables()),
        );
    }
    let tournament = if args.exact {
        tournament.exact()
    } else {
        tournament
    };
    let Studied { found, folder, .. } = tournament.exploit()?.0;
    conclude(
        json,
        console,
        wording::study::weakness(&found),
        folder,
        || {
            let boards = found
                .worst
                .iter()
                .map(|(board, shots)| json!({ "board": board, "shots": shots.value }));
            tables(found.tables())
                .into_iter()
                .chain([("worst".to_owned(), boards.collect())])
                .collect()
        },
    )
}

pub(super) fn analyse(
    args: AnalyseArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let json = args.study.json;
    let tournament = set(
        args.study.apply(tournament, console),
        args.against,
        Tournament::against,
    );
    let tournament = set(tournament, args.rounds, Tournament::rounds);
    let Studied { found, folder, .. } = set(tournament, args.samples, Tournament::samples)
        .analyse()?
        .0;
    conclude(
        json,
        console,
        wording::study::losses(&found),
        folder,
        || tables(vec![found.totals()]),
    )
}

/// The rows of each CSV file, by its name without the ending.
fn tables(files: Vec<(&str, String)>) -> Map<String, Value> {
    let rows = |(name, csv): (&str, String)| {
        (
            name.trim_end_matches(".csv").to_owned(),
            json::rows(&csv, &["game", "bot", "against", "hider"]),
        )
    };
    files.into_iter().map(rows).collect()
}

fn conclude(
    json: Json,
    console: &Console,
    summary: String,
    folder: Option<PathBuf>,
    data: impl FnOnce() -> Map<String, Value>,
) -> Result<Exit> {
    console.clear();
    terminal::print(summary)?;
    folder.as_deref().map(run::name_files).transpose()?;
    let folder = (
        "folder".to_owned(),
        json!(folder.as_deref().map(Path::to_string_lossy)),
    );
    json.print(|| Map::from_iter(data().into_iter().chain([folder])))?;
    Ok(Exit::Done)
}
