//! Run folders: the plan of a run, its rows as they are played, and its summaries.

pub(crate) mod cells;
pub(crate) mod folder;
pub(crate) mod plan;
pub(crate) mod results;
pub(crate) mod rows;
pub(crate) mod summary;
mod tables;

/// The version of the run folder's format. A release opens this one and all before it.
pub(crate) const FORMAT: u32 = 1;
