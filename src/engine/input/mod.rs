//! Reads what users write: numbers, bots with their labels and sweeps, and config files.

mod class;
pub(crate) mod config;
pub(crate) mod entrants;
mod java;
mod main_file;
pub(crate) mod recipe;
pub(crate) mod secrets;
pub(crate) mod settings;
mod source;
mod sweep;
pub(crate) mod values;
