//! Seekers and hiders: their traits, their declarations, and the copies that play.

pub mod blunder;
pub mod boxed;
#[doc(hidden)]
pub mod catalogue;
pub mod declaration;
#[doc(hidden)]
pub mod instance;
pub mod panics;
pub mod player;
pub mod roles;
