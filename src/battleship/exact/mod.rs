//! Exact reasoning about whole fleets: counts, the posterior and look-ahead.

mod bits;
mod book;
mod census;
mod chart;
mod counter;
mod evidence;
mod lines;
mod listing;
mod posterior;
mod reckoner;
mod sampler;
mod singles;
mod sweep;
#[cfg(test)]
mod tests;

pub use posterior::{Chances, Posterior};
