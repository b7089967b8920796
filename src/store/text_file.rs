//! Reading the text files that users write, however their editor saved them.

use std::fs::File;
use std::path::Path;

use super::disk;
use crate::error::{Error, Result, bail, excerpt};
use crate::game::Game;
use crate::limits;

/// The text of a UTF-8 file, or a UTF-16 one with a BOM, without the BOM and with `\n` line ends.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = File::open(path).and_then(|file| disk::read_bounded(file, limits::TEXT_BYTES));
    let bytes = bytes.map_err(disk::failed("read", path))?;
    let text = decode(bytes).map_err(|cause| Error::file("read", path, cause))?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ if bytes.contains(&0) => return Err("it is not UTF-8 text; save it as UTF-8".into()),
        _ => {
            return String::from_utf8(bytes).map_err(|error| {
                let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
                format!("line {line} is not UTF-8 text; save the file as UTF-8")
            });
        }
    };
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty());
    text.ok_or_else(|| "it is damaged UTF-16 text; save it as UTF-8".into())
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    let before = text.as_ref().iter().take(offset);
    1 + before.filter(|&&byte| byte == b'\n').count()
}

/// The lines of `text` that say something, trimmed and without `#` comments, numbered from 1.
pub(crate) fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Files joined with `cat` have a BOM in the middle.
    let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let lines = text.lines().map(move |line| {
        let content = line.split('#').next().unwrap_or_default();
        content.trim_matches(is_blank)
    });
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Reads a file of legal boards, one a line.
pub(crate) fn read_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<G::Board>> {
    read_each(path, |line| game.parse_board(line))
}

/// The same, where a weight may follow each board. Those of weight 0 are left out.
pub(crate) fn read_weighted_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<(G::Board, f64)>> {
    let mut boards = read_each(path, |line| weighted_board(game, line))?;
    boards.retain(|(_, weight)| *weight > 0.0);
    if boards.is_empty() {
        bail!("every weight in {} is 0; raise one", path.display());
    }
    Ok(boards)
}

fn weighted_board<G: Game>(game: &G, line: &str) -> Result<(G::Board, f64)> {
    const HEAVIEST: f64 = 1e18;
    let is_gap = |letter: char| letter.is_whitespace() || ",;\"".contains(letter);
    let read = |text: &str| game.parse_board(text.trim_matches(is_gap));
    let unweighted = match read(line) {
        Ok(board) => return Ok((board, 1.0)),
        Err(error) => error,
    };
    let mut cuts = line
        .rmatch_indices(is_gap)
        .take(8)
        .map(|(at, _)| line.split_at(at));
    let found = cuts.find_map(|(board, weight)| Some((read(board).ok()?, weight)));
    let (board, weight) = found.ok_or(unweighted)?;
    let weight = weight.trim_matches(is_gap);
    // A comma within the number is a decimal one, as a spreadsheet of many a language writes it.
    match weight.replace(',', ".").parse() {
        Ok(weight) if (0.0..=HEAVIEST).contains(&weight) => Ok((board, weight)),
        _ => bail!(
            "`{}` is no weight; write a number from 0 to {HEAVIEST:e}",
            excerpt(weight)
        ),
    }
}

fn read_each<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let text = read(path)?;
    let boards = meaningful_lines(&text).map(|(number, line)| {
        parse(line).map_err(|error| error.within(format_args!("{}, line {number}", path.display())))
    });
    let boards = boards.collect::<Result<Vec<_>>>()?;
    if boards.is_empty() {
        bail!(
            "{} holds no board; write one a line, as `fogbench boards` prints them",
            path.display()
        );
    }
    Ok(boards)
}
