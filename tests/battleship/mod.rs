//! Battleship: its rules, draw, text forms, reasoning and bots.

mod bots;
mod chart;
mod customs;
mod draw;
mod naive;
mod order;
mod referee;
mod rules;
mod text;

use fogbench::Game;
use fogbench::battleship::Battleship;

#[track_caller]
fn game(spec: &str) -> Battleship {
    Battleship::from_spec(spec).unwrap()
}

/// Checks that `result` is an error with `words` in it.
#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: fogbench::Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "`{words}` is not in: {message}");
}
