//! What a bot can ask about a position: quick deductions, densities and the posterior.

pub(super) mod book;
pub(super) mod cell_counts;
pub(super) mod chart;
pub(super) mod deck;
mod density;
mod fleets;
pub(super) mod posterior;
pub(super) mod sampler;
mod wrecks;
