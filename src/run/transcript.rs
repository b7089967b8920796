//! A hunt's moves as a run stores them: `B-2 miss; C-3 hit; claim 1122/1122/3344/3344`.

use std::fmt::Write;

use crate::game::written::moves::turn_of;
use crate::game::{Game, Move, Turn};

/// Writes the turns of a hunt, and the claim that ended it, if any.
pub(crate) fn write<G: Game>(turns: &[Turn<G>], claim: Option<&G::Board>) -> String {
    let mut text = String::new();
    // Writing to a String cannot fail.
    for turn in turns {
        let _ = write!(text, "{turn}; ");
    }
    if let Some(board) = claim {
        let _ = write!(text, "claim {board}; ");
    }
    text.truncate(text.len().saturating_sub("; ".len()));
    text
}

/// The moves in exactly what [`write`] wrote. It is far quicker than the reader of people's moves.
pub(super) fn choices<G: Game>(game: &G, text: &str) -> Option<Vec<Move<G>>> {
    let choice = |part: &str| match part.strip_prefix("claim ") {
        Some(board) => game.parse_board(board).ok().map(Move::claim),
        None => {
            let mut halves = part
                .match_indices(' ')
                .map(|(at, _)| (&part[..at], &part[at + 1..]));
            halves
                .find_map(|half| turn_of(game, half))
                .map(|turn| Move::Shot(turn.shot))
        }
    };
    text.split_terminator("; ").map(choice).collect()
}
