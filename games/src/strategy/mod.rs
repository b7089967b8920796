//! Seekers and hiders: their traits, their declarations, and the copies that play.

pub mod blunder;
pub mod boxed;
pub mod catalogue;
pub mod declaration;
pub mod instance;
pub mod panics;
pub mod roles;
