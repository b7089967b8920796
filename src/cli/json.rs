//! `--json`: a command's result as one JSON object on stdout.

use fogbench_games::{Error, Result};
use serde::Serialize;
use serde_json::{Map, Number, Value};

use super::terminal;
use crate::store::cells;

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

/// The text of one of our CSV files as an object for each row. An empty cell is null, and a cell is
/// a number unless its column is one of `texts`, so that a label such as `007` stays as it is.
pub(super) fn rows(csv: &str, texts: &[&str]) -> Value {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let columns = reader.headers().cloned().unwrap_or_default();
    let entry = |(column, cell): (&str, &str)| {
        let value = match cell.parse::<Number>() {
            _ if cell.is_empty() => Value::Null,
            Ok(number) if !texts.contains(&column) => number.into(),
            _ => cells::unguarded(cell).into(),
        };
        (column.to_owned(), value)
    };
    let row = |row: csv::StringRecord| Map::from_iter(columns.iter().zip(&row).map(entry));
    reader.records().flatten().map(row).collect()
}
