//! What can be said of a position or a move, as data.

#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod losses;
pub mod reasoner;
