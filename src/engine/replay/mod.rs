//! Shows one game or one hunt of a stored run again.

mod audit;
pub(crate) mod choice;
mod rerun;
pub(crate) mod story;
