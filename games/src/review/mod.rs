//! What can be said of a position or a move, as data.

pub mod reasoner;
pub mod regret;
