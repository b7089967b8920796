//! LAP: each player divides a board into equal, connected regions, and the first to reconstruct
//! the rival's division wins.
//!
//! A shot names a 2x2 [`Window`], and its [`Answer`] tells how many of the four cells lie in each
//! region. In code, regions are numbered from 0; board text numbers them from 1.
//!
//! A seeker can stand on a [`Solver`], which gives the [`Candidates`] that fit a view, or on a
//! [`Prover`], which only tells when the board is certain.

mod counting;
mod game;
mod picture;
mod reasoning;
mod rules;
mod sampling;
mod search;
mod study;
mod wire;

pub use counting::census::Census;
pub use game::{Claims, Lap};
pub use reasoning::candidates::{Candidates, Split};
pub use reasoning::learner::Learner;
pub use reasoning::minimax::Minimax;
pub use reasoning::plan::Plan;
pub use reasoning::prior::Prior;
pub use reasoning::prover::Prover;
pub use reasoning::solver::Solver;
pub use rules::board::Board;
pub use rules::window::{Answer, Window};
