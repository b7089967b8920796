//! What a game must provide, and what it may.

pub mod counting;
pub mod ending;
pub mod extras;
pub mod game;
pub mod grid;
pub mod memo;
pub mod picture;
pub mod setting;
#[doc(hidden)]
pub mod spec;
pub mod study;
pub mod view;
