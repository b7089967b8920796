//! Output: results go to stdout, progress and warnings to stderr, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Error, Result};
pub(super) use crate::report::numbers::counted;

/// Prints a line of results.
pub(super) fn print(line: impl Display) -> Result<()> {
    written(writeln!(io::stdout().lock(), "{line}")).map(drop)
}

/// Whether a write to stdout still found a reader, as it may not behind `| head`.
pub(super) fn written(result: io::Result<()>) -> Result<bool> {
    match result {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Error::new(format!("cannot write the output: {error}"))),
    }
}

/// Prints a line of progress, a warning or an error.
pub(super) fn tell(line: impl Display) {
    // There is nowhere left to report that stderr has failed.
    let _ = writeln!(io::stderr().lock(), "{line}");
}

/// A bar for `rounds` rounds of `game`. It is drawn only on a terminal, and clears itself.
pub(super) fn progress(game: &str, rounds: u64, quiet: bool) -> ProgressBar {
    if quiet {
        return ProgressBar::hidden();
    }
    let template = "{prefix} {wide_bar} {human_pos}/{human_len} rounds, {eta} left {msg}";
    let style = ProgressStyle::with_template(template);
    let bar = ProgressBar::new(rounds)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(game.to_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Lays out `rows` under `headings`. A heading that starts with `>` has its column set right.
pub(super) fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(headings.iter().map(|text| text.trim_start_matches('>')));
    table.add_rows(rows);
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
