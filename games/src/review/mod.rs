//! What can be said of a position or a move, as data.

pub mod advice;
pub mod losses;
pub mod reasoner;
