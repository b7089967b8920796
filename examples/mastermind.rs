//! A third game in one file: Mastermind, with two bots and the whole command line.
//!
//! Each player hides a code of coloured pegs, written as digits. A guess is answered with the
//! number of pegs that are right, and the number more that have a right colour in a wrong place.
//!
//! `cargo run --release --example mastermind -- tourney --game mastermind`

use std::fmt;
use std::process::ExitCode;
use std::sync::Arc;

use fogbench::{App, Error, Game, Move, Options, Result, Seeker, Setting, Strategy, Stream, View};

fn main() -> ExitCode {
    let random = Strategy::seeker("random", "Guesses any code", |_, _| Ok(Random));
    let summary = "Guesses a code that fits every answer so far";
    let consistent = Strategy::seeker("consistent", summary, |_, _| Ok(Consistent));
    App::new().with(random).with(consistent).run()
}

#[derive(Clone)]
struct Mastermind {
    /// Every code, in rising order.
    codes: Arc<[Code]>,
}

/// One decimal digit, from 1, for each peg.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
struct Code(u32);

/// Written `2+1`: two pegs right, and one more colour.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
struct Score {
    right: u8,
    misplaced: u8,
}

impl Code {
    fn score(self, guess: Self) -> Score {
        let (mut right, mut counts) = (0, [[0u8; 2]; 10]);
        let (mut ours, mut theirs) = (self.0 as usize, guess.0 as usize);
        while ours > 0 {
            right += u8::from(ours % 10 == theirs % 10);
            counts[ours % 10][0] += 1;
            counts[theirs % 10][1] += 1;
            (ours, theirs) = (ours / 10, theirs / 10);
        }
        let shared: u8 = counts.iter().map(|&[ours, theirs]| ours.min(theirs)).sum();
        let misplaced = shared - right;
        Score { right, misplaced }
    }
}

impl Game for Mastermind {
    const NAME: &'static str = "mastermind";
    const SUMMARY: &'static str = "Guess a hidden code of coloured pegs";

    type Board = Code;
    type Shot = Code;
    type Answer = Score;
    type Notes = ();

    fn settings() -> Vec<Setting> {
        vec![
            Setting::whole("pegs", "The length of a code", 1..=5, 4),
            Setting::whole("colours", "The colours that a peg may have", 2..=8, 6),
        ]
    }

    fn from_options(options: &Options) -> Result<Self> {
        let colours: u32 = options.get("colours")?;
        let mut codes = vec![Code(0)];
        for _ in 0..options.get("pegs")? {
            let longer = |code: &Code| {
                let shifted = code.0 * 10;
                (1..=colours).map(move |colour| Code(shifted + colour))
            };
            codes = codes.iter().flat_map(longer).collect();
        }
        let codes = codes.into();
        Ok(Self { codes })
    }

    fn draw(&self, stream: &mut Stream) -> Result<Code> {
        Ok(self.codes[stream.below(self.codes.len())])
    }

    fn check_board(&self, code: &Code) -> Result<()> {
        self.shot_index(*code).map(drop).ok_or_else(|| {
            let (first, last) = (self.codes[0], self.codes[self.codes.len() - 1]);
            Error::new(format!(
                "{code} is no code; they run from {first} to {last}"
            ))
        })
    }

    fn shots(&self) -> &[Code] {
        &self.codes
    }

    fn shot_index(&self, guess: Code) -> Option<usize> {
        self.codes.binary_search(&guess).ok()
    }

    fn answer(&self, code: &Code, guess: Code, _: &()) -> Score {
        code.score(guess)
    }

    fn is_solved(&self, view: &View<Self>) -> bool {
        let last = view.turns().last();
        last.is_some_and(|turn| turn.answer == turn.shot.score(turn.shot))
    }

    fn parse_board(&self, text: &str) -> Result<Code> {
        let digits = text.trim().parse();
        let code = Code(digits.map_err(|_| Error::new("a code is one digit for each peg"))?);
        self.check_board(&code).map(|()| code)
    }

    fn parse_shot(&self, text: &str) -> Result<Code> {
        self.parse_board(text)
    }

    fn parse_answer(&self, text: &str) -> Result<Score> {
        let count = |text: &str| text.trim().parse().ok();
        let score = text.split_once('+').and_then(|(right, misplaced)| {
            let (right, misplaced) = (count(right)?, count(misplaced)?);
            Some(Score { right, misplaced })
        });
        score.ok_or_else(|| Error::new("write a score as RIGHT+MISPLACED, as in 2+1"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.right, self.misplaced)
    }
}

#[derive(Clone)]
struct Random;

impl Seeker<Mastermind> for Random {
    fn choose(&mut self, view: &View<Mastermind>, stream: &mut Stream) -> Result<Move<Mastermind>> {
        guess(view.random_shot(stream))
    }
}

#[derive(Clone)]
struct Consistent;

impl Seeker<Mastermind> for Consistent {
    fn choose(&mut self, view: &View<Mastermind>, stream: &mut Stream) -> Result<Move<Mastermind>> {
        let fits = |code: &Code| view.turns().iter().all(|t| code.score(t.shot) == t.answer);
        let candidates: Vec<Code> = view.open_shots().filter(fits).collect();
        guess(stream.pick(&candidates).copied())
    }
}

fn guess(code: Option<Code>) -> Result<Move<Mastermind>> {
    code.map(Move::Shot)
        .ok_or_else(|| Error::new("no code is left"))
}
