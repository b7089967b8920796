//! The boards in a text, among comments, titles and weights.

use super::grid;
use super::remarks::{has_word, pass_over, without_comment};
use super::row::{self, Row};
use crate::{Error, Game, Picture, Result, Size, bail, excerpt};

/// Reads the one board in `text`.
pub fn read_board<G: Game>(game: &G, text: &str) -> Result<G::Board> {
    // First, since another crate's game may print a `#` or a bracket.
    let printed = game.parse_board(text);
    if printed.is_ok() {
        return printed;
    }
    let mut reader = Reader::new(game, false);
    reader.read(text).map_err(|(_, error)| error)?;
    match &reader.boards[..] {
        [(only, _)] => Ok(only.clone()),
        [] => printed,
        boards => bail!("these are {} boards; give one", boards.len()),
    }
}

/// Reads every board in `text`, with its weight: 1, unless it `may_weigh` and has another. An error
/// starts with its line.
pub fn read_boards<G: Game>(game: &G, text: &str, may_weigh: bool) -> Result<Vec<(G::Board, f64)>> {
    let mut reader = Reader::new(game, may_weigh);
    let read = reader.read(text);
    read.map_err(|(line, error)| error.within(format_args!("line {line}")))?;
    Ok(reader.boards)
}

/// An error with the line that it is about.
type Located<T> = Result<T, (usize, Error)>;

struct Reader<'a, G: Game> {
    game: &'a G,
    may_weigh: bool,
    boards: Vec<(G::Board, f64)>,
    /// Rows that had a line each and are no board yet, and those lines.
    rows: Vec<Row<'a>>,
    lines: Vec<usize>,
}

impl<'a, G: Game> Reader<'a, G> {
    fn new(game: &'a G, may_weigh: bool) -> Self {
        Self {
            game,
            may_weigh,
            boards: Vec::new(),
            rows: Vec::new(),
            lines: Vec::new(),
        }
    }

    fn read(&mut self, text: &'a str) -> Located<()> {
        let Some(picture) = self.game.extras().picture else {
            for (number, line) in (1..).zip(text.lines()) {
                let is_printed = self.game.parse_board(line).is_ok();
                let comment = line.find('#').filter(|_| !is_printed);
                let line = &line[..comment.unwrap_or(line.len())];
                if !line.trim_matches(is_space).is_empty() {
                    self.take_whole(number, line)?;
                }
            }
            return Ok(());
        };
        let draws_hash = picture.kinds()[0].symbol == "#";
        for (number, written) in lines(text) {
            let line = content(written, picture.size(), draws_hash);
            self.take(picture, number, line.map_err(|error| (number, error))?)?;
        }
        self.finish(picture)
    }

    fn take(&mut self, picture: &dyn Picture<G>, number: usize, line: &'a str) -> Located<()> {
        let (size, mut rows) = (picture.size(), row::rows(line));
        let row = rows.next().unwrap_or_default();
        if rows.next().is_some() {
            self.finish(picture)?;
            return self.take_whole(number, line);
        }
        let is_row = row::whole(&row, size.width()).is_some();
        let is_heading = |row: &Row<'_>| row::is_heading(row, size.width());
        let is_blank = !is_row && line.trim_matches(is_space).is_empty();
        let is_full = self.rows.len() >= size.height();
        let is_between = is_full || self.rows.iter().flatten().all(|word| word.is_empty());
        let is_title = is_between && !is_row && !is_heading(&row) && has_word(line);
        if is_full && is_blank || is_between && is_heading(&row) || is_title {
            self.finish(picture)?;
        }
        if is_blank || is_title && pass_over(line, size).is_ok() {
            return Ok(());
        } else if size.height() == 1 && !is_heading(&row) {
            return self.take_whole(number, line);
        } else if is_title {
            return pass_over(line, size).map_err(|error| (number, error));
        } else if is_full && !is_row && number_in(line).is_some() {
            self.finish(picture)?;
            let weight = self.weight(line, line).map_err(|error| (number, error))?;
            if let Some(last) = self.boards.last_mut() {
                last.1 = weight;
            }
        } else {
            let is_over_it = |last: &mut Row<'_>| row::is_heading_over(last, &row, size.width());
            if self.rows.pop_if(is_over_it).is_some() {
                self.lines.pop();
            }
            self.rows.push(row);
            self.lines.push(number);
        }
        // `ABCD` names the columns only if it is not the first row of a board.
        let is_headed = self.rows.len() == size.height() && is_heading(&self.rows[0]);
        if is_headed && grid::board(picture, &self.rows).is_err() {
            self.rows.remove(0);
            self.lines.remove(0);
        }
        Ok(())
    }

    /// Makes boards of the rows so far.
    fn finish(&mut self, picture: &dyn Picture<G>) -> Located<()> {
        let rows = std::mem::take(&mut self.rows);
        let lines = std::mem::take(&mut self.lines);
        let boards = grid::divide(&rows, picture.size()).map_err(|error| (lines[0], error))?;
        for (first, rows) in boards {
            let board = grid::board(picture, &rows).map_err(|error| (lines[first], error))?;
            self.boards.push((board, 1.0));
        }
        Ok(())
    }

    /// Takes a line that has whole boards, and perhaps their weight.
    fn take_whole(&mut self, number: usize, line: &str) -> Located<()> {
        let cuts = line.rmatch_indices(is_gap).take(8);
        let mut cuts = cuts.map(|(at, _)| line.split_at(at));
        let weighed = |error| {
            let found = cuts.find_map(|(text, weight)| Some((self.whole(text).ok()?, weight)));
            let (boards, weight) = found.ok_or(error)?;
            Ok((boards, self.weight(weight, line)?))
        };
        let read = self.whole(line).map(|boards| (boards, 1.0));
        let (boards, weight) = read.or_else(weighed).map_err(|error| (number, error))?;
        self.boards
            .extend(boards.into_iter().map(|board| (board, weight)));
        Ok(())
    }

    fn whole(&self, text: &str) -> Result<Vec<G::Board>> {
        let strict = self.game.parse_board(text.trim_matches(is_gap));
        let (Err(_), Some(picture)) = (&strict, self.game.extras().picture) else {
            return strict.map(|board| vec![board]);
        };
        let after_lists = text.rsplit_once(']').map_or("", |(_, rest)| rest);
        if after_lists.contains(char::is_alphanumeric) {
            let shown = excerpt(after_lists);
            bail!("`{shown}` follows the board; give it a line of its own");
        }
        // A list goes a piece at a time, since rows take many times the memory of their text.
        let (mut rows, mut boards) = (row::rows(text).peekable(), Vec::new());
        let piece = text
            .find('[')
            .map_or(usize::MAX, |_| 1000 * picture.size().height());
        while rows.peek().is_some() {
            let rows = Vec::from_iter(rows.by_ref().take(piece));
            for (_, rows) in grid::divide(&rows, picture.size())? {
                boards.push(grid::board(picture, &rows)?);
            }
        }
        Ok(boards)
    }

    /// The weight in `text`, which ends `line`.
    fn weight(&self, text: &str, line: &str) -> Result<f64> {
        const HEAVIEST: f64 = 1e18;
        let shown = excerpt(text.trim_matches(is_gap));
        match number_in(text) {
            _ if !self.may_weigh => bail!(
                "`{shown}` follows the board; start a note with `#`, or give weights to the hider `listed`"
            ),
            Some(_) if has_doubtful_sign(text, line) => bail!(
                "`{shown}` may be a fraction, thousands or two columns; write it as in 1200 or 1.2"
            ),
            Some(weight) if (0.0..=HEAVIEST).contains(&weight) => Ok(weight),
            _ => bail!("`{shown}` is no weight; write a number from 0 to {HEAVIEST:e}"),
        }
    }
}

/// The lines of `text`, numbered from 1. A list in brackets is one, however many it spans.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut depth, mut is_comment, mut before) = (0usize, false, '\n');
    let is_end = move |letter| {
        match letter {
            '#' if before != '"' && depth == 0 => is_comment = true,
            '[' if !is_comment => depth += 1,
            ']' if !is_comment => depth = depth.saturating_sub(1),
            '\n' => is_comment = false,
            _ => {}
        }
        before = letter;
        letter == '\n' && depth == 0
    };
    text.split(is_end).scan(1, |next, line: &str| {
        let number = std::mem::replace(next, *next + line.matches('\n').count() + 1);
        Some((number, line))
    })
}

/// What `written` has for boards: no comment, and no fence around code.
fn content(written: &str, size: Size, draws_hash: bool) -> Result<&str> {
    let language = written.trim_end().strip_prefix("```");
    if language.is_some_and(|name| name.chars().all(char::is_alphabetic)) {
        return Ok("");
    }
    let line = without_comment(written, size, draws_hash)?;
    if written.contains('\n') && line.matches('[').count() > line.matches(']').count() {
        bail!("a `[` is not closed; close it, or take it out");
    }
    if line.contains(']') {
        let outside = |part| str::split_once(part, ']').map_or(part, |(_, rest)| rest);
        (line.split('[').map(outside)).try_for_each(|name| pass_over(name, size))?;
    }
    Ok(line)
}

/// A comma within the number is a decimal one, as a spreadsheet of many a language writes it.
fn number_in(text: &str) -> Option<f64> {
    text.trim_matches(is_gap).replace(',', ".").parse().ok()
}

/// Whether the comma or point in `number` may be no decimal one, given how its `line` is written.
fn has_doubtful_sign(number: &str, line: &str) -> bool {
    let is_sign = |letter| letter == ',' || letter == '.' && line.contains(';');
    let Some((whole, rest)) = number.trim_matches(is_gap).split_once(is_sign) else {
        return false;
    };
    let may_be_thousands = rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
    may_be_thousands || number.starts_with(',') && !line.contains(';')
}

/// Files joined with `cat` have a BOM in the middle.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

fn is_gap(letter: char) -> bool {
    is_space(letter) || ",;\"".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;
    use crate::battleship::Battleship;
    use crate::lap::Lap;

    #[test]
    fn mangled_text_gives_an_error_or_legal_boards() {
        fn mangle<G: Game>(spec: &str, text: &str) {
            let (game, mut stream) = (G::from_spec(spec).unwrap(), Stream::new(7));
            assert!(read_boards(&game, text, true).is_ok());
            let noise: Vec<char> = " ,;\t\n\n/[]#\"0123.XIé".chars().collect();
            for _ in 0..5000 {
                let mut letters: Vec<char> = text.chars().collect();
                for _ in 0..=stream.below(6) {
                    let at = stream.below(letters.len());
                    let end = letters.len().min(at + stream.below(3));
                    letters.splice(at..end, stream.pick(&noise).copied());
                }
                match read_boards(&game, &String::from_iter(letters), true) {
                    Ok(boards) => assert!(boards.iter().all(|it| game.check_board(&it.0).is_ok())),
                    Err(error) => assert!(error.to_string().starts_with("line ")),
                }
            }
        }
        mangle::<Battleship>(
            "classic:size=3x2,fleet=2+1",
            ",A,B,C\n1,X,X,\n2,,,X\n\n##.\n..#\n2",
        );
        mangle::<Battleship>("classic:size=2x1,fleet=1", "a. 2\n,X\n[[1,0]]");
        mangle::<Lap>("lap:size=2x2,regions=2", "I I\nII II\n[[1,2],\n[1,2]] 3");
    }
}
