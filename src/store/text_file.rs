//! Reading the text files that users write, however their editor saved them.

use std::fs::File;
use std::path::Path;

use super::disk;
use crate::error::{Error, Result, bail};
use crate::game::Game;
use crate::game::written;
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

/// Reads a file of legal boards.
pub(crate) fn read_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<G::Board>> {
    let boards = read_written(game, path, false)?.into_iter();
    Ok(boards.map(|(board, _)| board).collect())
}

/// The same, where a weight may follow each board.
pub(crate) fn read_weighted_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<(G::Board, f64)>> {
    read_written(game, path, true)
}

fn read_written<G: Game>(game: &G, path: &Path, may_weigh: bool) -> Result<Vec<(G::Board, f64)>> {
    let text = read(path)?;
    let is_drawn = |line: &str| line.starts_with('#') && written::read_board(game, line).is_ok();
    let boards = match printed_boards(game, &text) {
        Ok(boards) if !boards.is_empty() && !text.lines().any(is_drawn) => {
            boards.into_iter().map(|it| (it, 1.0)).collect()
        }
        _ => written::read_boards(game, &text, may_weigh)
            .map_err(|error| Error::new(format!("{}, {error}", path.display())))?,
    };
    if boards.is_empty() {
        bail!(
            "{} holds no board; write one a line, as `fogbench boards` prints them",
            path.display()
        );
    }
    Ok(boards)
}

/// Boards as they print, one a line, or a single one over several lines. In a text that can be read
/// so, a `#` starts a comment unless its line is a whole board.
fn printed_boards<G: Game>(game: &G, text: &str) -> Result<Vec<G::Board>> {
    const MOST_ROWS: usize = 1000;
    let lines = || meaningful_lines(text).map(|(_, line)| line);
    let each: Result<Vec<_>> = lines().map(|line| game.parse_board(line)).collect();
    each.or_else(|error| {
        // A long list with one fault is not worth joining.
        lines().nth(MOST_ROWS).map_or(Ok(()), |_| Err(error))?;
        let rows = Vec::from_iter(lines().map(|row| row.trim_end_matches('/')));
        game.parse_board(&rows.join("/")).map(|board| vec![board])
    })
}
