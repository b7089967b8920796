//! A tournament harness for hidden-board games: [Battleship](battleship) and [LAP](lap).
//!
//! | To | Use |
//! |---|---|
//! | run a tournament, a solo run or a comparison, or read a stored run | [`Tournament`], [`Results`] |
//! | see where a bot is weak | [`Tournament::exploit`], [`Tournament::analyse`] |
//! | write a bot | [`Seeker`], which is shown a [`View`] and returns a [`Move`]; or [`Hider`] |
//! | write one that learns in a series | [`Player`] |
//! | give it a name and options | [`Strategy`], [`Setting`] |
//! | get the whole command line, with your bots in it | [`App`] |
//! | test it | [`hunt`] on one board, a [`Match`] move by move, [`check_contract`] |
//! | use a shipped bot in your own code | [`seeker`], [`hider`] |
//! | get a position's chances, or boards that fit it | [`Reasoner`] |
//! | add a game | [`Game`] |
//!
//! Each game's module also offers the reasoning that the shipped bots stand on. Its exact answers
//! never change; its estimates and choices of shot may improve from one release to the next.
//!
//! ```
//! use fogbench::battleship::Battleship;
//! use fogbench::{Ending, Error, Game, Move, Result, Seeker, Stream, View};
//!
//! #[derive(Clone)]
//! struct Scatter;
//!
//! impl Seeker<Battleship> for Scatter {
//!     fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
//!         let shot = view.random_shot(stream);
//!         shot.map(Move::Shot).ok_or_else(|| Error::new("no cell is left"))
//!     }
//! }
//!
//! let game = Battleship::from_spec("torpedo")?;
//! let board = game.draw(&mut Stream::new(1))?;
//! let (ending, view) = fogbench::hunt(&game, &mut Scatter, &board, &mut Stream::new(2))?;
//! assert_eq!(ending, Ending::Solved);
//! assert_eq!(view.notes().hits(), board.occupied());
//! # Ok::<(), Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
mod manual {}

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/series.md")]
mod manual_of_series {}

#[cfg(doctest)]
#[doc = include_str!("../tests/fixtures/c688289-docs/rust.md")]
mod released_manual {}

mod builtin;
mod cancel;
mod cli;
mod clock;
mod engine;
mod limits;
mod outside;
mod report;
mod run;
mod stats;
mod store;

pub use cancel::CancelHandle;
pub use cli::App;
pub use engine::comparison::{Comparison, Criterion};
pub use engine::events::Event;
pub use engine::results::Results;
pub use engine::shipped::{hider, seeker};
pub use engine::study::findings::{Analysis, BadBoard, Exploit, HiderExploit};
pub use engine::tournament::Tournament;
pub use fogbench_games::{
    BoxedHider, BoxedSeeker, Cell, Ending, Error, ErrorKind, Game, Hider, Match, Move, Options,
    Outlook, Player, Reasoner, Result, Rival, Seat, Seeker, Setting, Size, Strategy, Stream, Turn,
    View, battleship, check_contract, hunt, lap,
};
pub use store::tables::records::{Records, Values};
pub use store::tables::summary::{Absentee, Matchup, Pairing, Standing};

// For the Python package alone.
#[doc(hidden)]
pub use {
    clock::charge_cpu,
    engine::{replay::choice::Wanted, shipped::game_name},
    fogbench_games::{Learning, Picture, Wire},
    report::drawing,
};
