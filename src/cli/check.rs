//! `fogbench check`

use std::cell::RefCell;
use std::fmt::Display;
use std::path::PathBuf;

use fogbench_games::{DEFAULT_SEED, Result, bail, excerpt};
use serde_json::{Value, json};

use super::args::FieldArgs;
use super::exit::Exit;
use super::json::Json;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::check::{self, Grade, Step};
use crate::engine::input::values;
use crate::engine::tournament::Tournament;
use crate::report::table::Column::Left;
use crate::report::table::Table;

/// Test an outside bot step by step
///
/// The steps are the handshake, whole hunts, whether it forgets a board, games against a rival,
/// hiding, speed, memory, and whether a seed repeats the moves. A failure is shown with the last
/// messages and the bot's stderr. With several bots, a summary says who passed.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fogbench check --bot 'exec:python3 bots/python/hunter.py'")]
pub(super) struct Args {
    #[command(flatten)]
    field: FieldArgs,
    /// Check the outside bots of this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The seed from which the boards and the bot's seeds follow
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = values::seed)]
    seed: u64,
    #[command(flatten)]
    json: Json,
}

/// How one bot did in one game.
struct Checked<'a> {
    label: String,
    game: &'a str,
    grade: Grade,
    /// Each with how it went, and in what way.
    steps: Vec<(Step, Grade, String)>,
}

impl Checked<'_> {
    /// The steps that it was warned at, and last the one that it failed.
    fn troubles(&self) -> Vec<String> {
        let steps = self.steps.iter();
        let troubles = steps.filter(|step| matches!(step.1, Grade::Warned | Grade::Failed));
        troubles.map(|step| word(step.0)).collect()
    }

    fn to_json(&self) -> Value {
        let step = |(step, grade, text): &(Step, Grade, String)| json!({ "step": word(step), "result": word(grade), "text": text });
        json!({
            "bot": self.label,
            "game": self.game,
            "result": word(self.grade),
            "steps": Vec::from_iter(self.steps.iter().map(step)),
        })
    }
}

pub(super) fn run(args: Args, tournament: Tournament) -> Result<Exit> {
    args.json.begin();
    let mut tournament = args.field.apply(tournament);
    tournament.request.config = args.config;
    let request = tournament.pairings()?;
    let mut names = request.game_names();
    if names.is_empty() {
        names.extend(DEFAULT_GAMES);
    }
    let mut results = Vec::new();
    for name in names {
        let asked = request.game(name);
        let mut game = tournament.registry.load_as(name, asked.spec())?;
        let programs = asked.bots.iter().filter_map(|bot| match bot.outside {
            Some(_) => Some(bot),
            None => bot.hider_program.as_deref(),
        });
        for bot in programs {
            terminal::print(format_args!("{} in {name}", bot.label))?;
            let steps = RefCell::new(Vec::new());
            let on_step = |step, grade, text: &dyn Display| {
                steps.borrow_mut().push((step, grade, text.to_string()));
                print_step(step, grade, text)
            };
            let (grade, exchange) =
                check::bot(&mut *game, bot, (args.seed, request.is_wary()), &on_step)?;
            if grade == Grade::Failed && !exchange.is_empty() {
                let lines = exchange.join("\n    ");
                terminal::print(format_args!("    The exchange ended:\n    {lines}"))?;
            }
            results.push(Checked {
                label: bot.label.clone(),
                game: name,
                grade,
                steps: steps.take(),
            });
        }
    }
    let exit = conclude(&results, !request.games.is_empty())?;
    let checks = Vec::from_iter(results.iter().map(Checked::to_json));
    let result = json!({ "passed": exit == Exit::Done, "checks": checks });
    args.json.print(|| result)?;
    Ok(exit)
}

/// A bot may decline a default game if it plays another, but none that `are_named`.
fn conclude(results: &[Checked<'_>], are_named: bool) -> Result<Exit> {
    let mut labels: Vec<&str> = Vec::new();
    for result in results {
        labels.extend(Some(&*result.label).filter(|label| !labels.contains(label)));
    }
    let has = |label: &str, grade| results.iter().any(|r| r.label == label && r.grade == grade);
    let overall = |label: &str| match [Grade::Failed, Grade::Skipped].map(|g| has(label, g)) {
        [true, _] => Grade::Failed,
        [_, true] if are_named || !has(label, Grade::Passed) => Grade::Skipped,
        _ => Grade::Passed,
    };
    let with = |grade| labels.iter().filter(move |label| overall(label) == grade);
    match labels.len() {
        0 => bail!(
            "there is no outside bot to check; name one, as in --bot 'exec:python3 my_bot.py' \
             or --bot dir:my-bot"
        ),
        1 => {}
        all => {
            let (table, passed) = (summary(results), with(Grade::Passed).count());
            terminal::print(format_args!("\n{table}\n{passed} of {all} bots passed."))?;
        }
    }
    if with(Grade::Failed).next().is_some() {
        return Ok(Exit::BotBroke);
    } else if let Some(label) = with(Grade::Skipped).next() {
        bail!("`{}` declined; name a --game that it plays", excerpt(label));
    }
    terminal::print("Passed.").map(|()| Exit::Done)
}

fn summary(results: &[Checked<'_>]) -> String {
    let mut table = Table::new(&[Left("bot"), Left("game"), Left("result")]);
    for result in results {
        let outcome = match (result.grade, &result.troubles()[..]) {
            (Grade::Failed, [.., step]) => format!("FAILED at {step}"),
            (Grade::Skipped, _) => "declined".to_owned(),
            (_, []) => "passed".to_owned(),
            (_, steps) => format!("passed, with a warning at {}", steps.join(", ")),
        };
        table.add([&result.label, result.game, &outcome]);
    }
    table.text()
}

fn print_step(step: Step, grade: Grade, text: &dyn Display) -> Result<()> {
    let mark = match grade {
        Grade::Passed => "ok",
        Grade::Warned => "warn",
        Grade::Skipped => "skip",
        Grade::Failed => "FAIL",
    };
    let step = word(step);
    let text = text.to_string().replace('\n', "\n  ");
    terminal::print(format_args!("  {mark:<4}  {step:<9}  {text}"))
}

fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
