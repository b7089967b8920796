//! Boards and chances as text. A game without a picture gets its own text forms.

use super::numbers::whole_percent;
use crate::game::grid::column_letter;
use crate::game::picture::{Mark, Outlook, Picture};
use crate::game::{Cell, Game, Size, Turn};

/// Drawings stand side by side while they fit in this many columns.
const SCREEN: usize = 80;
const GAP: usize = 3;
const BLANK: &str = ".";
const SIGNS: [(Mark, &str, &str); 3] = [
    (Mark::Miss, "o", "miss"),
    (Mark::Hit, "x", "hit"),
    (Mark::Sunk, "X", "sunk"),
];

/// A board in plain view, with the `turns` fired at it.
pub(crate) fn board<G: Game>(game: &G, title: &str, board: &G::Board, turns: &[Turn<G>]) -> String {
    let Some(picture) = game.extras().picture else {
        return format!("{title}\n{board}");
    };
    let kinds = picture.kinds();
    grid(title, picture.size(), |cell| {
        let content = picture
            .tile(board, cell)
            .map_or(BLANK, |tile| kinds[tile.kind].symbol);
        sign(picture, turns, cell).unwrap_or(content).to_owned()
    })
}

/// A hidden board, with only the answers to `turns`.
pub(crate) fn answers<G: Game>(game: &G, title: &str, turns: &[Turn<G>]) -> String {
    let Some(picture) = game.extras().picture else {
        return turns
            .iter()
            .fold(title.to_owned(), |text, turn| format!("{text}\n{turn}"));
    };
    grid(title, picture.size(), |cell| {
        let reading = || {
            Some(
                turn_at(picture, turns, cell)?
                    .answer
                    .to_string()
                    .replace(',', ""),
            )
        };
        let text = sign(picture, turns, cell)
            .map(str::to_owned)
            .or_else(reading);
        text.unwrap_or(BLANK.to_owned())
    })
}

/// A line, to follow a drawing, that explains the signs of `turns`.
pub(crate) fn key<'a, G: Game>(game: &G, turns: impl IntoIterator<Item = &'a Turn<G>>) -> String {
    let Some(picture) = game.extras().picture else {
        return String::new();
    };
    let marks: Vec<Mark> = turns
        .into_iter()
        .map(|turn| picture.mark(turn.answer))
        .collect();
    let used = SIGNS.iter().filter(|sign| marks.contains(&sign.0));
    let used: Vec<String> = used
        .map(|(_, sign, meaning)| format!("{sign} {meaning}"))
        .collect();
    if used.is_empty() {
        String::new()
    } else {
        format!("\n{}", used.join(", "))
    }
}

/// The chances in one grid: where a cell can hold several kinds, those of the likeliest.
pub(crate) fn likeliest<G: Game>(
    picture: &dyn Picture<G>,
    outlook: &Outlook<G>,
    turns: &[Turn<G>],
) -> String {
    let (size, kinds) = (picture.size(), picture.kinds());
    if kinds.len() == 1 {
        return chances(picture, outlook, turns);
    }
    grid(
        "The likeliest in each cell, with its chance in percent",
        size,
        |cell| {
            let index = size.index_of(cell).unwrap_or(0);
            let chances = kinds
                .iter()
                .zip(&outlook.chances)
                .map(|(kind, cells)| (kind, cells[index]));
            let best = chances.max_by(|a, b| a.1.total_cmp(&b.1));
            best.map_or(BLANK.to_owned(), |(kind, chance)| {
                format!(" {} {:<3}", kind.symbol, whole_percent(chance))
            })
        },
    )
}

/// A grid of chances for each kind.
pub(crate) fn chances<G: Game>(
    picture: &dyn Picture<G>,
    outlook: &Outlook<G>,
    turns: &[Turn<G>],
) -> String {
    let (size, kinds) = (picture.size(), picture.kinds());
    side_by_side(kinds.iter().zip(&outlook.chances).map(|(kind, cells)| {
        grid(
            &format!("Chance of {} in percent", kind.phrase),
            size,
            |cell| {
                let chance = whole_percent(cells[size.index_of(cell).unwrap_or(0)]).to_string();
                format!("{:>3}", sign(picture, turns, cell).unwrap_or(&chance))
            },
        )
    }))
}

/// The turn whose shot has `cell` as its first.
fn turn_at<'a, G: Game>(
    picture: &dyn Picture<G>,
    turns: &'a [Turn<G>],
    cell: Cell,
) -> Option<&'a Turn<G>> {
    turns
        .iter()
        .find(|turn| picture.shot_cells(turn.shot).first() == Some(&cell))
}

fn sign<G: Game>(picture: &dyn Picture<G>, turns: &[Turn<G>], cell: Cell) -> Option<&'static str> {
    let mark = picture.mark(turn_at(picture, turns, cell)?.answer);
    SIGNS.iter().find(|sign| sign.0 == mark).map(|sign| sign.1)
}

/// Lays out the `text` of each cell under `title`, with column letters and row numbers.
fn grid(title: &str, size: Size, text: impl Fn(Cell) -> String) -> String {
    let cells: Vec<String> = size.cells().map(text).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    // A letter stands over the last character that all cells use, not over their padding.
    let padding = cells
        .iter()
        .map(|cell| cell.len() - cell.trim_end().len())
        .max()
        .unwrap_or(0);
    let letter = |x| format!("{}{:padding$}", column_letter(x), "");
    let letters: Vec<String> = (0..size.width()).map(letter).collect();
    let line = |number: String, cells: &[String]| {
        let line = cells.iter().fold(format!("{number:>2}"), |line, cell| {
            format!("{line} {cell:>width$}")
        });
        line.trim_end().to_owned()
    };
    let rows = (1..)
        .zip(cells.chunks(size.width()))
        .map(|(y, row): (usize, _)| line(y.to_string(), row));
    let lines: Vec<String> = [title.to_owned(), line(String::new(), &letters)]
        .into_iter()
        .chain(rows)
        .collect();
    lines.join("\n")
}

/// Joins `drawings` into rows that fit the screen.
pub(crate) fn side_by_side(drawings: impl IntoIterator<Item = String>) -> String {
    let width = |text: &str| {
        text.lines()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
    };
    let mut rows: Vec<String> = Vec::new();
    for drawing in drawings {
        match rows.last_mut() {
            Some(row) if width(row) + GAP + width(&drawing) <= SCREEN => {
                let (start, height) = (
                    width(row) + GAP,
                    row.lines().count().max(drawing.lines().count()),
                );
                let line = |text: &'_ str, at| text.lines().nth(at).unwrap_or_default().to_owned();
                let joined =
                    (0..height).map(|at| format!("{:start$}{}", line(row, at), line(&drawing, at)));
                *row = joined
                    .map(|line| line.trim_end().to_owned())
                    .collect::<Vec<_>>()
                    .join("\n");
            }
            _ => rows.push(drawing),
        }
    }
    rows.join("\n\n")
}
