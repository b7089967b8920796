//! Shows one game or one hunt of a stored run again, or a saved game of `play`.

mod audit;
pub(crate) mod choice;
pub(super) mod rerun;
pub(crate) mod saved;
pub(crate) mod story;
