//! `fogbench exploit` and `fogbench analyse`

use std::path::{Path, PathBuf};
use std::time::Duration;

use fogbench_games::Result;
use serde_json::{Map, Value, json};

use super::args::{LimitArgs, PlayArgs};
use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::{data, run, terminal, wording};
use crate::engine::input::values;
use crate::engine::request::Destination;
use crate::engine::study::context::Studied;
use crate::engine::tournament::Tournament;
use crate::store::tables::studies::Shots;

/// A study saves nothing before its end, so Ctrl-C waits this long for the moves in hand.
const TIME_TO_SAVE: Duration = Duration::from_secs(30);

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
  fogbench analyse --game lap --bot sweep --out sweep-losses
  fogbench analyse my-game.toml")]
pub(super) struct AnalyseArgs {
    /// A run's folder, a saved game or a list of moves; --bot is then a label there, and is not started
    #[arg(value_name = "DIR|FILE")]
    stored: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
    /// The reference seeker; it plays thousands of times as much [default: density, or entropy in LAP]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Rounds to play, each of two hunts, or to take of a run [default: to suit the game]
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
    fn apply(&self, tournament: Tournament, console: &Console) -> Tournament {
        self.json.begin();
        let tournament = self.game.iter().fold(tournament, Tournament::game);
        let mut tournament = self.bot.iter().fold(tournament, Tournament::bot);
        let request = &mut tournament.request;
        self.play.apply(request, console);
        request.limits = self.limits.given();
        request.config.clone_from(&self.config);
        let folder = self.out.clone();
        request.out = folder.map_or(Destination::Dated, Destination::Folder);
        let tournament = console.interruptible(tournament, wording::NOTHING_WRITTEN.to_owned());
        console.deadline.set_time_to_save(TIME_TO_SAVE);
        tournament
    }
}

pub(super) fn exploit(
    args: ExploitArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let mut tournament = args.study.apply(tournament, console);
    tournament.request.study.hunts = args.hunts;
    if let Some(hider) = args.hider {
        let tournament = tournament.hider(hider);
        let studied = tournament.study(|game, request| game.exploit_hider(request))?;
        let summary = wording::study::knowledge(&studied.found);
        let data = data::objects(&studied.found.records());
        return conclude(args.study.json, console, &studied, summary, data);
    } else if args.exact {
        tournament = tournament.exact();
    }
    let studied = tournament.study(|game, request| game.exploit(request))?;
    let (found, mut summary) = (&studied.found, wording::study::worst_boards(&studied.found));
    if studied.folder.is_none() {
        summary += &format!("\n{}", found.boards());
    }
    let board = |(board, shots): &(String, Shots)| {
        let (solve_rate, shots) = (shots.solve_rate, shots.value());
        json!({ "board": board, "shots": shots, "solve_rate": solve_rate })
    };
    let mut data = data::objects(&found.records());
    data.insert("worst".to_owned(), found.worst.iter().map(board).collect());
    conclude(args.study.json, console, &studied, summary, data)
}

pub(super) fn analyse(
    args: AnalyseArgs,
    tournament: Tournament,
    console: &Console,
) -> Result<Exit> {
    let tournament = args.study.apply(tournament, console);
    let mut tournament = args.against.iter().fold(tournament, Tournament::against);
    tournament.request.every_game.rounds = args.rounds;
    tournament.request.study.samples = args.samples;
    tournament.request.study.stored = args.stored;
    let studied = tournament.study(|game, request| game.analyse(request))?;
    let summary = wording::study::losses(&studied.found);
    let mut data = data::objects(&studied.found.records());
    data.remove("moves");
    conclude(args.study.json, console, &studied, summary, data)
}

fn conclude<T>(
    json: Json,
    console: &Console,
    studied: &Studied<T>,
    summary: String,
    mut data: Map<String, Value>,
) -> Result<Exit> {
    console.clear();
    console.deadline.allow_saving(Some("Interrupted".into()));
    terminal::print(summary)?;
    let folder = studied.folder.as_deref();
    folder.map(run::name_files).transpose()?;
    data.insert("folder".into(), json!(folder.map(Path::to_string_lossy)));
    json.print(|| data)?;
    studied.error.clone().map_or(Ok(Exit::Done), Err)
}
