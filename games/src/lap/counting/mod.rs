//! The exact number of boards.

pub(super) mod census;
mod frontier;
