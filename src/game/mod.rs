//! What all games share: the traits for rules and strategies, and the referee.

mod blunder;
pub(crate) mod catalogue;
pub(crate) mod clock;
pub(crate) mod counting;
pub(crate) mod extras;
pub(crate) mod grid;
pub(crate) mod panics;
pub(crate) mod picture;
pub(crate) mod player;
pub(crate) mod referee;
pub(crate) mod rules;
mod setting;
pub(crate) mod spec;
mod strategy;
mod stream;
mod view;

pub use extras::Extras;
pub use grid::{Cell, Size};
pub use referee::{Ending, hunt};
pub use rules::Game;
pub use setting::{Options, Setting};
pub use strategy::{Hider, Seeker, Strategy};
pub use stream::Stream;
pub use view::{Move, Rival, Turn, View};
