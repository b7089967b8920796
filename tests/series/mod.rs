//! Series: bots that learn their rival over many games.

mod commands;
mod learner;
mod players;
mod rivals;
