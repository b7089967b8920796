//! A starter bot. In Battleship it shoots beside its hits, or else at random. In LAP it shoots
//! every window, then claims a board that fits the answers.
//!
//! Try it in this folder, and add `--game lap` for LAP:
//!
//!     fogbench check --bot dir:.
//!     fogbench tourney --bot mine=dir:. --bot density
//!
//! To make it stronger, skip the cells where no ship can be, or claim once only one board fits.

#[macro_use]
mod fogbot;

use fogbot::{Hunt, Move};

fn main() {
    fogbot::run("starter", |hunt| match hunt.game.as_str() {
        "lap" => play_lap(hunt),
        _ => play_battleship(hunt),
    });
}

fn play_battleship(hunt: &mut Hunt) -> Move {
    let cells = hunt.open_shots();
    let mut targets = Vec::new(); // The cells beside the hits since a ship last sank.
    for turn in &hunt.turns {
        let (x, y) = turn.shot;
        let is_beside = |&(i, j): &_| x.abs_diff(i) + y.abs_diff(j) == 1;
        match turn.answer.as_str() {
            "hit" => targets.extend(cells.iter().copied().filter(is_beside)),
            "sunk" => targets.clear(),
            _ => {}
        }
    }
    Move::Shot(hunt.pick(if targets.is_empty() { &cells } else { &targets }))
}

fn play_lap(hunt: &Hunt) -> Move {
    if let Some(&window) = hunt.open_shots().first() {
        return Move::Shot(window);
    }
    // A board is text, as in "1122/1122/33??/????", where "?" is a cell not yet filled in.
    let blank = vec!["?".repeat(hunt.width); hunt.height].join("/");
    Move::Claim(complete(hunt, blank).expect("no board fits the answers"))
}

/// Tries each region for the first "?", and so on. Returns `None` at a dead end.
fn complete(hunt: &Hunt, board: String) -> Option<String> {
    if !board.contains('?') {
        let is_legal = (1..=hunt.regions).all(|region| is_whole(hunt, &board, region));
        return is_legal.then_some(board);
    }
    for region in 1..=hunt.regions {
        let guess = board.replacen('?', &region.to_string(), 1);
        if !fits(hunt, &guess, region) {
            continue;
        }
        if let Some(found) = complete(hunt, guess) {
            return Some(found);
        }
    }
    None
}

/// Whether no window holds more of the region than its answer said.
fn fits(hunt: &Hunt, board: &str, region: usize) -> bool {
    let row = hunt.width + 1; // The "/" takes a place too.
    let digit = region.to_string();
    hunt.turns.iter().all(|turn| {
        let (x, y) = turn.shot;
        let at = y * row + x;
        let window = [&board[at..at + 2], &board[at + row..at + row + 2]].concat();
        window.matches(&digit).count() <= turn.counts[region - 1]
    })
}

/// Whether the region has its share of the cells in one connected piece.
fn is_whole(hunt: &Hunt, board: &str, region: usize) -> bool {
    let digit = region.to_string();
    let mut rest: Vec<usize> = board.match_indices(&digit).map(|(at, _)| at).collect();
    let mut piece = Vec::from_iter(rest.pop());
    let touches = |a: usize, b: usize| a.abs_diff(b) == 1 || a.abs_diff(b) == hunt.width + 1;
    while let Some(next) = (0..rest.len()).find(|&i| piece.iter().any(|&at| touches(at, rest[i]))) {
        piece.push(rest.remove(next));
    }
    piece.len() == hunt.width * hunt.height / hunt.regions
}
