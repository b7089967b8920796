//! LAP: each player divides a board into equal, connected regions, and the first to reconstruct
//! the rival's division wins.
//!
//! A shot names a 2x2 [`Window`], and its [`Answer`] tells how many of the four cells lie in each
//! region. In code, regions are numbered from 0; board text numbers them from 1.
//!
//! A seeker can stand on a [`Solver`], which gives the [`Candidates`] that fit a view, or on a
//! [`Prover`], which only tells when the board is certain.

mod bits;
mod board;
mod candidates;
mod clues;
mod count;
mod deduce;
mod dice;
mod draw;
mod frontier;
mod lanes;
mod picture;
mod plan;
mod prover;
mod rules;
mod search;
mod solver;
mod table;
mod text;
mod walk;
mod window;
mod wire;

pub use board::Board;
pub use candidates::{Candidates, Split};
pub use count::Census;
pub use plan::Plan;
pub use prover::Prover;
pub use rules::{Claims, Lap};
pub use solver::Solver;
pub use window::{Answer, Window};

/// The most regions on a board.
const MOST_REGIONS: usize = 6;
