//! Exact reasoning about whole fleets: counts, the posterior and look-ahead.

mod bits;
mod book;
mod census;
mod counter;
mod cover;
mod evidence;
mod lines;
mod listing;
mod lookahead;
mod merit;
mod occupancy;
mod playout;
mod posterior;
mod reckoner;
mod sampler;
mod singles;
mod solver;
mod sums;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod worlds;

pub use book::OpeningBook;
pub use lookahead::Lookahead;
pub use posterior::{Chances, Posterior};
