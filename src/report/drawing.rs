//! Boards and chances as text. A game without a picture gets its own text forms.

use fogbench_games::{
    Cell, Game, Mark, Outlook, Picture, Size, Turn, column_letter, whole_percent,
};

/// Drawings stand side by side while they fit in this many columns.
const SCREEN: usize = 80;
const GAP: usize = 3;
const BLANK: &str = ".";
/// Stands between the two top cells of a shot that asks about several.
const READING: &str = "*";
const SIGNS: [(Mark, &str, &str); 3] = [
    (Mark::Miss, "o", "miss"),
    (Mark::Hit, "x", "hit"),
    (Mark::Sunk, "X", "sunk"),
];

/// A board in plain view, with the `turns` fired at it.
pub fn board<G: Game>(game: &G, title: &str, board: &G::Board, turns: &[Turn<G>]) -> String {
    let Some(picture) = game.extras().picture else {
        return format!("{title}\n{board}");
    };
    let (kinds, size) = (picture.kinds(), picture.size());
    let piece = |cell| picture.tile(board, cell).map(|tile| tile.piece);
    let is_marked = |cell, mark| mark_at(picture, turns, cell) == Some(mark);
    let sinkings = size.cells().filter(|&cell| is_marked(cell, Mark::Sunk));
    let sunk = Vec::from_iter(sinkings.map(piece));
    let wrecks = Vec::from_iter(size.cells().filter(|&cell| sunk.contains(&piece(cell))));
    let text = |cell| {
        let tile = picture.tile(board, cell);
        let content = tile.map_or(BLANK, |tile| kinds[tile.kind].symbol);
        let sign = sign(picture, turns, &wrecks, cell);
        sign.unwrap_or(content).to_owned()
    };
    starred_grid(title, size, text, |cell| is_marked(cell, Mark::Reading))
}

/// A hidden board, with only the answers to `turns`.
pub fn answers<G: Game>(game: &G, title: &str, turns: &[Turn<G>]) -> String {
    let Some(picture) = game.extras().picture else {
        let lines = turns.iter().map(|turn| format!("\n{turn}"));
        return format!("{title}{}", String::from_iter(lines));
    };
    grid(title, picture.size(), signs(picture, turns))
}

/// What [`answers`] shows on each cell.
pub fn signs<G: Game>(picture: &dyn Picture<G>, turns: &[Turn<G>]) -> impl Fn(Cell) -> String {
    let wrecks = picture.wrecks(turns);
    move |cell| {
        if let Some(sign) = sign(picture, turns, &wrecks, cell) {
            return sign.to_owned();
        }
        let reading = answer_at(picture, turns, cell);
        reading.map_or(BLANK.to_owned(), |it| it.to_string().replace(',', ""))
    }
}

/// A line, to follow a drawing, that explains the signs of the turns `on_boards` in plain view, and
/// of the `others`.
pub fn key<G: Game>(game: &G, on_boards: &[Turn<G>], others: &[Turn<G>]) -> String {
    let Some(picture) = game.extras().picture else {
        return String::new();
    };
    let mark = |turn: &Turn<G>| picture.mark(turn.answer);
    let marks: Vec<Mark> = on_boards.iter().chain(others).map(mark).collect();
    let used = SIGNS.iter().filter(|sign| marks.contains(&sign.0));
    let mut used = Vec::from_iter(used.map(|(_, sign, meaning)| format!("{sign} {meaning}")));
    if on_boards.iter().any(|turn| mark(turn) == Mark::Reading) {
        used.push(format!("{READING} between the two top cells of a shot"));
    }
    let line_break = if used.is_empty() { "" } else { "\n" };
    format!("{line_break}{}", used.join(", "))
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
    let title = "The likeliest in each cell, with its chance in percent";
    grid(title, size, |cell| {
        let index = size.index_of(cell).unwrap_or(0);
        let chances = outlook.chances.iter().map(|cells| cells[index]);
        let best = kinds.iter().zip(chances).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(BLANK.to_owned(), |(kind, chance)| {
            format!(" {} {:<3}", kind.symbol, whole_percent(chance))
        })
    })
}

/// A grid of chances for each kind.
pub(crate) fn chances<G: Game>(
    picture: &dyn Picture<G>,
    outlook: &Outlook<G>,
    turns: &[Turn<G>],
) -> String {
    let (size, kinds, wrecks) = (picture.size(), picture.kinds(), picture.wrecks(turns));
    side_by_side(kinds.iter().zip(&outlook.chances).map(|(kind, cells)| {
        let title = format!("Chance of {} in percent", kind.phrase);
        grid(&title, size, |cell| {
            let chance = whole_percent(cells[size.index_of(cell).unwrap_or(0)]).to_string();
            let sign = sign(picture, turns, &wrecks, cell);
            format!("{:>3}", sign.unwrap_or(&chance))
        })
    }))
}

/// The answer to the shot that has its first cell `at`.
fn answer_at<G: Game>(picture: &dyn Picture<G>, turns: &[Turn<G>], at: Cell) -> Option<G::Answer> {
    let is_here = |turn: &&Turn<G>| picture.shot_cells(turn.shot).first() == Some(&at);
    turns.iter().find(is_here).map(|turn| turn.answer)
}

fn mark_at<G: Game>(picture: &dyn Picture<G>, turns: &[Turn<G>], at: Cell) -> Option<Mark> {
    answer_at(picture, turns, at).map(|answer| picture.mark(answer))
}

/// The sign on `cell`. All the cells of `wrecks` are shaded as sunk.
fn sign<G: Game>(
    picture: &dyn Picture<G>,
    turns: &[Turn<G>],
    wrecks: &[Cell],
    cell: Cell,
) -> Option<&'static str> {
    let shaded = wrecks.contains(&cell).then_some(Mark::Sunk);
    let mark = shaded.or_else(|| mark_at(picture, turns, cell))?;
    SIGNS.iter().find(|sign| sign.0 == mark).map(|sign| sign.1)
}

/// Lays out the `text` of each cell under `title`, with column letters and row numbers.
fn grid(title: &str, size: Size, text: impl Fn(Cell) -> String) -> String {
    starred_grid(title, size, text, |_| false)
}

/// The same, with a star in the gap after each cell that `has_star`.
fn starred_grid(
    title: &str,
    size: Size,
    text: impl Fn(Cell) -> String,
    has_star: impl Fn(Cell) -> bool,
) -> String {
    let cells: Vec<String> = size.cells().map(text).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    // A letter stands over the last character that all cells use, not over their padding.
    let paddings = cells.iter().map(|cell| cell.len() - cell.trim_end().len());
    let padding = paddings.max().unwrap_or(0);
    let letter = |x| format!("{}{:padding$}", column_letter(x), "");
    let letters: Vec<String> = (0..size.width()).map(letter).collect();
    let line = |y: Option<usize>, cells: &[String]| {
        let is_starred = |x| y.is_some_and(|y| has_star(Cell::new(x, y)));
        let gap = |x| if is_starred(x) { READING } else { " " };
        let cell = |(x, text)| format!("{text:>width$}{}", gap(x));
        let cells = String::from_iter(cells.iter().enumerate().map(cell));
        let number = y.map_or(String::new(), |y| (y + 1).to_string());
        format!("{number:>2} {cells}").trim_end().to_owned()
    };
    let mut lines = vec![title.to_owned(), line(None, &letters)];
    for (y, row) in cells.chunks(size.width()).enumerate() {
        lines.push(line(Some(y), row));
    }
    lines.join("\n")
}

/// Joins `drawings` into rows that fit the screen.
pub fn side_by_side(drawings: impl IntoIterator<Item = String>) -> String {
    let mut rows: Vec<String> = Vec::new();
    for drawing in drawings {
        match rows.last_mut() {
            Some(row) if width(row) + GAP + width(&drawing) <= SCREEN => {
                *row = beside(row, &drawing)
            }
            _ => rows.push(drawing),
        }
    }
    rows.join("\n\n")
}

fn beside(left: &str, right: &str) -> String {
    let start = width(left) + GAP;
    let height = left.lines().count().max(right.lines().count());
    let line = |at| {
        let [left, right] = [left, right].map(|text| text.lines().nth(at).unwrap_or_default());
        format!("{left:start$}{right}").trim_end().to_owned()
    };
    Vec::from_iter((0..height).map(line)).join("\n")
}

fn width(drawing: &str) -> usize {
    let widths = drawing.lines().map(|line| line.chars().count());
    widths.max().unwrap_or(0)
}
