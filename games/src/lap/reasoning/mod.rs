//! What a bot can ask about a position: the possible boards, a shot and a sure claim.

mod analyst;
mod answer_table;
pub(super) mod candidates;
pub(super) mod learner;
pub(super) mod minimax;
pub(super) mod plan;
pub(super) mod prior;
pub(super) mod prover;
pub(super) mod solver;
