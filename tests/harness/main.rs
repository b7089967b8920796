//! The main job, end to end: `tourney`, `solo`, `boards` and `bots`.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod cures;
mod files;
mod seeds;
mod specs;
