//! The command line.

// The program, and its list of commands.
mod app;
mod commands;

// The commands, each with its options and help. `exact` is `solo --exact`.
mod advise;
mod boards;
mod bots;
mod check;
mod compare;
mod count;
mod exact;
mod gate;
mod merge;
mod play;
mod replay;
mod report;
mod serve;
mod solo;
mod tourney;

// From arguments to prepared strategies.
mod allowance;
mod args;
mod config;
mod entrants;
mod games;
mod programs;
mod setup;
mod sweep;
mod usual_rounds;

// Running: a run from its opening to its end, and a hunt with a person.
mod adviser;
mod broken;
mod failures;
mod fingerprints;
mod interrupt;
mod opening;
mod play_run;
mod resume;

// The terminal, and users' files.
mod drawing;
mod prompt;
mod tables;
mod terminal;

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
