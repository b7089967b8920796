//! Finds every board that fits a position, by deduction and trial.

pub(super) mod clues;
mod deduce;
pub(super) mod exhaustive;
pub(super) mod lanes;
