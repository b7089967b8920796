//! A tournament harness for hidden-board games.

// The shipped bots name this crate as a user's bot would, and so use only its public items.
extern crate self as fogbench;

pub mod battleship;
#[path = "../bots/mod.rs"]
mod bots;
mod cli;
#[cfg(test)]
mod contract;
mod cpu;
mod error;
mod game;
pub mod lap;
mod limits;
mod outside;
mod report;
mod run;
mod stats;
mod store;

pub use cli::App;
pub use error::{Error, Result};
pub use game::{
    Cell, Ending, Game, Hider, Move, Options, Rival, Seeker, Setting, Size, Strategy, Stream, Turn,
    View, hunt,
};
