//! The main job, end to end: `tourney`, `solo`, `boards` and `bots`.

mod bad_input;
mod catalogues;
mod contract;
mod cures;
mod files;
mod seeds;
mod specs;
