//! What `learner` remembers of a rival, whatever the game.

pub mod rates;
pub mod sightings;
pub mod trails;
pub mod trust;
