//! Shows one game or one hunt of a stored run again.

mod audit;
pub(crate) mod choice;
pub(super) mod rerun;
pub(crate) mod story;
