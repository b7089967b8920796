//! Reading the text files that users write, however their editor saved them.

use std::fs::File;
use std::path::Path;

use fogbench_games::{Error, Game, Result, bail, written};

use super::disk;
use crate::limits;

/// The text of a UTF-8 file, or a UTF-16 one with a BOM, without the BOM and with `\n` line ends.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = File::open(path).and_then(|file| disk::read_bounded(file, limits::TEXT_BYTES));
    let bytes = bytes.map_err(disk::failed("read", path))?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_fault = |letter| letter == '\0' || is_damaged && letter == char::REPLACEMENT_CHARACTER;
    if let Some(line) = text.find(is_fault).map(|at| line_at(&text, at)) {
        let cause = format!("line {line} is not UTF-8 text; save the file as UTF-8");
        return Err(Error::file("read", path, cause));
    }
    Ok(text)
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    let before = text.as_ref().iter().take(offset);
    1 + before.filter(|&&byte| byte == b'\n').count()
}

/// Reads a file of legal boards.
pub(crate) fn read_boards<G: Game>(game: &G, path: &Path) -> Result<Vec<G::Board>> {
    let boards = read_weighted_boards(game, path, false)?.into_iter();
    Ok(boards.map(|(board, _)| board).collect())
}

/// The same with their weights. One may follow a board only if it `may_weigh`.
pub(crate) fn read_weighted_boards<G: Game>(
    game: &G,
    path: &Path,
    may_weigh: bool,
) -> Result<Vec<(G::Board, f64)>> {
    let boards = written::read_boards(game, &read(path)?, may_weigh)
        .map_err(|error| Error::new(format!("{}, {error}", path.display())))?;
    if boards.is_empty() {
        bail!(
            "{} holds no board; write one a line, as `fogbench boards` prints them",
            path.display()
        );
    }
    Ok(boards)
}
