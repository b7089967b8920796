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
pub(crate) use player::{OutsidePlayer, Unstarted};
pub(crate) use program::{Launch, MOVE_TIME, Program, START_TIME};
pub(crate) use protocol::{Codec, Greeting, Hello};
pub(crate) use server::{AnyServer, Server, serve};
