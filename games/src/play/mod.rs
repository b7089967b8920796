//! Playing a hunt or a game, and what it leaves behind.

pub mod contract;
#[doc(hidden)]
pub mod hunt;
pub mod matches;
#[doc(hidden)]
pub mod order;
pub mod referee;
#[doc(hidden)]
pub mod saved;
#[doc(hidden)]
pub mod series;
