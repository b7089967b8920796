//! Play for layouts that are not all equally likely: against a known hider, and against any.

#[cfg(feature = "trainer")]
pub(super) mod learn;
mod learned;
pub(super) mod learner;
#[cfg(feature = "trainer")]
mod lesson;
pub(super) mod minimax;
mod mixer;
mod odds;
pub(super) mod prior;
mod traits;
mod weights;
