//! The whole program as a value that another crate can add to.

use std::ffi::OsString;
use std::panic;
use std::process::ExitCode;
use std::sync::Once;

use clap::Parser;
use fogbench_games::{Game, Strategy, panics};

use super::commands::{self, Cli};
use super::exit::Exit;
use super::terminal;
use crate::engine::tournament::Tournament;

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
#[derive(Debug, Default)]
pub struct App {
    /// With the strategies, and as yet no settings.
    tournament: Tournament,
}

impl App {
    /// The built-in games with all the shipped strategies.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a seeker or a hider, and with it its game if that is new. It replaces any of the same
    /// name and kind, so a bot that a later release ships can never displace yours.
    #[must_use]
    pub fn with<G: Game>(self, strategy: Strategy<G>) -> Self {
        let tournament = self.tournament.with(strategy);
        Self { tournament }
    }

    /// Runs the command that this process was started with.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os())
    }

    /// Runs the command in `arguments`, of which the first is the program's name.
    pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        silence_bots_panics();
        terminal::reserve_stdout(false);
        let exit = match Cli::try_parse_from(&arguments) {
            Ok(cli) => cli.run(self.tournament).unwrap_or_else(|error| {
                terminal::tell(format_args!("error: {error}"));
                error.kind().into()
            }),
            Err(usage) => {
                // With nowhere to print to, the exit code still tells.
                let _ = usage.print();
                if let Some(tip) = commands::quoting_tip(&usage, &arguments) {
                    terminal::tell(tip);
                }
                match usage.use_stderr() {
                    true => Exit::BadInput,
                    false => Exit::Done,
                }
            }
        };
        ExitCode::from(exit as u8)
    }
}

/// A bot's panic is reported as its failure, so it is not printed as well.
fn silence_bots_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !panics::hand_over(panic) {
                usual(panic);
            }
        }));
    });
}
