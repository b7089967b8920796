//! Output: results go to stdout, progress and warnings to stderr, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use fogbench_games::{Result, bail};

/// It belongs to the process, as stdout does.
static IS_RESERVED: AtomicBool = AtomicBool::new(false);

/// Whether to keep stdout for a program that reads it, and send results in words to stderr.
pub(super) fn reserve_stdout(yes: bool) {
    IS_RESERVED.store(yes, Ordering::Relaxed);
}

/// Prints a line of results.
pub(super) fn print(line: impl Display) -> Result<()> {
    if IS_RESERVED.load(Ordering::Relaxed) {
        tell(line);
        return Ok(());
    }
    print_reserved(line)
}

/// Prints to stdout even if it is reserved.
pub(super) fn print_reserved(line: impl Display) -> Result<()> {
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
