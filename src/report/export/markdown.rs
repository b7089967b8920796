//! Tables as GitHub's Markdown, in which every name stays plain text.

use crate::report::table::{Cell, Table};

pub(crate) fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |&(_, is_right): &(_, bool)| if is_right { "--:" } else { "---" }.to_owned();
    let cell = |cell: &Cell| match cell.is_italic {
        true => format!("*{}*", escaped(&cell.plain())),
        false => escaped(&cell.plain()),
    };
    let head = line(table.headings().iter().map(|text| escaped(text)).collect());
    let row = |row: &Vec<Cell>| line(row.iter().map(cell).collect());
    let body = String::from_iter(table.rows.iter().map(row));
    head + &line(table.columns.iter().map(rule).collect()) + &body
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

pub(super) fn captioned(shown: &Table, heading: &str, caption: &str) -> String {
    let [heading, caption] = [heading, caption].map(escaped);
    format!("**{heading}**\n\n{}\n{caption}\n", table(shown))
}
