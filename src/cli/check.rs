//! `fogbench check`

use std::fmt::Display;
use std::path::PathBuf;

use super::args::{FieldArgs, set};
use super::exit::Exit;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::check::{self, Grade, Step};
use crate::engine::input::values;
use crate::engine::request::DEFAULT_SEED;
use crate::engine::tournament::Tournament;
use crate::error::{Result, bail, excerpt};

/// Test an outside bot step by step
///
/// The steps are the handshake, whole hunts, games against a rival, hiding, speed, memory, and
/// whether a seed repeats the moves. A failure is shown with the last messages and the bot's stderr.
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
}

pub(super) fn run(args: Args, tournament: Tournament) -> Result<Exit> {
    let tournament = args.field.apply(tournament);
    let tournament = set(tournament, args.config, Tournament::config);
    let request = tournament.pairings()?;
    let named = request.game_names();
    let mut grades: Vec<(String, Grade)> = Vec::new();
    for name in if named.is_empty() {
        &DEFAULT_GAMES
    } else {
        &named[..]
    } {
        let asked = request.game(name);
        let mut game = tournament.registry.load_as(name, asked.spec())?;
        let programs = asked.bots.iter().filter_map(|bot| match bot.outside {
            Some(_) => Some(bot),
            None => bot.hider_program.as_deref(),
        });
        for bot in programs {
            terminal::print(format_args!("{} in {name}", bot.label))?;
            let (grade, exchange) = check::bot(&mut *game, bot, args.seed, &print_step)?;
            if grade == Grade::Failed && !exchange.is_empty() {
                let lines = exchange.join("\n    ");
                terminal::print(format_args!("    The exchange ended:\n    {lines}"))?;
            }
            grades.push((bot.label.clone(), grade));
        }
    }
    if grades.is_empty() {
        bail!("there is no outside bot to check; name one, as in --bot 'exec:python3 my_bot.py'");
    }
    if grades.iter().any(|(_, grade)| *grade == Grade::Failed) {
        return Ok(Exit::BotBroke);
    }
    for (label, _) in grades.iter().filter(|(_, grade)| *grade == Grade::Skipped) {
        if !named.is_empty() || !grades.contains(&(label.clone(), Grade::Passed)) {
            let label = excerpt(label);
            bail!("`{label}` declined; name a --game that it plays");
        }
    }
    terminal::print("Passed.")?;
    Ok(Exit::Done)
}

fn print_step(step: Step, grade: Grade, text: &dyn Display) -> Result<()> {
    let mark = match grade {
        Grade::Passed => "ok",
        Grade::Warned => "warn",
        Grade::Skipped => "skip",
        Grade::Failed => "FAIL",
    };
    let step = format!("{step:?}").to_lowercase();
    let text = text.to_string().replace('\n', "\n  ");
    terminal::print(format_args!("  {mark:<4}  {step:<9}  {text}"))
}
