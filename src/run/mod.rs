//! Plays rounds in parallel and adds up their results. It knows no game by name, and no file.

pub(crate) mod any_field;
pub(crate) mod batch;
pub(crate) mod board_search;
pub(crate) mod exact;
pub(crate) mod field;
pub(crate) mod lineup;
pub(crate) mod memory;
pub(crate) mod probe;
mod queue;
pub(crate) mod reuse;
pub(crate) mod schedule;
pub(crate) mod seeds;
pub(crate) mod seeker_pool;
pub(crate) mod series;
pub(crate) mod series_tally;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use any_field::{AnyField, TextHider, text_hider};
pub(crate) use batch::{Batch, Failure, HeatMap, Timing};
pub(crate) use lineup::{Absent, Lineup, Mode};
pub(crate) use schedule::{Block, Extract};
pub(crate) use seeds::Purpose;
pub(crate) use tally::{HuntTally, Tally};
