//! LAP: each player divides a board into equal, connected regions, and the first to reconstruct
//! the rival's division wins.
//!
//! A shot names a 2x2 [`Window`], and its [`Answer`] tells how many of the four cells lie in each
//! region. In code, regions are numbered from 0; board text numbers them from 1.

mod bits;
mod board;
mod dice;
mod draw;
mod rules;
mod text;
mod window;

pub use board::Board;
pub use rules::{Claims, Lap};
pub use window::{Answer, Window};

/// The most regions on a board.
const MOST_REGIONS: usize = 6;
