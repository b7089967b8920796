//! Estimates, intervals and tests from plain numbers. It depends on nothing else in the crate.
//!
//! Logarithms come from `libm`, so that no stored figure and no decision depends on the platform.

#[cfg(test)]
mod calibration;
mod change;
mod elo;
mod estimate;
mod histogram;
mod matrix;
mod moments;
mod sequential;
mod share;

pub(crate) use change::{Better, Change, Finding, Sample};
pub(crate) use elo::{RoundRobin, expected_score};
pub(crate) use estimate::Estimate;
pub(crate) use histogram::Histogram;
pub(crate) use moments::{Moments, mean_of};
pub(crate) use sequential::SequentialTest;
pub(crate) use share::{Scores, share_over_rounds};
