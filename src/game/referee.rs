//! The referee: judges each move, ends hunts and decides games.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Game, Move, Seeker, Stream, View};
use crate::error::{Error, Result};

/// How a hunt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The seeker found the board.
    Solved,
    /// The seeker claimed a legal board that was not the hidden one.
    WrongClaim,
    /// The bot failed: an illegal move or board, an error, a crash or a time-out.
    Forfeit,
    /// The hunt was cut short, as when the rival ends a game that is played turn by turn.
    Unfinished,
}

impl Ending {
    const ALL: [Self; 4] = [
        Self::Solved,
        Self::WrongClaim,
        Self::Forfeit,
        Self::Unfinished,
    ];

    /// The word for this ending in files and in the bot protocol.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::WrongClaim => "wrong_claim",
            Self::Forfeit => "forfeit",
            Self::Unfinished => "unfinished",
        }
    }

    pub(crate) fn from_word(word: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|ending| ending.word() == word);
        found.ok_or_else(|| Error::unknown("ending", word, Self::ALL.map(Self::word)))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// The move or failure that ended a hunt.
#[derive(Clone)]
pub(crate) enum Finish<G: Game> {
    LastShot,
    Claim { board: Box<G::Board>, right: bool },
    Forfeit(Error),
}

impl<G: Game> Finish<G> {
    #[inline]
    pub fn ending(&self) -> Ending {
        match self {
            Self::LastShot | Self::Claim { right: true, .. } => Ending::Solved,
            Self::Claim { right: false, .. } => Ending::WrongClaim,
            Self::Forfeit(_) => Ending::Forfeit,
        }
    }

    /// The outcome of a hunt that finished so after `shots` shots.
    #[inline]
    pub fn outcome(&self, shots: usize) -> Outcome {
        let shots = shots as u32;
        Outcome {
            ending: self.ending(),
            shots,
            turn: shots + u32::from(!matches!(self, Self::LastShot)),
        }
    }
}

/// All that a game needs to know of a whole hunt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub ending: Ending,
    /// Shots fired; a claim is none.
    pub shots: u32,
    /// The seeker's turn, from 1, at which the hunt ended; a claim or a forfeit takes one.
    pub turn: u32,
}

/// One of the two places in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Seat {
    Starter = 0,
    Second = 1,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::Starter, Self::Second];

    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// The result of one two-player game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub winner: Seat,
    /// How the deciding hunt ended: the winner's if solved, else the loser's.
    pub ending: Ending,
    /// The shots that each seat had fired by then.
    pub shots: [u32; 2],
}

impl Verdict {
    /// The game that ends because `seat` failed to make a legal board.
    pub fn failed_board(seat: Seat) -> Self {
        Self {
            winner: seat.other(),
            ending: Ending::Forfeit,
            shots: [0, 0],
        }
    }

    /// The game that `seat` ends with `ending`.
    #[inline]
    pub fn ended_by(seat: Seat, ending: Ending, shots: [u32; 2]) -> Self {
        let solved = ending == Ending::Solved;
        Self {
            winner: if solved { seat } else { seat.other() },
            ending,
            shots,
        }
    }

    /// The game between two whole hunts: the one that ends at the earlier turn decides it, the
    /// starter's on a tie.
    #[inline]
    pub fn between(starter: Outcome, second: Outcome) -> Self {
        if starter.turn <= second.turn {
            let shots = [starter.shots, starter.turn - 1];
            Self::ended_by(Seat::Starter, starter.ending, shots)
        } else {
            Self::ended_by(Seat::Second, second.ending, [second.turn, second.shots])
        }
    }
}

/// Plays one move against `board`, and says so if that ends the hunt.
#[inline(always)]
pub(crate) fn judge<G: Game>(
    board: &G::Board,
    view: &mut View<G>,
    choice: Result<Move<G>>,
) -> Option<Finish<G>> {
    match choice {
        Ok(Move::Shot(shot)) => match view.fire(board, shot) {
            // Not `then_some`, which would make and drop a `Finish` at every shot.
            Ok(()) if view.game().is_solved(view) => Some(Finish::LastShot),
            Ok(()) => None,
            Err(error) => Some(Finish::Forfeit(error)),
        },
        Ok(Move::Claim(claim)) => Some(judge_claim(view.game(), board, claim)),
        Err(error) => Some(Finish::Forfeit(error)),
    }
}

fn judge_claim<G: Game>(game: &G, board: &G::Board, claim: Box<G::Board>) -> Finish<G> {
    if let Err(error) = game.check_board(&claim) {
        return Finish::Forfeit(error.within("its claim is not a legal board"));
    }
    match game.judge_claim(board, &claim) {
        Some(right) => Finish::Claim {
            board: claim,
            right,
        },
        None => Finish::Forfeit(Error::new("it made a claim, but this game has none")),
    }
}

/// Plays a whole hunt from an empty `view`. It ends, because no shot can be repeated.
#[inline(always)]
pub(crate) fn play_out<G: Game>(
    seeker: &mut impl Seeker<G>,
    board: &G::Board,
    view: &mut View<G>,
    stream: &mut Stream,
) -> Finish<G> {
    seeker.begin();
    loop {
        let choice = seeker.choose(view, stream);
        if let Some(finish) = judge(board, view, choice) {
            seeker.end(view, finish.ending());
            return finish;
        }
    }
}

/// Plays `seeker` against `board` to the end, as a test of a bot would, and returns how the hunt
/// ended with the seeker's last view.
///
/// # Errors
/// The reason, if the seeker forfeits.
pub fn hunt<G: Game>(
    game: &G,
    seeker: &mut impl Seeker<G>,
    board: &G::Board,
    stream: &mut Stream,
) -> Result<(Ending, View<G>)> {
    let mut view = View::new(game);
    match play_out(seeker, board, &mut view, stream) {
        Finish::Forfeit(error) => Err(error),
        finish => Ok((finish.ending(), view)),
    }
}
