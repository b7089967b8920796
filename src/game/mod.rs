//! What all games share: the traits for rules and strategies, and the referee.

mod blunder;
pub(crate) mod cancel;
pub(crate) mod catalogue;
pub(crate) mod clock;
pub(crate) mod contract;
pub(crate) mod counting;
pub(crate) mod ending;
pub(crate) mod extras;
pub(crate) mod grid;
pub(crate) mod instance;
pub(crate) mod matches;
pub(crate) mod panics;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod referee;
pub(crate) mod roles;
pub(crate) mod rules;
mod setting;
pub(crate) mod spec;
pub(crate) mod strategy;
mod stream;
mod view;

pub use ending::Ending;
pub use extras::Extras;
pub use grid::{Cell, Size};
pub use referee::hunt;
pub use roles::{Hider, Seeker};
pub use rules::Game;
pub use setting::{Options, Setting};
pub use strategy::Strategy;
pub use stream::Stream;
pub use view::{Move, Rival, Turn, View};
