//! All that the page may ask, as in `{"draw": {"game": "classic", "seed": "7"}}`.
//!
//! A `game` is a spec, and `saved` is the text of a saved game. Shots, answers and boards have their
//! usual text forms.

use serde::Deserialize;

use crate::review::Review;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Request {
    /// The rules of each game on offer.
    Menu {},
    /// A random board.
    Draw { game: String, seed: Seed },
    /// The text of a painted board, if it is legal.
    Check {
        game: String,
        pieces: Vec<Option<u8>>,
    },
    /// A new game against a bot.
    Start {
        game: String,
        bot: String,
        seed: Seed,
        board: Option<String>,
        starts: Option<bool>,
        memory: Memory,
    },
    /// A new hunt with no rival.
    Alone { game: String, seed: Seed },
    /// A whole game between two bots, the starter first.
    Watch {
        game: String,
        bots: [String; 2],
        seed: Seed,
    },
    /// The chances after some turns, and perhaps the best next move.
    Advise {
        game: String,
        turns: Vec<String>,
        hint: bool,
    },
    /// Such turns as a saved game.
    Transcribe { game: String, turns: Vec<String> },
    /// A saved game as the page shows it.
    Open { saved: String },
    /// The same after a move by whoever has the turn.
    Play { saved: String, choice: String },
    /// The move of the bot that has the turn.
    Think { saved: String, memory: Memory },
    /// The game in which the bot's turns are these, at a board that is only on paper. Its claim may
    /// follow them, with whether that is right.
    Tell {
        saved: String,
        turns: Vec<String>,
        claim: Option<(String, bool)>,
    },
    /// The review of one side's hunt, a move further than it has come.
    Review {
        saved: String,
        side: usize,
        review: Review,
    },
    /// What another move would have lost at this turn, from 0.
    Retry {
        saved: String,
        side: usize,
        turn: usize,
        choice: String,
    },
}

/// A string in JSON, since JavaScript's numbers have too few digits.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Seed(pub u64);

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        // TOML has no larger numbers.
        let seed = text
            .parse()
            .ok()
            .filter(|&seed| i64::try_from(seed).is_ok());
        seed.map(Self).ok_or("a seed is a whole number below 2^63")
    }
}

/// What a bot that learns has seen: the earlier games of its series as saved games, the oldest first.
pub(crate) type Memory = Vec<String>;
