//! Bots that are other programs: their processes, and both sides of the protocol.

mod channel;
mod log;
mod platform;
mod player;
mod program;
mod protocol;
mod server;
mod stopwatch;

pub(crate) use log::{Log, Logs};
pub(crate) use platform::end_all;
pub(crate) use player::{Broken, OutsideHider, OutsideSeeker};
pub(crate) use program::{Launch, MOVE_TIME, Program, START_TIME};
pub(crate) use protocol::{Forms, Hello};
pub(crate) use server::{Respond, Server, serve};
