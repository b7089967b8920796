//! Tables as GitHub's Markdown, in which every name stays plain text.

use super::table::{Cell, Table};

/// `rows` of cells that are Markdown already, the headings first.
pub(crate) fn table(is_right: &[bool], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = |&is_right: &bool| if is_right { "--:" } else { "---" }.to_owned();
    let mut rows = Vec::from_iter(rows);
    rows.insert(rows.len().min(1), is_right.iter().map(rule).collect());
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    rows.into_iter().map(line).collect()
}

pub(crate) fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>|&~$#!@:".contains(letter) {
            plain.push('\\');
        }
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    plain
}

pub(super) fn captioned(shown: &Table) -> String {
    let cell = |cell: &Cell| match cell.is_italic {
        true => format!("*{}*", escaped(&cell.text)),
        false => escaped(&cell.text),
    };
    let rows = shown.rows.iter().map(|row| row.iter().map(cell).collect());
    let [heading, caption] = [&shown.heading, &shown.caption].map(|text| escaped(text));
    format!(
        "**{heading}**\n\n{}\n{caption}\n",
        table(&shown.is_right(), rows)
    )
}
