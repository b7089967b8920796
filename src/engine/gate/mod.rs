//! The gate: holds bots to the strength that a baseline records, and writes baselines.

#[cfg(test)]
mod calibration;
pub(crate) mod check;
mod choice;
pub(crate) mod difference;
pub(crate) mod game;
mod measure;
mod setup;
mod subjects;
pub(crate) mod update;
