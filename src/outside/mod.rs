//! Bots that are other programs: their processes, and both sides of the protocol.

mod bot_limits;
mod channel;
mod fault;
mod launch;
mod log;
mod platform;
mod player;
mod program;
mod protocol;
mod sandbox;
mod server;
mod stopwatch;

pub(crate) use bot_limits::{BotLimits, Megabytes};
pub(crate) use launch::Launch;
pub(crate) use log::{Log, Logs, file_safe, log_name};
pub(crate) use platform::room_for_workers;
pub(crate) use player::{OutsidePlayer, Unstarted};
pub(crate) use program::Program;
pub(crate) use protocol::{Codec, Greeting, Hello};
pub(crate) use sandbox::{Access, Sandbox, installation, on_path};
pub(crate) use server::{AnyServer, Server, serve};
