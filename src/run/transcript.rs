//! A hunt's moves as a run stores them: `B-2 miss; C-3 hit; claim 1122/1122/3344/3344`.

use std::fmt::Write;

use fogbench_games::written::moves::turn_of;
use fogbench_games::{Game, Move, Turn};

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

#[cfg(test)]
mod tests {
    use super::*;
    use fogbench_games::lap::Lap;
    use fogbench_games::written::moves::{self, Transcript};

    #[test]
    fn what_is_written_reads_back() {
        let game = Lap::from_spec("lap:size=4x4").unwrap();
        let claim = "claim 1122/1122/3344/3344";
        for line in [
            "",
            claim,
            &format!("AB-1,2 4,0,0,0; BC-1,2 2,2,0,0; {claim}"),
        ] {
            let Transcript { turns, claim } = moves::read(&game, line).unwrap();
            assert_eq!(write(&turns, claim.as_ref()), line);
            let shots = turns.iter().map(|turn| Move::Shot(turn.shot));
            let made = Vec::from_iter(shots.chain(claim.map(Move::claim)));
            assert_eq!(choices(&game, line), Some(made));
        }
    }
}
