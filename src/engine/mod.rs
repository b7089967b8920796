//! Does all that the commands do, for any caller. It never prints, exits, or installs a signal
//! handler or a panic hook, and none of its threads or processes outlives a call.

// The public API.
pub(crate) mod comparison;
pub(crate) mod events;
pub(crate) mod results;
pub(crate) mod shipped;
pub(crate) mod tournament;

// From what is asked to bots that are ready.
mod abilities;
mod games;
pub(crate) mod input;
mod listed;
mod prepare;
pub(crate) mod registry;
pub(crate) mod request;

// The things that can be done with them.
pub(crate) mod adviser;
pub(crate) mod check;
mod compare;
pub(crate) mod gate;
pub(crate) mod replay;
mod runner;
pub(crate) mod runs;
pub(crate) mod serve;
pub(crate) mod study;
pub(crate) mod text_match;
pub(crate) mod web_server;
