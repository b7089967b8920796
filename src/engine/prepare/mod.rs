//! From a request to bots that are ready to play. Nothing is written here but builds.

mod access;
pub(super) mod bots;
mod builds;
pub(super) mod field;
pub(super) mod fingerprints;
pub(super) mod program;
