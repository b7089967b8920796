//! Exact reasoning about whole fleets: counts, the posterior and look-ahead.

mod bits;
mod book;
mod census;
mod counter;
mod evidence;
mod lines;
mod listing;
mod occupancy;
mod posterior;
mod reckoner;
mod sampler;
mod singles;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;

pub use posterior::{Chances, Posterior};
