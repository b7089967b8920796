//! The command line: arguments, wording, prompts, signals and exit codes. The engine does the work.

// The program, and its list of commands.
mod app;
mod commands;

// The commands, each with its options and help.
mod advise;
mod boards;
mod bots;
mod check;
mod compare;
mod count;
mod gate;
mod merge;
mod new;
mod play;
mod replay;
mod report;
mod serve;
mod solo;
mod study;
mod tourney;
mod web;

// What they share.
mod args;
mod console;
mod data;
mod exit;
mod interrupt;
mod json;
mod prompt;
mod run;
mod terminal;
mod wording;

pub use app::App;
