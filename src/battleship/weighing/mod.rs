//! Play for layouts that are not all equally likely: against a known hider, and against any.

pub(super) mod learn;
mod lesson;
pub(super) mod minimax;
mod mixer;
mod odds;
pub(super) mod prior;
mod table;
mod traits;
mod weights;
