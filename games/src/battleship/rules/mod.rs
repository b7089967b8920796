//! What a legal board and a true answer are, and the sets of cells that they are made of.

pub(super) mod answer;
pub(super) mod board;
pub(super) mod bulk_fire;
pub(super) mod cells;
pub(super) mod drawn;
mod geometry;
pub(super) mod notes;
pub(super) mod options;
pub(super) mod ruleset;
pub(super) mod shapes;
pub(super) mod spoken;
mod spokes;
