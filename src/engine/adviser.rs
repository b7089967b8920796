//! Advice for a person who types the moves of a hunt, as text and as JSON.

use std::path::Path;

use fogbench_games::written::moves;
use fogbench_games::written::table::{self, Notes};
use fogbench_games::{Advice, Adviser, Error, Game, Move, Outlook, Picture, Result, Turn, excerpt};
use serde_json::{Map, Value, json};

use super::prepare::bots::ConfiguredGame;
use crate::report::drawing;
use crate::report::story::basis;
use crate::store::Entrant;
use crate::store::files::text_file;

/// A [`TextAdviser`] of any game.
pub(crate) trait AnyAdviser {
    /// The shots so far, with their answers.
    fn turns(&self) -> Vec<String>;
    /// `line` without its comment.
    fn without_comment<'a>(&self, line: &'a str) -> &'a str;
    /// Takes `line` as the words above a table of moves, if it can be that and no move.
    fn take_header(&mut self, line: &str) -> bool;
    /// Adds all the moves on `line`, which has this `number`, or none, and returns what to echo. A
    /// bare answer belongs to the shot just advised.
    fn enter(&mut self, number: usize, line: &str) -> Result<Vec<String>>;
    /// Refuses the moves so far if they may be of several hunts. The error starts with its line.
    fn check_one_hunt(&self) -> Result<()>;
    /// Takes back the last turn, and returns it.
    fn undo(&mut self) -> Result<String>;
    /// What can be known now and the bot's next move, beside the bot's failure if it has no move.
    fn advise(&mut self) -> (String, Result<()>);
    /// The chance of everything that a cell can hold.
    fn all_chances(&mut self) -> String;
    /// The advice and all the chances, for a program.
    fn to_json(&mut self) -> Result<Value>;
}

/// Enters the moves in the file at `path`. `tell` hears how any of them were understood.
pub(crate) fn follow_file(
    adviser: &mut dyn AnyAdviser,
    path: &Path,
    tell: &dyn Fn(&str) -> Result<()>,
) -> Result<()> {
    let text = text_file::read(path)?;
    let in_file = |error: Error| Error::new(format!("{}, {error}", path.display()));
    let mut echoes = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = adviser.without_comment(line);
        let entered = if line.trim().eq_ignore_ascii_case("undo") {
            adviser.undo().map(|_| Vec::new())
        } else if !line.contains(char::is_alphanumeric) || adviser.take_header(line) {
            continue;
        } else {
            adviser.enter(number, line)
        };
        if entered.is_err() {
            // The shots of two players soon contradict each other.
            adviser.check_one_hunt().map_err(in_file)?;
        }
        let place = format!("{}, line {number}", path.display());
        for echo in entered.map_err(|error| with_cure(error.within(place), adviser, line))? {
            if !echoes.contains(&echo) {
                tell(&echo)?;
                echoes.push(echo);
            }
        }
    }
    adviser.check_one_hunt().map_err(in_file)
}

/// Adds the cure for a refused `line` that may be meant as a title or a comment.
fn with_cure(error: Error, adviser: &dyn AnyAdviser, line: &str) -> Error {
    match adviser.turns().is_empty() || line.contains('#') {
        true => error.followed_by("If it is a title or a comment, start it with `#` and a space."),
        false => error,
    }
}

pub(super) struct TextAdviser<G: Game> {
    pub adviser: Adviser<G>,
    header: String,
    /// The line of each turn that was entered, and what stood beside it.
    rows: Vec<(usize, Notes)>,
    advised: Option<G::Shot>,
    label: String,
}

impl<G: Game> AnyAdviser for TextAdviser<G> {
    fn turns(&self) -> Vec<String> {
        let turns = self.adviser.view.turns();
        turns.iter().map(Turn::to_string).collect()
    }

    fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        moves::without_comment(self.game(), line)
    }

    fn take_header(&mut self, line: &str) -> bool {
        let is_header = self.rows.is_empty() && moves::is_header(self.game(), line);
        if is_header {
            line.clone_into(&mut self.header);
        }
        is_header
    }

    fn enter(&mut self, number: usize, line: &str) -> Result<Vec<String>> {
        let game = self.game();
        let bare_answer = game.parse_answer(line.trim());
        let read = match (moves::read(game, line), self.advised, bare_answer) {
            (Err(_), Some(shot), Ok(answer)) => vec![(Turn::new(shot, answer), Notes::new())],
            (read, ..) => read?,
        };
        let (turns, notes): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        let echoes = moves::echoes(game, line, &turns);
        // A move that is refused may be one that was misunderstood.
        let with_echoes = |error| echoes.iter().fold(error, Error::followed_by);
        self.adviser.add(&turns).map_err(with_echoes)?;
        self.advised = None;
        self.rows.extend(notes.into_iter().map(|it| (number, it)));
        Ok(echoes)
    }

    fn check_one_hunt(&self) -> Result<()> {
        table::check_one_hunt(&self.header, &self.rows)
    }

    fn undo(&mut self) -> Result<String> {
        let last = self.adviser.undo()?;
        self.rows.pop();
        self.advised = None;
        Ok(last.to_string())
    }

    fn advise(&mut self) -> (String, Result<()>) {
        let Advice { outlook, next } = self.advice();
        if next == Ok(None) {
            return ("The board is solved.".to_owned(), Ok(()));
        } else if let Some(board) = outlook.as_ref().and_then(|seen| seen.certain.as_ref()) {
            let drawn = drawing::board(self.game(), "The board is certain:", board, &[]);
            return (format!("{drawn}\nNext: claim {board}"), Ok(()));
        }
        let mut lines = Vec::from_iter(self.chances(outlook, drawing::likeliest));
        if let Ok(Some(choice)) = &next {
            lines.push(format!("Next: {choice} (says {})", self.label));
        }
        if let Ok(Some(Move::Shot(shot))) = next {
            self.advised = Some(shot);
        }
        (lines.join("\n"), next.map(drop))
    }

    fn all_chances(&mut self) -> String {
        let outlook = self.adviser.outlook();
        let chances = self.chances(outlook, drawing::chances);
        chances.unwrap_or_else(|| "This game has no chances to show.".to_owned())
    }

    fn to_json(&mut self) -> Result<Value> {
        let (Advice { outlook, next }, mut chances) = (self.advice(), Map::new());
        if let Some((picture, seen)) = self.game().extras().picture.zip(outlook.as_ref()) {
            for (kind, cells) in picture.kinds().into_iter().zip(&seen.chances) {
                chances.insert(kind.phrase, cells.chunks(picture.size().width()).collect());
            }
        }
        let next = next?.map(|choice| choice.to_string());
        let is_exact = outlook.is_some_and(|seen| seen.boards.is_some());
        Ok(json!({ "next": next, "chances": chances, "exact": is_exact }))
    }
}

type Draw<G> = fn(&dyn Picture<G>, &Outlook<G>, &[Turn<G>]) -> String;

impl<G: Game> TextAdviser<G> {
    pub fn new(game: &ConfiguredGame<G>, bot: Option<&Entrant>, seed: u64) -> Result<Self> {
        let bot = game.bot_or_adviser(bot)?;
        Ok(Self {
            adviser: Adviser::new(&game.game, &bot.seeker, seed),
            header: String::new(),
            rows: Vec::new(),
            advised: None,
            label: bot.entrant.label,
        })
    }

    fn game(&self) -> &G {
        self.adviser.view.game()
    }

    /// The adviser's, with the bot's name in its failure.
    fn advice(&mut self) -> Advice<G> {
        let mut advice = self.adviser.advise();
        let place = format!("`{}` has no advice", excerpt(&self.label));
        advice.next = advice.next.map_err(|error| error.broke(place));
        advice
    }

    fn chances(&self, outlook: Option<Outlook<G>>, draw: Draw<G>) -> Option<String> {
        let (game, turns, outlook) = (self.game(), self.adviser.view.turns(), outlook?);
        if outlook.chances.is_empty() {
            return Some("No board that fits has turned up, so an answer may be wrong.".to_owned());
        }
        let drawn = draw(game.extras().picture?, &outlook, turns);
        let key = drawing::key(game, &[], turns);
        let basis = basis(&outlook);
        Some(format!("{drawn}{key}\nThe chances are {basis}."))
    }
}
