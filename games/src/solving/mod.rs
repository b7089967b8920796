//! Methods that serve the bots of every game.

pub mod decision_trees;
pub mod equilibrium;
pub mod known_boards;
pub mod zero_sum;
