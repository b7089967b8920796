//! Random boards, by a random walk: for the draw, the hiders and the solver.

pub(super) mod dice;
pub(super) mod draw;
pub(super) mod walk;
