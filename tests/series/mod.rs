//! Series: bots that learn their rival over many games.

mod commands;
mod players;
