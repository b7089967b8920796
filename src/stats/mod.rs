//! Estimates and intervals from plain numbers. It depends on nothing else in the crate.

mod histogram;
mod share;

pub(crate) use histogram::Histogram;
pub(crate) use share::share_over_rounds;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z95: f64 = 1.959_963_984_540_054;

/// A value with the bounds of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}
