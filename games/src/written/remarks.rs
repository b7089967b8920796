//! The text beside boards: comments, titles and names. It is passed over only if it holds no row.

use super::grid::without_decimals;
use super::row;
use crate::{Result, Size, bail, excerpt};

/// Refuses to pass over `text` if a row of a board of `size` could be in it, whatever surrounds it.
pub(super) fn pass_over(text: &str, size: Size) -> Result<()> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|/:=\"'[]{}()".contains(letter);
    let parts = Vec::from_iter(text.trim().split(is_gap));
    let is_cell = |part: &&str| {
        without_decimals(part).chars().count() <= 1 || part.chars().all(|it| "IV*".contains(it))
    };
    let are_cells = |parts: &[&str]| {
        parts.iter().all(is_cell) && parts.iter().filter(|part| !part.is_empty()).count() > 1
    };
    let is_rows = |part: &&str| {
        let signs = Vec::from_iter(part.chars());
        let is_ruler = signs.len() > size.width() && signs[1..].iter().all(|&it| it == signs[1]);
        let is_whole = signs.len().is_multiple_of(size.width()) && !has_word(part);
        let is_board = signs.len().abs_diff(size.area()) <= 1;
        let is_dated = is_date(part) && has_word(text);
        !part.is_empty() && !is_ruler && !is_dated && (is_whole || is_board || part.contains(".."))
    };
    // JSON may have a row over several lines.
    let opens_row = text.contains("[[") && !has_word(text);
    if opens_row || parts.windows(size.width()).any(are_cells) || parts.iter().any(is_rows) {
        bail!(
            "`{}` may be part of a board, but is not whole rows of {} cells; correct it, or start \
             a note with `#`, a space and a word",
            excerpt(text.trim()),
            size.width()
        );
    }
    Ok(())
}

/// Whether `part` is a year, or a date that starts with one.
fn is_date(part: &str) -> bool {
    let shape = part
        .trim_end_matches('.')
        .replace(|it: char| it.is_ascii_digit(), "0");
    let is_year = part.starts_with("19") || part.starts_with("20");
    is_year && ["0000", "0000-00-00", "0000.00.00"].contains(&shape.as_str())
}

/// Whether `text` has a word: three or more different letters that are not a board's labels.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters = Vec::from_iter(word.chars());
        letters.sort_unstable();
        letters.dedup();
        // As in `aaabbc`, which is ships or regions.
        let mut pairs = letters.iter().zip('a'..);
        letters.len() > 2 && !pairs.all(|(letter, label)| letter.eq_ignore_ascii_case(&label))
    };
    text.split(|it: char| !it.is_alphabetic()).any(is_word)
}

/// `line` without its comment, in a game whose ships may or may not be drawn as `#`.
pub fn without_comment(line: &str, size: Size, draws_hash: bool) -> Result<&str> {
    let Some((before, after)) = line.split_once('#') else {
        return Ok(line);
    };
    // A spreadsheet's `#N/A` must not pass for a weight that was left out.
    if before.ends_with([',', ';']) && after.starts_with(char::is_uppercase) {
        return Ok(line);
    }
    let signs = without_remark(line);
    let first = row::rows(signs).find(|row| row.concat().contains('#'));
    let is_row = |row: &[&str]| row::whole(row, size.width()).is_some_and(|it| it.contains(&"#"));
    // A weight may follow the row.
    let is_drawn = first.is_some_and(|row| is_row(&row) || is_row(&row[..row.len() - 1]));
    let kept = if draws_hash && is_drawn {
        signs
    } else {
        before
    };
    let comment = &line[kept.len()..];
    let mut words = comment.split_whitespace();
    let [mark, next, third] = [(); 3].map(|()| words.next().unwrap_or_default());
    let may_be_ship = next.contains('#') || next.len() <= 2 && !has_word(third);
    if mark.contains(|it| it != '#') || draws_hash && may_be_ship {
        pass_over(comment, size)?;
    }
    Ok(kept)
}

/// `line` without a comment in words. A `#` that is left may be a ship. Runs store a digest of what
/// this leaves of a file, so it must not change.
pub fn without_remark(line: &str) -> &str {
    let is_in_word = |letter: char| letter.is_alphabetic() && !"xXoO".contains(letter);
    // The letter of a row is no word.
    let labelled = line.trim_start().strip_prefix(|it: char| it.is_uppercase());
    let rest = labelled.filter(|rest| {
        let (cells, after) = rest.split_once('#').unwrap_or_default();
        !cells.contains(is_in_word) && !after.contains(char::is_numeric)
    });
    let start = line.len() - rest.unwrap_or(line).len();
    let Some(word) = line[start..].find(is_in_word).map(|at| start + at) else {
        return line;
    };
    let comment = line[..word].rfind('#').or_else(|| line.find('#'));
    comment.map_or(line, |at| &line[..at])
}
