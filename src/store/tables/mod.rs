//! The figures of runs and studies, and the CSV files that hold them.

pub(crate) mod cells;
pub(crate) mod records;
pub(crate) mod rows;
pub(crate) mod studies;
pub(crate) mod summaries;
pub(crate) mod summary;
pub(crate) mod tallies;
pub(super) mod timing;
