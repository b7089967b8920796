//! A hunt's moves as one line of text: `B-2 miss; C-3 hit; claim 1122/1122/3344/3344`.

use std::fmt::Write;

use crate::game::{Game, Turn};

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
