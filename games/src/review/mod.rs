//! What can be said of a position or a move, as data.

pub mod advice;
pub mod reasoner;
pub mod regret;
