//! `fogbench advise`

use std::path::{Path, PathBuf};

use super::adviser::Adviser;
use super::allowance::Allowance;
use super::args::{self, DEFAULT_GAMES, DEFAULT_SEED};
use super::games::Loaded;
use super::prompt::Prompt;
use super::{Exit, terminal};
use crate::error::{Error, Result};
use crate::game::{Game, Turn, View};
use crate::run::transcript;
use crate::store::text_file;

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
    pub game: String,
    /// The bot that picks the next shot [default: the strongest quick one]
    #[arg(long)]
    bot: Option<String>,
    /// The seed of the bot's choices
    #[arg(long, default_value_t = DEFAULT_SEED, value_parser = args::seed)]
    seed: u64,
    #[command(flatten)]
    allowance: Allowance,
}

pub(super) fn run<G: Game>(loaded: &Loaded<G>, args: &Args) -> Result<Exit> {
    let bot = loaded.one_bot(args.bot.as_ref(), args.allowance)?;
    let mut sheet = Sheet {
        adviser: Adviser::new(&loaded.game, &bot, args.seed),
        view: View::new(&loaded.game),
    };
    match &args.moves {
        Some(path) if path != Path::new("-") => sheet.follow_file(path),
        _ => sheet.converse(),
    }
}

/// The hunt so far, which never holds a contradiction that the adviser can see.
struct Sheet<G: Game> {
    adviser: Adviser<G>,
    view: View<G>,
}

impl<G: Game> Sheet<G> {
    fn follow_file(&mut self, path: &Path) -> Result<Exit> {
        let text = text_file::read(path)?;
        let lines = text_file::meaningful_lines(&text);
        let mut lines = lines
            .filter(|(_, line)| line.contains(char::is_alphanumeric))
            .peekable();
        lines.next_if(|(_, line)| transcript::is_header(line));
        for (number, line) in lines {
            let entered = if line.eq_ignore_ascii_case("undo") {
                self.undo().map(drop)
            } else {
                self.enter(line, None)
            };
            entered
                .map_err(|error| error.within(format_args!("{}, line {number}", path.display())))?;
        }
        self.advise()?.map(|_| Exit::Done)
    }

    fn converse(&mut self) -> Result<Exit> {
        terminal::print(HELP)?;
        let (mut prompt, mut exit) = (Prompt::default(), Exit::Done);
        'positions: loop {
            let advised = self.advise()?.unwrap_or_else(|error| {
                terminal::tell(format_args!("warning: {error}"));
                exit = Exit::BotBroke;
                None
            });
            loop {
                let question = format!("Move {}:", self.view.turns().len() + 1);
                let Some(line) = prompt.ask(&question)? else {
                    break 'positions;
                };
                match line.to_lowercase().as_str() {
                    "quit" | "exit" | "q" => break 'positions,
                    "help" | "?" => terminal::print(HELP)?,
                    "chances" => terminal::print(self.adviser.all_chances(&self.view))?,
                    "moves" => self.view.turns().iter().try_for_each(terminal::print)?,
                    "undo" | "u" => match self.undo() {
                        Ok(turn) => break terminal::print(format_args!("Took back {turn}."))?,
                        Err(error) => prompt.complain(error),
                    },
                    _ => match self.enter(&line, advised) {
                        Ok(()) => break,
                        Err(error) => prompt.complain(error),
                    },
                }
            }
        }
        Ok(if prompt.has_lost_lines() {
            Exit::BadInput
        } else {
            exit
        })
    }

    /// Prints the advice. The inner result is the advised shot, or the bot's failure.
    fn advise(&mut self) -> Result<Result<Option<G::Shot>>> {
        let (text, shot) = self.adviser.advise(&self.view);
        let turns = self.view.turns();
        let heading = match turns.last() {
            Some(turn) => format!("After move {}, {turn}", turns.len()),
            None => "Before the first move".to_owned(),
        };
        terminal::print(format_args!("\n{heading}\n{text}"))?;
        Ok(shot)
    }

    /// Adds all the moves on `line`, or none. A bare answer belongs to the `advised` shot.
    fn enter(&mut self, line: &str, advised: Option<G::Shot>) -> Result<()> {
        let (game, mut view) = (self.view.game(), self.view.clone());
        let moves = match (
            transcript::read(game, line),
            advised,
            game.parse_answer(line),
        ) {
            (Err(_), Some(shot), Ok(answer)) => vec![Turn { shot, answer }],
            // A claim tells nothing about the board, and a line of hunts.csv may end in one.
            (moves, ..) => moves?.turns,
        };
        for turn in moves {
            if game.is_solved(&view) {
                return Err(Error::new(format!(
                    "the board was solved before `{turn}`; undo a move if that is wrong"
                )));
            }
            view.record(turn.shot, turn.answer)?;
            if self.adviser.refutes(&view) {
                let cause = match view.turns().len() {
                    1 => "the rules: no board gives this answer",
                    _ => "the earlier answers: no board gives them all",
                };
                return Err(Error::new(format!(
                    "`{turn}` contradicts {cause}; correct it, or an earlier move"
                )));
            }
        }
        self.view = view;
        Ok(())
    }

    fn undo(&mut self) -> Result<Turn<G>> {
        let turns = self.view.turns().to_vec();
        let (last, kept) = turns
            .split_last()
            .ok_or_else(|| Error::new("there is no move to undo"))?;
        self.view.clear();
        kept.iter()
            .try_for_each(|turn| self.view.record(turn.shot, turn.answer))?;
        Ok(*last)
    }
}
