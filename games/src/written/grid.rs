//! From rows that follow each other to boards: numbers, margins and empty rows are told from cells.

use super::row::{self, Row};
use crate::{Cell, Game, Picture, Result, Size, bail};

const MARK_WATER: &str = "write 0 or `.` for water, or number the rows";

/// Shares `rows` out into boards, each with the place of its first row.
pub(super) fn divide<'a>(rows: &[Row<'a>], size: Size) -> Result<Vec<(usize, Vec<Row<'a>>)>> {
    rows.iter().try_for_each(|row| check_drawn(row, size))?;
    let height = size.height();
    let is_empty = |row: &Row<'_>| row.iter().all(|word| word.is_empty());
    let has_blank_water = |row: &Row<'_>| {
        let cells = row::cells(row, size.width());
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        (1..size.width().min(cells.len())).contains(&filled)
    };
    // A spreadsheet saves a row of blank water just as it saves the gap between two boards.
    let may_be_water = rows.iter().any(has_blank_water);
    let mut gaps = rows.iter().skip(height).step_by(height + 1);
    let has_gaps = (rows.len() + 1).is_multiple_of(height + 1) && gaps.all(is_empty);
    let has_tail =
        rows.len() > height && !is_empty(&rows[0]) && rows[height..].iter().all(is_empty);
    let is_kept = |&at: &usize| match (may_be_water, has_tail) {
        (false, _) => !is_empty(&rows[at]),
        (true, true) => at < height,
        (true, false) => !has_gaps || at % (height + 1) < height,
    };
    let kept = Vec::from_iter((0..rows.len()).filter(is_kept));
    if !kept.len().is_multiple_of(height) {
        let count = kept.len();
        let fault = format!("size={size} takes {height} rows, but the board has {count}");
        if may_be_water {
            bail!("{fault}, and an empty row may be water or a gap; {MARK_WATER}");
        }
        bail!("{fault}; write a line for each row, or join them by `/`");
    }
    let board = |places: &[usize]| places.iter().map(|&at| rows[at].clone()).collect();
    Ok(kept.chunks(height).map(|it| (it[0], board(it))).collect())
}

/// Refuses a `row` that says where a ship is, as in `A1 V 3` or `A1-A3`.
fn check_drawn(row: &[&str], size: Size) -> Result<()> {
    let is_cell = |word: &&str| {
        let cell = word.parse::<Cell>().ok().filter(|_| word.len() <= 4);
        cell.is_some_and(|cell| size.index_of(cell).is_some())
    };
    let halves = row.iter().flat_map(|word| word.split(['-', ':']));
    match row.iter().copied().chain(halves).find(is_cell) {
        Some(cell) if row::whole(row, size.width()).is_none() => bail!(
            "`{cell}` names a cell, but a list of ships is not read; draw the board, row by row"
        ),
        _ => Ok(()),
    }
}

/// The legal board that has these `rows`.
pub(super) fn board<G: Game>(picture: &dyn Picture<G>, rows: &[Row<'_>]) -> Result<G::Board> {
    let width = picture.size().width();
    let read = |skipped| picture.board(&cells(rows, skipped, picture.size())?);
    let numbers = || rows.iter().map(|row| row::number(row));
    let counts_from = |first| numbers().eq((first..).take(rows.len()).map(Some));
    let is_uneven = rows.iter().any(|row| row.len() != width);
    let is_numbered = rows.len() > 1 && is_uneven && (counts_from(1) || counts_from(0));
    match read(0) {
        Err(_) if is_numbered => read(1),
        unnumbered => unnumbered,
    }
}

/// The cells of `rows` in reading order, without the first `skipped` words of each.
fn cells<'a>(rows: &[Row<'a>], skipped: usize, size: Size) -> Result<Vec<&'a str>> {
    let width = size.width();
    let blanks = |row: &Row<'_>| row[skipped..].iter().take_while(|w| w.is_empty()).count();
    let is_wide = rows.iter().any(|row| row.len() - skipped > width);
    let margin = rows.iter().map(blanks).min().unwrap_or(0);
    let margin = if is_wide && skipped == 0 { margin } else { 0 };
    let cells = |row: &Row<'a>| row::cells(&row[skipped + margin..], width);
    let mut rows = Vec::from_iter(rows.iter().map(cells));
    let has_blank_water = rows.iter().any(|row| row.contains(&""));
    if has_blank_water && margin > 0 {
        bail!(
            "there are over {width} columns, and an empty one may be water or a margin; {MARK_WATER}"
        );
    }
    // Some programs leave out the empty cells that end a row.
    let may_end_early = has_blank_water && rows.iter().any(|row| row.len() == width);
    for (y, row) in (1..).zip(&mut rows) {
        let count = row.len();
        if count > width || count < width && !may_end_early {
            bail!("size={size} takes {width} cells in a row, but row {y} has {count}");
        }
        row.resize(width, "");
    }
    Ok(rows.into_iter().flatten().map(without_decimals).collect())
}

/// The digit that a program has saved as `1.0` or `1.0e+00`, or else `cell` itself.
pub(super) fn without_decimals(cell: &str) -> &str {
    let digit = (0..10).position(|digit| cell.parse() == Ok(f64::from(digit)));
    digit.map_or(cell, |at| &"0123456789"[at..=at])
}
