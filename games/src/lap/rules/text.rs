//! Reads boards, windows and answers as people write them.

use crate::lap::{Answer, Window};
use crate::limits::LAP_REGIONS;
use crate::rules::grid::column_of;
use crate::{Cell, Error, Result, Size, bail, excerpt};

pub(crate) const NUMERALS: [&str; LAP_REGIONS] = ["I", "II", "III", "IV", "V", "VI"];

/// Reads `1122/1122/3344/3344` as the region of each cell. Spaces mean nothing.
pub(crate) fn rows(size: Size, regions: usize, text: &str) -> Result<Vec<Vec<usize>>> {
    let label = |letter: char| {
        let digit = letter.to_digit(10).map(|digit| digit as usize);
        let digit = digit.filter(|digit| (1..=regions).contains(digit));
        digit.map(|digit| digit - 1).ok_or_else(|| {
            Error::new(format!(
                "`{}` is no region; write rows of the digits 1 to {regions}, joined by `/`",
                excerpt(&letter.to_string())
            ))
        })
    };
    let row = |row: &str| {
        let letters = row.chars().filter(|c| !c.is_whitespace());
        letters.map(label).collect()
    };
    let rows: Vec<Vec<usize>> = text.split('/').map(row).collect::<Result<_>>()?;
    if rows.len() != size.height() {
        bail!(
            "a board of {size} has {} rows joined by `/`, but this has {}",
            size.height(),
            rows.len()
        );
    }
    if let Some(y) = rows.iter().position(|row| row.len() != size.width()) {
        bail!(
            "a board of {size} has {} cells in a row, but row {} has {}",
            size.width(),
            y + 1,
            rows[y].len()
        );
    }
    Ok(rows)
}

/// The region of each of the `cells` that a person has written, all in one kind of label.
pub(crate) fn regions(regions: usize, cells: &[&str]) -> Result<Vec<usize>> {
    const LABELS: [[&str; LAP_REGIONS]; 4] = [
        ["1", "2", "3", "4", "5", "6"],
        NUMERALS,
        ["0", "1", "2", "3", "4", "5"],
        ["A", "B", "C", "D", "E", "F"],
    ];
    let read = |labels: &[&str; LAP_REGIONS]| {
        let labels = || labels[..regions].iter();
        let region = |cell: &&str| labels().position(|label| label.eq_ignore_ascii_case(cell));
        Vec::from_iter(cells.iter().map(region))
    };
    let faults = |found: &Vec<Option<usize>>| found.iter().filter(|it| it.is_none()).count();
    let readings = LABELS.iter().map(read);
    let best = readings.min_by_key(faults).unwrap_or_default();
    let named = |(region, cell): (Option<usize>, &&str)| {
        region.ok_or_else(|| {
            let (cell, last) = (excerpt(cell), NUMERALS[regions - 1]);
            Error::new(format!(
                "`{cell}` is no region; write all in the digits 1 to {regions}, or as I to {last}"
            ))
        })
    };
    best.into_iter().zip(cells).map(named).collect()
}

/// Reads `FG-5,6`, `fg56`, or the top-left cell alone: `F5`.
pub(crate) fn window(size: Size, text: &str) -> Result<Window> {
    let shown = excerpt(text.trim());
    let window = top_left(text).map(Window::new).ok_or_else(|| {
        Error::new(format!(
            "`{shown}` is no window; write two neighbouring columns and rows, as in AB-1,2, \
             or the top-left cell, as in A1"
        ))
    })?;
    window.is_on(size).then_some(window).ok_or_else(|| {
        let last = Window::new(Cell::new(size.width() - 2, size.height() - 2));
        Error::new(format!(
            "`{shown}` reaches off the board; the windows run from AB-1,2 to {last}"
        ))
    })
}

fn top_left(text: &str) -> Option<Cell> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '-' | '–' | '—' | '−');
    let (columns, rows) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let columns: Vec<usize> = (columns.chars().filter(|&c| !is_gap(c)))
        .map(column_of)
        .collect::<Option<_>>()?;
    let rows: Vec<&str> = rows.split(is_gap).filter(|row| !row.is_empty()).collect();
    let written = |y: usize| match rows[..] {
        [top, bottom] => top == (y + 1).to_string() && bottom == (y + 2).to_string(),
        // After one column a number is one row, so that `A12` is never taken for `AB-1,2`.
        [top] if columns.len() == 1 => top == (y + 1).to_string(),
        [both] => both == format!("{}{}", y + 1, y + 2),
        _ => false,
    };
    let y = (0..99).find(|&y| written(y))?;
    match columns[..] {
        [x] if rows.len() == 1 => Some(Cell::new(x, y)),
        [x, next] if next == x + 1 => Some(Cell::new(x, y)),
        _ => None,
    }
}

/// Reads the counts `0,2,1,1` or `0211`, or the four cells' regions: `II II III IV` or `2xII III IV`.
pub(crate) fn answer(regions: usize, text: &str) -> Result<Answer> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')');
    let spaced = text.replace(['x', 'X', '×', '*'], " x ");
    let words = Vec::from_iter(spaced.split(is_gap).filter(|word| !word.is_empty()));
    counts(&words, regions)
        .and_then(|counts| Answer::new(&counts))
        .map_err(|why| {
            let example = ["3", "1", "0", "0", "0", "0"][..regions].join(",");
            Error::new(format!(
                "`{}` is no answer: {why}; write a count for each region, as in {example}, \
                 or the regions of the four cells, as in I I I II",
                excerpt(text.trim())
            ))
        })
}

fn counts(words: &[&str], regions: usize) -> Result<Vec<u8>> {
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.iter().all(is_number) {
        let digits = words.concat();
        if words.len() > 1 && digits.len() > words.len() {
            bail!("a count is one digit, from 0 to 4");
        } else if digits.len() != regions {
            let given = digits.len();
            bail!("it needs {regions} counts, not {given}");
        }
        return Ok(digits.bytes().map(|digit| digit - b'0').collect());
    }
    let mut counts = vec![0u8; regions];
    let mut rest = words;
    while let [first, after @ ..] = rest {
        let (times, word);
        (times, word, rest) = match (first.parse(), after) {
            (Ok(times), ["x", word, after @ ..]) => (times, word, after),
            _ => (1, first, after),
        };
        let mut numerals = NUMERALS[..regions].iter();
        let region = numerals.position(|numeral| numeral.eq_ignore_ascii_case(word));
        let region = region.ok_or_else(|| {
            let (word, last) = (excerpt(word), NUMERALS[regions - 1]);
            Error::new(format!("`{word}` is none of the regions I to {last}"))
        })?;
        counts[region] = counts[region].saturating_add(times);
    }
    let given: usize = counts.iter().copied().map(usize::from).sum();
    if given != 4 {
        bail!("a window has 4 cells, not {given}");
    }
    Ok(counts)
}
