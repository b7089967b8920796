//! `fogbench gate`

use std::fmt::Display;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};
use serde_json::json;

use super::args::{FieldArgs, PlayArgs};
use super::console::Console;
use super::exit::Exit;
use super::json::Json;
use super::{data, terminal, wording};
use crate::engine::gate::check::{self, Checked};
use crate::engine::gate::game::Gate;
use crate::engine::gate::{difference, update};
use crate::engine::input::values;
use crate::engine::tournament::Tournament;
use crate::report::numbers::counted;
use crate::stats::Finding;
use crate::store::files::shell::{path_word, quoted};
use crate::store::{MeasuredAs, MeasuredBot};

/// Fail if a bot has become weaker than its committed baseline
///
/// It measures each bot in the baseline again, on fresh boards. The exit code is 1 if one is
/// weaker beyond luck, and 4 if one broke. --game, --bot and --hider pick some of the rows, and
/// `--bot NAME=SPEC` holds SPEC to the rows of NAME.
///
/// With --update it measures the named bots and hiders, or else all the built-in ones, and writes
/// their rows. Other rows stay. So does one whose bot has become weaker, unless --lower is given.
#[derive(Debug, clap::Args)]
#[command(mut_arg("games", |arg| arg.help("A game whose rows to check or update; repeat for several")))]
#[command(mut_arg("seed", |arg| arg.help("The seed of the boards and choices [default: drawn for bots of your own; else 1, and 0 for --update]")))]
#[command(after_help = "Examples:
  fogbench gate --update --baseline baseline.csv --game classic --bot density --rounds 2000
  fogbench gate --baseline baseline.csv")]
pub(super) struct Args {
    /// The CSV file with each bot's earlier strength
    #[arg(long, value_name = "FILE", default_value = "results/baseline.csv")]
    baseline: PathBuf,
    /// Write the baseline instead of checking it
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    field: FieldArgs,
    /// A TOML file whose games and bots pick the rows, and say how each bot is run
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A hider whose rows to check or update; repeat for several
    #[arg(long = "hider", value_name = "HIDER")]
    hiders: Vec<String>,
    /// Rounds for each check; --update plays 8 times as many [default: as in the baseline]
    #[arg(long, value_name = "N", value_parser = values::rounds)]
    rounds: Option<u64>,
    /// Check or update only the rows for the win rate in series of N games
    #[arg(long, value_name = "N", value_parser = values::series, conflicts_with = "hiders")]
    series: Option<u32>,
    /// With --update, write a row even if its bot has become weaker
    #[arg(long, requires = "update")]
    lower: bool,
    /// With --update, add the slow built-in bots
    #[arg(long)]
    slow: bool,
    /// Check no row that is marked slow
    #[arg(long, conflicts_with_all = ["update", "slow"])]
    quick: bool,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: &Args, tournament: Tournament, console: &Console) -> Result<Exit> {
    args.json.begin();
    let tournament = args.field.apply(tournament);
    let mut tournament = args.hiders.iter().fold(tournament, Tournament::hider);
    args.play.apply(&mut tournament.request, console);
    tournament.request.config.clone_from(&args.config);
    tournament.request.every_game.rounds = args.rounds;
    tournament.request.series = args.series;
    let tournament = console.interruptible(tournament, "Interrupted".to_owned());
    let gate = Gate {
        baseline: &args.baseline,
        request: &tournament.for_gate(&args.baseline)?,
        with_slow: args.slow || !args.update && !args.quick,
        may_lower: args.lower,
        registry: &tournament.registry,
    };
    let cancel = &gate.registry.monitor.cancel;
    if !args.update {
        let checked = check::run(&gate, &|games| writing_command(args, games))?;
        console.clear();
        return tell(args, &checked, cancel.is_cancelled());
    }
    let updated = update::run(&gate)?;
    console.clear();
    let (kept, written): (Vec<_>, Vec<_>) = updated.iter().partition(|row| row.is_refused);
    let rows = counted(written.len() as u64, "row");
    let path = gate.baseline.display();
    terminal::print(wording::gate::updated(&updated))?;
    terminal::print(format_args!("\nWrote {rows} to {path}"))?;
    if !kept.is_empty() {
        let names = Vec::from_iter(kept.iter().map(|kept| name(&kept.row.subject))).join(", ");
        terminal::print(format_args!(
            "Not written, since weaker than the baseline: {names}. To accept that, add --lower."
        ))?;
    }
    let lines = || Vec::from_iter(updated.iter().map(data::updated));
    args.json.print(|| json!({ "rows": lines() }))?;
    cancel.check()?;
    match kept.is_empty() {
        true => Ok(Exit::Done),
        false => Ok(Exit::Weaker),
    }
}

fn name(subject: &MeasuredBot) -> String {
    format!("{} in {}", subject.bot.label, subject.game)
}

fn tell(args: &Args, checked: &Checked, is_cancelled: bool) -> Result<Exit> {
    let (exit, sentence) = conclusion(checked, is_cancelled);
    let mut closing = vec![sentence];
    if checked.skipped > 0 {
        let rows = counted(checked.skipped, "slow row");
        closing.push(format!("Left out {rows}."));
    }
    if checked.blind > 0 {
        let rows = counted(checked.blind, "row");
        closing.push(format!(
            "Warning: {rows} had too few rounds to be sure of seeing any loss; raise --rounds."
        ));
    }
    if let Some(seed) = checked.drawn_seed {
        closing.push(format!(
            "The seed was drawn. To repeat this, add --seed {seed}"
        ));
    }
    let raises = with(checked, Finding::Gain).map(|subject| raising_command(args, subject));
    closing.extend(raises.map(|command| format!("A clear gain; keep it with: {command}")));
    terminal::print(wording::gate::checked(&checked.rows).text())?;
    terminal::print(format_args!("\n{}", closing.join("\n")))?;
    let rows = Vec::from_iter(checked.rows.iter().flat_map(data::checked));
    let seed = checked.drawn_seed.map(|seed| seed.to_string());
    let result = json!({ "passed": exit == Exit::Done, "rows": rows, "drawn_seed": seed });
    args.json.print(|| result)?;
    for error in checked.rows.iter().flat_map(|row| &row.failure) {
        terminal::tell(format_args!("error: {error}"));
        closing.push(error.to_string());
    }
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|p| !p.is_empty()) {
        let text = wording::gate::markdown(&checked.rows, &closing);
        // The verdict stands even if its copy cannot be written.
        if let Err(error) = append(Path::new(&path), &text) {
            terminal::tell(format_args!("warning: {error}"));
        }
    }
    Ok(exit)
}

fn with(checked: &Checked, wanted: Finding) -> impl Iterator<Item = &MeasuredBot> {
    let rows = checked.rows.iter();
    let found = rows.filter(move |row| difference::finding(&row.differences) == wanted);
    found.map(|row| &row.subject)
}

fn conclusion(checked: &Checked, is_cancelled: bool) -> (Exit, String) {
    let weaker = Vec::from_iter(with(checked, Finding::Loss).map(name)).join(", ");
    let rows = counted(checked.rows.len() as u64, "row");
    if is_cancelled {
        let sentence = "Interrupted before every row was checked.";
        (Exit::Interrupted, sentence.into())
    } else if checked.rows.iter().any(|row| row.failure.is_some()) {
        (Exit::BotBroke, "Failed: a bot broke.".into())
    } else if !weaker.is_empty() {
        let sentence = format!("Failed. Weaker than the baseline: {weaker}.");
        (Exit::Weaker, sentence)
    } else {
        let sentence = format!("Passed: {rows} checked, and none is weaker.");
        (Exit::Done, sentence)
    }
}

/// The start of a command that updates the baseline of `args`.
fn update_command(args: &Args) -> String {
    let baseline = path_word(&args.baseline);
    let config = flags("--config", args.config.iter().map(|it| path_word(it)));
    format!("fogbench gate --update --baseline {baseline}{config}")
}

/// `flag` before each of the `words`, which are quoted already.
fn flags(flag: &str, words: impl Iterator<Item = impl Display>) -> String {
    words.map(|word| format!(" {flag} {word}")).collect()
}

/// The command that writes the rows that `args` asks for in `games`.
fn writing_command(args: &Args, games: &[&str]) -> String {
    let (field, mut line) = (&args.field, update_command(args));
    let folders = field.bots_from.iter().map(|it| path_word(it));
    line += &flags("--bots-from", folders);
    line += &flags("--game", games.iter().map(|it| quoted(it)));
    line += &flags("--bot", field.bots.iter().map(|it| quoted(it)));
    line += &flags("--hider", args.hiders.iter().map(|it| quoted(it)));
    line += &flags("--series", args.series.iter());
    line += &flags("--rounds", args.rounds.iter());
    line + if args.slow { " --slow" } else { "" }
}

fn raising_command(args: &Args, subject: &MeasuredBot) -> String {
    let (game, bot) = (&subject.game, &subject.bot);
    let is_hider = subject.role == MeasuredAs::Hider;
    let flag = if is_hider { "--hider" } else { "--bot" };
    let has_config = args.config.is_some() || subject.config.is_some();
    // A sweep's label holds a colon, so cannot be typed before a spec; alone, it finds its row.
    let who = if bot.label == bot.spec || bot.label.contains(':') || has_config {
        bot.label.clone()
    } else {
        format!("{}={}", bot.label, bot.spec)
    };
    let (start, game, who) = (update_command(args), quoted(game), quoted(&who));
    let series = flags("--series", subject.role.series().iter());
    format!("{start} --game {game} {flag} {who}{series}")
}

fn append(path: &Path, text: &str) -> Result<()> {
    let file = OpenOptions::new().create(true).append(true).open(path);
    let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Error::file("write the step summary", path, error))
}
