//! Tourneys and solo runs, from a request to their results. Read `rounds.rs` first.

mod exact;
mod opening;
pub(super) mod resume;
pub(super) mod rounds;
pub(crate) mod stored;
