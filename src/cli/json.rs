//! `--json`: a command's result as one JSON object on stdout.

use fogbench_games::{Error, Result};
use serde::Serialize;

use super::terminal;

/// The flag. A command calls [`begin`](Self::begin) before it prints anything, and
/// [`print`](Self::print) once it has its result.
#[derive(Clone, Copy, Debug, clap::Args)]
#[group(skip)]
pub(super) struct Json {
    /// Print the result as JSON, and nothing else, on stdout
    #[arg(id = "json", long = "json")]
    is_on: bool,
}

impl Json {
    /// Sends the usual text to stderr from now on, if the flag is given, and says whether it is.
    pub fn begin(self) -> bool {
        terminal::reserve_stdout(self.is_on);
        self.is_on
    }

    /// Prints the `result`, if the flag is given.
    pub fn print<T: Serialize>(self, result: impl FnOnce() -> T) -> Result<()> {
        if !self.is_on {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(&result());
        terminal::print_reserved(text.map_err(|error| Error::new(error.to_string()))?)
    }
}
