//! The rows on a line of text, and the cells in a row.

use super::remarks::has_word;
use crate::rules::grid::column_of;
use crate::{Result, Size, bail, excerpt};

/// The words of a row: its cells, together or apart, perhaps after the row's number or letter.
pub(super) type Row<'a> = Vec<&'a str>;

/// The rows on `line`: joined by `/`, or each in brackets as JSON and Python print them.
pub(super) fn rows(line: &str) -> impl Iterator<Item = Row<'_>> {
    let lists = line.split('[').filter_map(|list| list.split_once(']'));
    let texts = match Vec::from_iter(lists.map(|list| list.0))[..] {
        [] => vec![line],
        // A list of strings has a row in each.
        [list] if words(list).iter().all(|word| word.len() > 3) => words(list),
        ref lists => lists.to_vec(),
    };
    let texts = texts.into_iter().map(|text| text.trim_end_matches(' '));
    let rows = texts.flat_map(|text| text.split_terminator('/'));
    rows.map(words)
}

fn words(row: &str) -> Row<'_> {
    let is_wrapping = |letter: char| letter.is_whitespace() || "\"'\u{feff}".contains(letter);
    let bare = |word| str::trim_matches(word, is_wrapping);
    if let Some(separator) = ";,\t|".chars().find(|&sign| row.contains(sign)) {
        return row.split(separator).map(bare).collect();
    }
    // Between numerals a star is the mark of a shot, as `play` draws it.
    let has_numerals = row.contains('I');
    let words = row.split(|letter: char| letter.is_whitespace() || has_numerals && letter == '*');
    words.map(bare).filter(|word| !word.is_empty()).collect()
}

/// The cells of a row that has no number, without the empty ones past `width`.
pub(super) fn cells<'a>(row: &[&'a str], width: usize) -> Row<'a> {
    let mut filled = row.iter().filter(|word| !word.is_empty());
    let mut cells = match (filled.next(), filled.next()) {
        (Some(only), None) if row.len() < width => match words(only) {
            several if several.len() > 1 => several,
            _ => only.split_inclusive(|_| true).collect(),
        },
        _ => row.to_vec(),
    };
    while cells.len() > width && cells.last() == Some(&"") {
        cells.pop();
    }
    cells
}

/// The number that `row` may start with. A letter counts from 1, unless it starts a title.
pub(super) fn number(row: &[&str]) -> Option<usize> {
    let (label, rest) = row.split_first()?;
    let label = label.trim_end_matches(['.', ':', ')']);
    let letter = label.parse().ok().and_then(column_of);
    let letter = letter.filter(|_| !rest.iter().any(|word| has_word(word)));
    label.parse().ok().or(letter.map(|place| place + 1))
}

/// The cells of `row`, if it looks like a whole row of a board, numbered or not.
pub(super) fn whole<'a>(row: &[&'a str], width: usize) -> Option<Row<'a>> {
    let fits = |cells: &Row<'_>| cells.len() == width && cells.iter().all(|cell| cell.len() <= 3);
    let after_number = number(row).map(|_| cells(&row[1..], width));
    Some(cells(row, width))
        .filter(fits)
        .or(after_number.filter(fits))
}

/// Whether `row` could be the letters of the columns, or their numbers over an empty corner.
pub(super) fn is_heading(row: &[&str], width: usize) -> bool {
    let names = row.concat();
    let columns = names.chars().map(column_of);
    // Small letters side by side are ships.
    let is_lettered = columns.eq((0..width).map(Some)) && (row.len() > 1 || names.starts_with('A'));
    width > 1 && (is_lettered || row.first() == Some(&"") && counts_columns(row, width))
}

/// Whether `row` numbers the columns over the `next` one. Where spaces part the cells, only the
/// label of that row shows the empty corner.
pub(super) fn is_heading_over(row: &[&str], next: &[&str], width: usize) -> bool {
    let is_labelled = cells(next, width).len() != width && whole(next, width).is_some();
    is_labelled && number(next) <= Some(1) && counts_columns(row, width)
}

fn counts_columns(row: &[&str], width: usize) -> bool {
    let from = |first: usize| String::from_iter((first..first + width).map(|x| x.to_string()));
    [from(0), from(1)].contains(&row.concat())
}

/// How many rows a typed `line` adds to a board of `size`.
pub fn rows_typed(line: &str, size: Size) -> Result<usize> {
    let (rows, width) = (Vec::from_iter(rows(line)), size.width());
    if matches!(&rows[..], [row] if row.len() > 1 && is_heading(row, width)) {
        return Ok(0);
    } else if rows.iter().any(|row| whole(row, width).is_none()) {
        bail!("`{}` is no row of {width} cells", excerpt(line));
    }
    Ok(rows.len())
}
