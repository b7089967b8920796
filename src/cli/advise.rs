//! `fogbench advise`

use std::path::{Path, PathBuf};

use fogbench_games::{DEFAULT_SEED, Result, bail};

use super::args::LimitArgs;
use super::exit::Exit;
use super::json::Json;
use super::prompt::Prompt;
use super::terminal;
use crate::builtin::DEFAULT_GAMES;
use crate::engine::adviser::{AnyAdviser, follow_file};
use crate::engine::input::values;
use crate::engine::registry::Registry;

const HELP: &str = "\
Type each shot and then its answer, or the answer alone if you took the advice.
Also: undo, moves, chances, help, quit.";

/// Help with a game on paper: the best next shot, and the chances per cell
///
/// A line is a shot and then its answer: `B-2 miss`, `b2 talált`, `FG-5,6 0,2,1,1` or
/// `F5 II II III IV`. `undo` takes back a move.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fogbench advise --game lap
  printf 'B-2 miss\\nC-3 hit\\n' > moves.txt
  fogbench advise --game torpedo moves.txt")]
pub(super) struct Args {
    /// The moves so far, one a line [default: type them]
    #[arg(value_name = "FILE")]
    moves: Option<PathBuf>,
    /// The game, as NAME[:key=value,...]
    #[arg(long, default_value = DEFAULT_GAMES[0])]
    game: String,
    /// The bot that picks the next shot [default: the strongest that answers at once]
    #[arg(long)]
    bot: Option<String>,
    /// The seed of the bot's choices
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = values::seed)]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    json: Json,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Exit> {
    let is_json = args.json.begin();
    let game = registry.load(&args.game)?;
    let mut adviser = game.adviser(args.limits.bot(args.bot.as_deref())?.as_ref(), args.seed)?;
    match &args.moves {
        Some(path) if path != Path::new("-") => {
            follow_file(&mut *adviser, path, &|echo| terminal::print(echo))?
        }
        _ if is_json => bail!("--json answers once; give the moves in a FILE"),
        _ => return converse(&mut *adviser),
    }
    if is_json {
        let advice = adviser.to_json()?;
        return args.json.print(|| advice).map(|()| Exit::Done);
    }
    advise(&mut *adviser)?.map(|()| Exit::Done)
}

fn converse(adviser: &mut dyn AnyAdviser) -> Result<Exit> {
    let legend = adviser.legend().map(|legend| format!("\n{legend}"));
    let help = HELP.to_owned() + &legend.unwrap_or_default();
    terminal::print(&help)?;
    let (mut prompt, mut exit) = (Prompt::new(), Exit::Done);
    'positions: loop {
        if let Err(error) = advise(adviser)? {
            terminal::tell(format_args!("warning: {error}"));
            exit = Exit::BotBroke;
        }
        loop {
            let question = format!("Move {}:", adviser.turns().len() + 1);
            let Some((number, line)) = prompt.ask_whole(&question)? else {
                break 'positions;
            };
            let line = adviser.without_comment(&line);
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => break 'positions,
                "help" | "?" => terminal::print(&help)?,
                "chances" => terminal::print(adviser.all_chances())?,
                "moves" => adviser.turns().iter().try_for_each(terminal::print)?,
                "undo" | "u" => match adviser.undo() {
                    Ok(turn) => break terminal::print(format_args!("Took back {turn}."))?,
                    Err(error) => prompt.complain(error),
                },
                // A table may be piped or pasted in. Other words are a slip.
                _ if line.contains([',', ';', '\t', '=']) && adviser.take_header(line) => {}
                _ => match adviser.enter(number, line) {
                    Ok(echoes) => break echoes.iter().try_for_each(terminal::print)?,
                    Err(error) => prompt.complain(error),
                },
            }
        }
    }
    adviser.check_one_hunt()?;
    match prompt.has_lost_lines() {
        true => Ok(Exit::BadInput),
        false => Ok(exit),
    }
}

/// Prints the advice. The inner result is the bot's failure, if it has no move.
fn advise(adviser: &mut dyn AnyAdviser) -> Result<Result<()>> {
    let (text, chosen) = adviser.advise();
    let turns = adviser.turns();
    let heading = match turns.last() {
        Some(turn) => format!("After move {}, {turn}", turns.len()),
        None => "Before the first move".to_owned(),
    };
    terminal::print(format_args!("\n{heading}\n{text}"))?;
    Ok(chosen)
}
