//! Reads what users write: numbers, bots with their labels and sweeps, and config files.

pub(super) mod config;
mod config_keys;
pub(crate) mod entrants;
mod source;
pub(crate) mod submission;
mod sweep;
pub(crate) mod values;
