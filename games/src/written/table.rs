//! The columns of a table of moves, and those of them that are no part of a move.

use std::collections::BTreeSet;

use crate::{Result, bail, excerpt};

/// What may part columns, in the order in which it is tried.
pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// What a row has beside its move, each with its column from 0. A move's number is in the first.
pub type Notes = Vec<(usize, String)>;

pub(super) fn columns(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_end = move |letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    };
    line.split(is_end).map(trim)
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || ",;|\"".contains(letter))
}

/// Refuses `rows`, each with its line, if a column sorts them into groups, as the names of two
/// players do. Such a column is part of each move.
pub fn check_one_hunt(header: &str, rows: &[(usize, Notes)]) -> Result<()> {
    let notes = || (rows.iter()).flat_map(|(line, notes)| notes.iter().map(move |it| (line, it)));
    for column in BTreeSet::from_iter(notes().map(|(_, note)| note.0)) {
        let here = notes().filter(|(_, note)| note.0 == column);
        let here = Vec::from_iter(here.map(|(line, note)| (line, &note.1)));
        let (first, kinds) = (here[0].1, BTreeSet::from_iter(here.iter().map(|it| it.1)));
        let are_two_names = rows.len() == 2 && first.starts_with(char::is_alphabetic);
        let is_sorting = 2 * here.len() > rows.len() && (kinds.len() < here.len() || are_two_names);
        if let Some((line, other)) = here.iter().find(|it| is_sorting && it.1 != first) {
            let separator = SEPARATORS.into_iter().find(|&sign| header.contains(sign));
            let name = separator.and_then(|sign| columns(header, sign).nth(column));
            let name = name.map_or(String::new(), |name| format!(" (`{}`)", excerpt(name)));
            bail!(
                "line {line}: column {}{name} has `{}` after `{}`, so these may be the shots of \
                 several players or games; keep the rows of one, or take that column out",
                column + 1,
                excerpt(other),
                excerpt(first)
            );
        }
    }
    Ok(())
}
