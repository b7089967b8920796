//! Exact counts and lists of the layouts that fit a position.

mod all_boards;
pub(super) mod clues;
pub(super) mod counter;
pub(super) mod frontier;
mod lines;
pub(super) mod listing;
mod occupancy;
mod singles;
mod sums;
pub(super) mod tables;
pub(super) mod ties;
pub(super) mod width;
