//! The record of a hunt, and its text: `B-2 miss; C-3 hit; claim 1122/1122/3344/3344`.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::written::moves::turn_of;
use crate::{
    Effort, Ending, Error, Finish, Game, Move, Result, Stream, Turn, View, bail, excerpt, referee,
    unsolved_cost,
};

const RESIGN: &str = "resign";

/// One seeker's moves against one board.
#[derive(Clone)]
pub struct Hunt<G: Game> {
    /// The names by which it is shown: the seeker's, and that of the board's owner.
    pub seeker: String,
    pub hider: String,
    pub board: G::Board,
    pub turns: Vec<Turn<G>>,
    /// `None` if it was cut short, as when the rival ended the game first.
    pub finish: Option<Finish<G>>,
    pub remarks: Vec<Remark>,
}

/// What a bot said beside one of its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remark {
    /// The number of the move, from 1; 0 stands for its boards.
    pub turn: u32,
    pub note: String,
    pub usage: Usage,
}

/// What a bot says it has used, by name. Millionths add up alike in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage(BTreeMap<String, i64>);

impl Usage {
    /// The names that sort after so many are dropped, which leaves the others' totals whole.
    const MOST_NAMES: usize = 64;

    pub fn add<'a>(&mut self, amounts: impl IntoIterator<Item = (&'a str, f64)>) {
        for (name, amount) in amounts {
            let total = self.0.entry(name.to_owned()).or_default();
            *total = total.saturating_add((amount * 1e6).round() as i64);
            if self.0.len() > Self::MOST_NAMES {
                self.0.pop_last();
            }
        }
    }

    pub fn amounts(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0
            .iter()
            .map(|(name, &total)| (name.as_str(), total as f64 / 1e6))
    }
}

/// A [`Hunt`] of any game, as files store it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HuntText {
    pub board: String,
    pub moves: String,
    pub shots: u32,
    pub ending: Ending,
    /// Why the seeker forfeited, if it did and that is known.
    pub failure: Option<Error>,
    pub remarks: Vec<Remark>,
}

impl<G: Game> Hunt<G> {
    /// The hunt of `board` that has come as far as `view`, as yet without names.
    pub fn new(board: &G::Board, view: &View<G>, finish: Option<&Finish<G>>) -> Self {
        Self {
            seeker: String::new(),
            hider: String::new(),
            board: board.clone(),
            turns: view.turns().to_vec(),
            finish: finish.cloned(),
            remarks: Vec::new(),
        }
    }

    /// Reads exactly what [`text`](Self::text) wrote, and has the referee judge each move again.
    /// The text does not tell of a forfeit.
    pub fn read(game: &G, board: &G::Board, moves: &str) -> Result<Self> {
        let (mut view, mut finish) = (View::new(game), None);
        for text in moves.split_terminator("; ") {
            let mut gaps = text.match_indices(' ');
            let turn = gaps.find_map(|(at, _)| turn_of(game, (&text[..at], &text[at + 1..])));
            let choice = match (text.strip_prefix("claim "), turn) {
                _ if finish.is_some() => bail!("a move follows its end, so the file is damaged"),
                _ if text == RESIGN => {
                    finish = Some(Finish::Resigned);
                    continue;
                }
                (Some(claim), _) => Move::claim(game.parse_board(claim)?),
                (None, Some(turn)) => Move::Shot(turn.shot),
                (None, None) => bail!("`{}` is no move, so the file is damaged", excerpt(text)),
            };
            view.check(&choice)?;
            finish = referee::judge(board, &mut view, Ok(choice));
            if turn.is_some_and(|turn| view.turns().last() != Some(&turn)) {
                bail!("the board does not give these answers, so the file is damaged");
            }
        }
        Ok(Self::new(board, &view, finish.as_ref()))
    }

    /// The hunt of `view` on a board that gives its answers and is `wanted`. Any such board can
    /// stand for one that is known only on paper.
    pub fn fitting(
        view: &View<G>,
        stream: &mut Stream,
        wanted: impl Fn(&G::Board) -> bool,
    ) -> Result<Self> {
        const TRIES: usize = 8;
        let (game, effort) = (view.game(), Effort::times(1.0));
        let boards = game
            .extras()
            .picture
            .map(|it| it.analyst().sample(view, TRIES, stream, &effort));
        let Some(board) = boards.into_iter().flatten().find(wanted) else {
            bail!("no board that fits has turned up; check the answers");
        };
        // Fired again, since a person may number equal ships in another order than the referee.
        let mut again = View::new(game);
        for turn in view.turns() {
            again.fire(&board, turn.shot)?;
        }
        let finish = game.is_solved(&again).then_some(Finish::LastShot);
        Ok(Self::new(&board, &again, finish.as_ref()))
    }

    #[must_use]
    pub fn named(mut self, seeker: &str, hider: &str) -> Self {
        (self.seeker, self.hider) = (seeker.to_owned(), hider.to_owned());
        self
    }

    #[must_use]
    pub fn with_remarks(self, remarks: Vec<Remark>) -> Self {
        Self { remarks, ..self }
    }

    /// Each note, with the number of its move.
    pub fn notes(&self) -> impl Iterator<Item = (u32, &str)> {
        let remarks = self.remarks.iter().filter(|it| !it.note.is_empty());
        remarks.map(|remark| (remark.turn, remark.note.trim()))
    }

    pub fn text(&self) -> HuntText {
        let mut moves = String::new();
        // Writing to a String cannot fail.
        for turn in &self.turns {
            let _ = write!(moves, "{turn}; ");
        }
        if let Some(board) = self.claim() {
            let _ = write!(moves, "claim {board}; ");
        } else if self.ending() == Ending::Resigned {
            let _ = write!(moves, "{RESIGN}; ");
        }
        moves.truncate(moves.len().saturating_sub("; ".len()));
        HuntText {
            board: self.board.to_string(),
            moves,
            shots: self.turns.len() as u32,
            ending: self.ending(),
            failure: self.finish.as_ref().and_then(Finish::failure).cloned(),
            remarks: self.remarks.clone(),
        }
    }

    /// Each shot, and the claim.
    pub fn choices(&self) -> impl Iterator<Item = Move<G>> {
        let shots = self.turns.iter().map(|turn| Move::Shot(turn.shot));
        shots.chain(self.claim().cloned().map(Move::claim))
    }

    /// The same, and `None` for a failure or a resignation.
    pub fn moves(&self) -> impl Iterator<Item = Option<Move<G>>> {
        let has_given_up = [Ending::Forfeit, Ending::Resigned].contains(&self.ending());
        self.choices().map(Some).chain(has_given_up.then_some(None))
    }

    /// The shots that it is charged, once it is over.
    pub fn cost(&self, game: &G) -> Option<u32> {
        Some(match self.finish.as_ref()?.ending() {
            Ending::Solved => self.turns.len() as u32,
            _ => unsolved_cost(game.shots().len()),
        })
    }

    pub fn ending(&self) -> Ending {
        Finish::ending_of(self.finish.as_ref())
    }

    pub fn claim(&self) -> Option<&G::Board> {
        self.finish.as_ref()?.claim()
    }
}

impl HuntText {
    /// Each shot with its answer, and the claim.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.moves.split_terminator("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lap::Lap;

    #[test]
    fn what_is_written_reads_back_and_nothing_else_does() {
        let game = Lap::from_spec("lap:size=4x4").unwrap();
        let board = game.parse_board("1122/1122/3344/3344").unwrap();
        let (shots, claim) = ("AB-1,2 4,0,0,0; BC-1,2 2,2,0,0", format!("claim {board}"));
        for (moves, ending) in [
            (String::new(), Ending::Unfinished),
            (format!("{shots}; {claim}"), Ending::Solved),
            (format!("{shots}; resign"), Ending::Resigned),
            ("claim 1111/2222/3333/4444".to_owned(), Ending::WrongClaim),
        ] {
            let text = Hunt::read(&game, &board, &moves).unwrap().text();
            assert_eq!((text.moves, text.ending), (moves, ending));
        }
        for (moves, fault) in [
            (format!("{claim}; {shots}"), "follows its end"),
            (format!("{shots}; {shots}"), "already shot"),
            ("AB-1,2 0,4,0,0".to_owned(), "does not give these answers"),
            ("AB-1,2".to_owned(), "is no move"),
        ] {
            let error = Hunt::read(&game, &board, &moves).err().unwrap();
            assert!(error.to_string().contains(fault), "{error}");
        }
    }
}
