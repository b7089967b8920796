//! Battleship and its relatives, Torpedó among them: rules, boards, and reasoning for bots.
//!
//! Each player hides a fleet. A shot names one cell, and the answer is miss, hit, or sunk when it
//! takes a ship's last cell. The first to sink every ship wins.
//!
//! ```
//! # use fogbench_games as fogbench;
//! use fogbench::battleship::{Answer, Battleship, Notes};
//! use fogbench::Game;
//!
//! let game = Battleship::from_spec("classic:size=3x2,fleet=2+1")?;
//! let board = game.parse_board("aa./..b")?;
//! let answer = game.answer(&board, game.parse_shot("C-2")?, &Notes::default());
//! assert_eq!(answer, Answer::Sunk(Some(1)));
//! # Ok::<(), fogbench::Error>(())
//! ```

mod counting;
mod draw;
mod game;
mod picture;
mod reasoning;
mod rules;
mod search;
mod study;
#[cfg(test)]
mod tests;
mod weighing;
mod wire;

#[doc(hidden)]
pub use counting::counter::count_all;
pub use game::{Battleship, shoot};
pub use reasoning::book::OpeningBook;
pub use reasoning::chart::Chart;
pub use reasoning::deck::Deck;
pub use reasoning::posterior::{Chances, Posterior};
pub use rules::answer::{Answer, Detail};
pub use rules::board::Board;
pub use rules::cells::Cells;
pub use rules::notes::Notes;
pub use rules::options::{Hit, Shape, Sunk, Touch};
pub use search::lookahead::Lookahead;
#[cfg(feature = "trainer")]
pub use weighing::learn::learn;
pub use weighing::learner::Learner;
pub use weighing::minimax::Minimax;
pub use weighing::prior::Prior;
