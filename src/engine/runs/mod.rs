//! Tourneys and solo runs, from a request to their results. Read `play.rs` first.

mod exact;
mod opening;
pub(super) mod play;
mod resume;
pub(crate) mod stored;
