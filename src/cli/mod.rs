//! The command line.

mod advise;
mod adviser;
mod allowance;
mod app;
mod args;
mod boards;
mod bots;
mod broken;
mod check;
mod commands;
mod compare;
mod config;
mod count;
mod drawing;
mod entrants;
mod exact;
mod failures;
mod fingerprints;
mod games;
mod gate;
mod interrupt;
mod merge;
mod opening;
mod play;
mod play_run;
mod programs;
mod prompt;
mod replay;
mod report;
mod resume;
mod serve;
mod setup;
mod solo;
mod sweep;
mod tables;
mod terminal;
mod text_file;
mod tourney;
mod usual_rounds;

pub use app::App;

/// How a command ended, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    Weaker = 1,
    BadInput = 2,
    Undecided = 3,
    BotBroke = 4,
    Interrupted = 130,
}
