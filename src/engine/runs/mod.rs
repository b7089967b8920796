//! Tourneys and solo runs, from a request to their results. Read `rounds.rs` first.

mod exact;
pub(crate) mod handouts;
mod opening;
pub(super) mod resume;
mod reuse;
pub(super) mod rounds;
pub(crate) mod stored;
mod written_files;
