//! A bot's next move and the chances per cell, for a person who plays a hunt of their own.

use super::allowance::Allowance;
use super::drawing;
use super::entrants::{self, ReadyBot};
use super::games::Loaded;
use crate::error::{Error, Kind, Result, excerpt};
use crate::game::picture::{Analyst, Outlook};
use crate::game::player::Hunter;
use crate::game::{Ending, Game, Move, View};
use crate::report::story::basis;
use crate::store::entrant::Entrant;

/// The strongest of the shipped bots that answer at once. A game has at most one of them.
const STRONGEST: [&str; 2] = ["posterior", "entropy"];

impl<G: Game> Loaded<G> {
    /// The bot that a `--bot` argument names, or without one the strongest.
    pub fn one_bot(&self, argument: Option<&String>, allowance: Allowance) -> Result<ReadyBot<G>> {
        match &entrants::parse(argument.cloned().as_slice(), allowance)?[..] {
            [] => self.strongest_bot(),
            [entrant] => self.bot(entrant),
            _ => Err(Error::new(
                "a sweep enters several bots, and this takes one; choose a value",
            )),
        }
    }

    /// The strongest quick bot, or else the last quick one in the list that takes these rules.
    pub fn strongest_bot(&self) -> Result<ReadyBot<G>> {
        let mut bots = self.default_bots();
        bots.sort_by_key(|bot: &Entrant| STRONGEST.contains(&bot.label.as_str()));
        let mut ready = bots.iter().rev().map(|bot| self.bot(bot));
        let is_refusal =
            |bot: &Result<_>| bot.as_ref().is_err_and(|e| e.kind() == Kind::Unsupported);
        let none = || {
            Error::new(format!(
                "{} has no quick bot; name a --bot",
                excerpt(&self.name)
            ))
        };
        ready
            .find(|bot| !is_refusal(bot))
            .unwrap_or_else(|| Err(none()))
    }
}

pub(super) struct Adviser<G: Game> {
    label: String,
    hunter: Hunter<G>,
    seed: u64,
    analyst: Option<Box<dyn Analyst<G>>>,
}

impl<G: Game> Adviser<G> {
    pub fn new(game: &G, bot: &ReadyBot<G>, seed: u64) -> Self {
        Self {
            label: bot.entrant.label.clone(),
            hunter: Hunter::new(game, &bot.seeker.prototype),
            seed,
            analyst: game.extras().picture.map(|picture| picture.analyst()),
        }
    }

    /// Whether it is proved that no board gives the answers in `view`.
    pub fn refutes(&mut self, view: &View<G>) -> bool {
        self.analyst
            .as_mut()
            .is_some_and(|analyst| analyst.outlook(view).is_none())
    }

    /// What can be known in `view`, and the next shot if there is one to make.
    pub fn advise(&mut self, view: &View<G>) -> (String, Result<Option<G::Shot>>) {
        let game = view.game();
        if game.is_solved(view) {
            return ("The board is solved.".to_owned(), Ok(None));
        }
        let outlook = self.outlook(view);
        if let Some(board) = outlook
            .as_ref()
            .and_then(|outlook| outlook.certain.as_ref())
        {
            let drawn = drawing::board(game, "The board is certain:", board, &[]);
            return (format!("{drawn}\nNext: claim {board}"), Ok(None));
        }
        let mut lines: Vec<String> = self.chances(view, outlook, false).into_iter().collect();
        let choice = self.choose(view);
        let shot = choice.map(|choice| {
            lines.push(format!("Next: {choice} (says {})", self.label));
            match choice {
                Move::Shot(shot) => Some(shot),
                Move::Claim(_) => None,
            }
        });
        (lines.join("\n"), shot)
    }

    /// The chance of everything that a cell can hold.
    pub fn all_chances(&mut self, view: &View<G>) -> String {
        let outlook = self.outlook(view);
        let chances = self.chances(view, outlook, true);
        chances.unwrap_or_else(|| "This game has no chances to show.".to_owned())
    }

    fn outlook(&mut self, view: &View<G>) -> Option<Outlook<G>> {
        self.analyst.as_mut()?.outlook(view)
    }

    fn chances(
        &self,
        view: &View<G>,
        outlook: Option<Outlook<G>>,
        is_whole: bool,
    ) -> Option<String> {
        let (game, turns, outlook) = (view.game(), view.turns(), outlook?);
        if outlook.chances.is_empty() {
            return Some("No board that fits has turned up, so an answer may be wrong.".to_owned());
        }
        let draw = if is_whole {
            drawing::chances
        } else {
            drawing::likeliest
        };
        let (drawn, key) = (
            draw(game.extras().picture?, &outlook, turns),
            drawing::key(game, turns),
        );
        Some(format!(
            "{drawn}{key}\nThe chances are {}.",
            basis(outlook.boards)
        ))
    }

    /// The bot's move. Each question is a new hunt to it, so that an undone turn leaves no trace.
    fn choose(&mut self, view: &View<G>) -> Result<Move<G>> {
        let hunter = &mut self.hunter;
        let mut ask = || {
            hunter.begin(self.seed)?;
            hunter.view.clone_from(view);
            let choice = hunter.choose()?;
            hunter.end(Ending::Unfinished)?;
            match &choice {
                Move::Shot(shot) if view.is_open(*shot) => Ok(choice),
                Move::Shot(shot) => Err(Error::new(format!("it chose {shot}, which is not open"))),
                Move::Claim(board) => view.game().check_board(board).map(|()| choice),
            }
        };
        let place = format!("`{}` has no advice", excerpt(&self.label));
        ask().map_err(|error| error.within(place).with_kind(Kind::BotBroke))
    }
}
