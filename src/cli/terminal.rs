//! Output: results go to stdout, progress and warnings to stderr, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use crate::error::{Result, bail};

/// Prints a line of results.
pub(super) fn print(line: impl Display) -> Result<()> {
    written(writeln!(io::stdout().lock(), "{line}")).map(drop)
}

/// Whether a write to stdout still found a reader, as it may not behind `| head`.
pub(super) fn written(result: io::Result<()>) -> Result<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => bail!("cannot write the output: {error}"),
    }
}

/// Prints a line of progress, a warning or an error.
pub(super) fn tell(line: impl Display) {
    // There is nowhere left to report that stderr has failed.
    let _ = writeln!(io::stderr().lock(), "{line}");
}
