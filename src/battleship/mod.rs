//! Battleship and its relatives, Torpedó among them: rules, boards, and reasoning for bots.
//!
//! Each player hides a fleet. A shot names one cell, and the answer is miss, hit, or sunk when it
//! takes a ship's last cell. The first to sink every ship wins.
//!
//! ```
//! use fogbench::battleship::{Answer, Battleship, Notes};
//! use fogbench::Game;
//!
//! let game = Battleship::from_spec("classic:size=3x2,fleet=2+1")?;
//! let board = game.parse_board("aa./..b")?;
//! let answer = game.answer(&board, game.parse_shot("C-2")?, &Notes::default());
//! assert_eq!(answer, Answer::Sunk(Some(1)));
//! # Ok::<(), fogbench::Error>(())
//! ```

mod answer;
mod board;
mod cells;
mod chart;
mod density;
mod draw;
mod exact;
mod game;
mod geometry;
mod listing;
mod options;
mod picture;
mod room;
mod rules;
mod shapes;
mod spokes;
mod wire;
mod wrecks;

pub use answer::{Answer, Notes};
pub use board::Board;
pub use cells::Cells;
pub use chart::Chart;
pub use exact::{Chances, Lookahead, OpeningBook, Posterior};
pub use game::{Battleship, shoot};
pub use options::{Shape, Sunk, Touch};
