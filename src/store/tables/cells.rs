//! Values as CSV cells.

use std::borrow::Cow;

/// Whether a spreadsheet would take `text` for a formula.
pub(crate) fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// Whether pandas or a spreadsheet, left to guess, would make something else of the cell `text`:
/// a missing value, a truth value, a date, another spelling of a number, or other letters.
pub(crate) fn is_misread(text: &str) -> bool {
    const MISSING: [&str; 11] = [
        "NA", "N/A", "n/a", "#NA", "#N/A", "#N/A N/A", "<NA>", "NULL", "null", "None", "NaN",
    ];
    let is_figure = |letter: char| letter.is_ascii_digit() || "-/:.,%".contains(letter);
    let is_respelt = match text.parse::<f64>() {
        Ok(number) => number.to_string() != text,
        Err(_) => text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(is_figure),
    };
    let is_truth = ["true", "false"].contains(&text.to_lowercase().as_str());
    is_respelt || is_truth || MISSING.contains(&text) || !text.is_ascii()
}

/// `text` as a cell that stays text: an apostrophe goes before anything like a formula.
pub(crate) fn text(text: &str) -> Cow<'_, str> {
    if is_formula(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// The text that [`text`] made `cell` from.
pub(crate) fn unguarded(cell: &str) -> &str {
    let guarded = cell.strip_prefix('\'').filter(|text| is_formula(text));
    guarded.unwrap_or(cell)
}

/// A number with six decimals; empty if it is undefined.
pub(crate) fn number(value: Option<f64>) -> String {
    match value.filter(|value| value.is_finite()) {
        // A tiny negative value would print as minus zero.
        Some(value) if value.abs() < 5e-7 => format!("{:.6}", 0.0),
        Some(value) => format!("{value:.6}"),
        None => String::new(),
    }
}

/// One record of a CSV file, quoted as RFC 4180 asks, with its line end.
pub(crate) fn record<S: AsRef<[u8]>>(cells: impl IntoIterator<Item = S>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.buffer_capacity(256).from_writer(&mut bytes);
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    drop(writer);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        for formula in ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\tx"] {
            assert_eq!(text(formula), format!("'{formula}"));
        }
        assert_eq!(text("a=b"), "a=b");
    }

    #[test]
    fn only_names_that_a_tool_would_change_are_misread() {
        for name in "NA null nan 1.10 007 1e3 3-4 1/2 50% TRUE Torpedó".split(' ') {
            assert!(is_misread(name), "{name}");
        }
        for name in "na none v1.10 7 1.1 2nd density:blunder=0.10".split(' ') {
            assert!(!is_misread(name), "{name}");
        }
    }

    #[test]
    fn commas_quotes_and_newlines_are_quoted() {
        let line = record(["a,\"b\"", "one\ntwo", "plain"]);
        assert_eq!(line, b"\"a,\"\"b\"\"\",\"one\ntwo\",plain\n");
    }

    #[test]
    fn an_undefined_number_is_empty() {
        let cells = [None, Some(f64::NAN), Some(-1e-9), Some(0.25)].map(number);
        assert_eq!(cells, ["", "", "0.000000", "0.250000"]);
    }
}
