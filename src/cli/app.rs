//! The whole program as a value that another crate can add to.

use std::ffi::OsString;
use std::fmt;
use std::process::ExitCode;

use clap::Parser;

use super::commands::{self, Cli};
use super::games::Roster;
use super::{Exit, terminal, usual_rounds};
use crate::bots;
use crate::error::Kind;
use crate::game::{Game, Strategy};

/// The `fogbench` command line, with room for your own strategies and games.
///
/// ```no_run
/// use fogbench::battleship::Battleship;
/// use fogbench::{App, Error, Move, Result, Seeker, Strategy, Stream, View};
///
/// #[derive(Clone)]
/// struct Typewriter;
///
/// impl Seeker<Battleship> for Typewriter {
///     fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
///         let next = view.open_shots().next();
///         next.map(Move::Shot).ok_or_else(|| Error::new("no cell is left"))
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     let mine = Strategy::seeker("typewriter", "Shoots row by row", |_, _| Ok(Typewriter));
///     App::new().with(mine).run()
/// }
/// ```
pub struct App {
    pub(super) roster: Roster,
}

impl App {
    /// The built-in games with all the shipped strategies.
    pub fn new() -> Self {
        let mut roster = Roster::default();
        roster.add_game(usual_rounds::battleship, bots::battleship::strategies());
        roster.add_game(usual_rounds::lap, bots::lap::strategies());
        Self { roster }
    }

    /// Adds a seeker or a hider, and with it its game if that is new. It replaces any of the same
    /// name and kind, so a bot that a later release ships can never displace yours.
    #[must_use]
    pub fn with<G: Game>(mut self, strategy: Strategy<G>) -> Self {
        self.roster.add_strategy(strategy);
        self
    }

    /// Runs the command that this process was started with.
    pub fn run(self) -> ExitCode {
        let exit = self.run_with(std::env::args_os());
        crate::outside::end_all();
        exit
    }

    /// Runs the command in `arguments`, of which the first is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let exit = match Cli::try_parse_from(&arguments) {
            Ok(cli) => cli.run(&self.roster).unwrap_or_else(|error| {
                terminal::tell(format_args!("error: {error}"));
                match error.kind() {
                    Kind::BotBroke => Exit::BotBroke,
                    Kind::Plain | Kind::Unsupported => Exit::BadInput,
                }
            }),
            Err(usage) => {
                // With nowhere to print to, the exit code still tells.
                let _ = usage.print();
                if let Some(tip) = commands::quoting_tip(&usage, &arguments) {
                    terminal::tell(tip);
                }
                if usage.use_stderr() {
                    Exit::BadInput
                } else {
                    Exit::Done
                }
            }
        };
        ExitCode::from(exit as u8)
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").finish_non_exhaustive()
    }
}
