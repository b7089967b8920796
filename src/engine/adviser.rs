//! A bot's next move and the chances per cell, for a person who plays a hunt of their own.

use std::collections::BTreeMap;

use fogbench_games::written::moves;
use fogbench_games::written::table::{self, Notes};
use fogbench_games::{
    Analyst, Effort, Error, Game, Move, Outlook, Picture, Result, SeekerInstance, Turn, View, bail,
    excerpt,
};
use serde::Serialize;

use super::prepare::bots::ConfiguredGame;
use crate::report::drawing;
use crate::report::story::basis;
use crate::store::Entrant;

/// An [`Adviser`] of any game.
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
    fn advice(&mut self) -> Result<Advice>;
}

#[derive(Default, Serialize)]
pub(crate) struct Advice {
    /// A shot or a claim; none once the board is solved.
    next: Option<String>,
    /// By what a cell can hold, then by row and column.
    chances: BTreeMap<String, Vec<Vec<f64>>>,
    /// Whether they are counted, not sampled.
    exact: bool,
}

pub(super) struct Adviser<G: Game> {
    /// The hunt so far, which never holds a contradiction that the analyst can see.
    pub view: View<G>,
    header: String,
    /// The line of each turn that was entered, and what stood beside it.
    rows: Vec<(usize, Notes)>,
    advised: Option<G::Shot>,
    label: String,
    seeker: SeekerInstance<G>,
    seed: u64,
    analyst: Option<Box<dyn Analyst<G>>>,
}

impl<G: Game> AnyAdviser for Adviser<G> {
    fn turns(&self) -> Vec<String> {
        self.view.turns().iter().map(Turn::to_string).collect()
    }

    fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        moves::without_comment(self.view.game(), line)
    }

    fn take_header(&mut self, line: &str) -> bool {
        let is_header = self.rows.is_empty() && moves::is_header(self.view.game(), line);
        if is_header {
            line.clone_into(&mut self.header);
        }
        is_header
    }

    fn enter(&mut self, number: usize, line: &str) -> Result<Vec<String>> {
        let game = self.view.game();
        let moves = moves::read_noted(game, line);
        let (moves, notes) = match (moves, self.advised, game.parse_answer(line.trim())) {
            (Err(_), Some(shot), Ok(answer)) => (vec![Turn::new(shot, answer)], vec![Notes::new()]),
            // A claim tells nothing about the board, and a line of hunts.csv may end in one.
            (moves, ..) => moves.map(|(moves, notes)| (moves.turns, notes))?,
        };
        let echoes = moves::echoes(game, line, &moves);
        // A move that is refused may be one that was misunderstood.
        let with_echoes = |error| echoes.iter().fold(error, Error::followed_by);
        self.add(moves).map_err(with_echoes)?;
        self.rows.extend(notes.into_iter().map(|it| (number, it)));
        Ok(echoes)
    }

    fn check_one_hunt(&self) -> Result<()> {
        table::check_one_hunt(&self.header, &self.rows)
    }

    fn undo(&mut self) -> Result<String> {
        let mut kept = self.view.turns().to_vec();
        let Some(last) = kept.pop() else {
            bail!("there is no move to undo");
        };
        self.rows.pop();
        self.view.clear();
        kept.iter()
            .try_for_each(|turn| self.view.record(turn.shot, turn.answer))?;
        self.advised = None;
        Ok(last.to_string())
    }

    fn advise(&mut self) -> (String, Result<()>) {
        if self.view.game().is_solved(&self.view) {
            return ("The board is solved.".to_owned(), Ok(()));
        }
        let outlook = self.outlook();
        if let Some(board) = outlook.as_ref().and_then(|seen| seen.certain.as_ref()) {
            let drawn = drawing::board(self.view.game(), "The board is certain:", board, &[]);
            return (format!("{drawn}\nNext: claim {board}"), Ok(()));
        }
        let mut lines = Vec::from_iter(self.chances(outlook, drawing::likeliest));
        let chosen = self.choose().map(|choice| {
            lines.push(format!("Next: {choice} (says {})", self.label));
            if let Move::Shot(shot) = choice {
                self.advised = Some(shot);
            }
        });
        (lines.join("\n"), chosen)
    }

    fn all_chances(&mut self) -> String {
        let outlook = self.outlook();
        let chances = self.chances(outlook, drawing::chances);
        chances.unwrap_or_else(|| "This game has no chances to show.".to_owned())
    }

    fn advice(&mut self) -> Result<Advice> {
        let (mut advice, outlook) = (Advice::default(), self.outlook());
        if let Some((picture, seen)) = self.view.game().extras().picture.zip(outlook.as_ref()) {
            for (kind, cells) in picture.kinds().iter().zip(&seen.chances) {
                let rows = cells.chunks(picture.size().width()).map(<[f64]>::to_vec);
                advice.chances.insert(kind.phrase.clone(), rows.collect());
            }
            advice.exact = seen.boards.is_some();
        }
        advice.next = match outlook.and_then(|seen| seen.certain) {
            _ if self.view.game().is_solved(&self.view) => None,
            Some(board) => Some(format!("claim {board}")),
            None => Some(self.choose()?.to_string()),
        };
        Ok(advice)
    }
}

type Draw<G> = fn(&dyn Picture<G>, &Outlook<G>, &[Turn<G>]) -> String;

impl<G: Game> Adviser<G> {
    pub fn new(game: &ConfiguredGame<G>, bot: Option<&Entrant>, seed: u64) -> Result<Self> {
        let bot = game.bot_or_adviser(bot)?;
        Ok(Self {
            view: View::new(&game.game),
            header: String::new(),
            rows: Vec::new(),
            advised: None,
            label: bot.entrant.label,
            seeker: SeekerInstance::new(&bot.seeker),
            seed,
            analyst: game.game.extras().picture.map(|picture| picture.analyst()),
        })
    }

    fn add(&mut self, moves: Vec<Turn<G>>) -> Result<()> {
        let (game, mut view) = (self.view.game(), self.view.clone());
        for turn in moves {
            if game.is_solved(&view) {
                bail!("the board was solved before `{turn}`; undo a move if that is wrong");
            }
            view.record(turn.shot, turn.answer)?;
            let analyst = self.analyst.as_mut();
            if analyst.is_some_and(|analyst| analyst.is_impossible(&view)) {
                let cause = match view.turns().len() {
                    1 => "the rules: no board gives this answer",
                    _ => "the earlier answers: no board gives them all",
                };
                bail!("`{turn}` contradicts {cause}; correct it, or an earlier move");
            }
        }
        (self.view, self.advised) = (view, None);
        Ok(())
    }

    fn outlook(&mut self) -> Option<Outlook<G>> {
        self.analyst
            .as_mut()?
            .outlook(&self.view, &Effort::times(1.0))
    }

    fn chances(&self, outlook: Option<Outlook<G>>, draw: Draw<G>) -> Option<String> {
        let (game, turns, outlook) = (self.view.game(), self.view.turns(), outlook?);
        if outlook.chances.is_empty() {
            return Some("No board that fits has turned up, so an answer may be wrong.".to_owned());
        }

        let drawn = draw(game.extras().picture?, &outlook, turns);
        let key = drawing::key(game, &[], turns);
        let basis = basis(&outlook);
        Some(format!("{drawn}{key}\nThe chances are {basis}."))
    }

    fn choose(&mut self) -> Result<Move<G>> {
        let checked = self.seeker.advise(&self.view, self.seed);
        checked.map_err(|error| error.broke(format!("`{}` has no advice", excerpt(&self.label))))
    }
}
