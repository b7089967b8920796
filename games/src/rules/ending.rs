//! How a hunt ends.

use std::fmt;

use crate::{Error, Game, Result, View};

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
    /// The seeker gave up.
    Resigned,
}

impl Ending {
    const ALL: [Self; 5] = [
        Self::Solved,
        Self::WrongClaim,
        Self::Forfeit,
        Self::Unfinished,
        Self::Resigned,
    ];

    /// The word for this ending in files and in the bot protocol.
    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::WrongClaim => "wrong_claim",
            Self::Forfeit => "forfeit",
            Self::Unfinished => "unfinished",
            Self::Resigned => "resigned",
        }
    }

    #[doc(hidden)]
    pub fn from_word(word: &str) -> Result<Self> {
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
#[doc(hidden)]
// A tag of one byte would be stored alone and then copied with its padding, which stalls each hunt.
#[repr(u64)]
pub enum Finish<G: Game> {
    LastShot,
    Claim { board: Box<G::Board>, right: bool },
    Forfeit(Error),
    Resigned,
}

impl<G: Game> Finish<G> {
    #[inline]
    pub fn ending(&self) -> Ending {
        match self {
            Self::LastShot | Self::Claim { right: true, .. } => Ending::Solved,
            Self::Claim { right: false, .. } => Ending::WrongClaim,
            Self::Forfeit(_) => Ending::Forfeit,
            Self::Resigned => Ending::Resigned,
        }
    }

    /// The ending of a hunt that has this `finish`, or that was cut short before it had one.
    pub fn ending_of(finish: Option<&Self>) -> Ending {
        finish.map_or(Ending::Unfinished, Self::ending)
    }

    /// The board that was claimed, if any.
    pub fn claim(&self) -> Option<&G::Board> {
        match self {
            Self::Claim { board, .. } => Some(board),
            _ => None,
        }
    }

    /// Why the seeker forfeited, if it did.
    pub fn failure(&self) -> Option<&Error> {
        match self {
            Self::Forfeit(error) => Some(error),
            _ => None,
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
#[doc(hidden)]
pub struct Outcome {
    pub ending: Ending,
    /// Shots fired; a claim is none.
    pub shots: u32,
    /// The seeker's move, from 1, at which the hunt ended; a claim or a forfeit takes one.
    pub turn: u32,
}

/// What an unsolved hunt is charged in a game of so many `shots`: more than any solved one takes.
#[inline]
pub fn unsolved_cost(shots: usize) -> u32 {
    shots as u32 + 1
}

/// The shots that a hunt which ended in `view` is charged.
#[inline]
pub fn cost<G: Game>(view: &View<G>, ending: Ending) -> u32 {
    match ending {
        Ending::Solved => view.turns().len() as u32,
        _ => unsolved_cost(view.game().shots().len()),
    }
}
