//! A hunt's moves as text: `B-2 miss; C-3 hit; claim 1122/1122/3344/3344`.

use std::fmt::Write;

use crate::error::{Error, Result, bail, excerpt};
use crate::game::{Game, Turn};

/// No shot with its answer is longer. The limit keeps the search for the gap between them short.
const TURN_BYTES: usize = 200;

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

/// The moves of a hunt.
pub(crate) struct Transcript<G: Game> {
    pub turns: Vec<Turn<G>>,
    pub claim: Option<G::Board>,
}

/// Reads what [`write`] wrote, or a line as a person wrote it.
pub(crate) fn read<G: Game>(game: &G, line: &str) -> Result<Transcript<G>> {
    let mut moves = Transcript {
        turns: Vec::new(),
        claim: None,
    };
    // A single turn may have semicolons of its own, as a spreadsheet saves it.
    if let Ok(turn) = read_turn(game, line) {
        moves.turns.push(turn);
        return Ok(moves);
    }
    let starts_with_turn = |(first, _)| read_turn(game, first).is_ok();
    let parts = match line.split_once(';').is_some_and(starts_with_turn) {
        true => line.split(';').collect(),
        false => vec![line],
    };
    for part in parts.into_iter().filter(|part| !part.trim().is_empty()) {
        if moves.claim.is_some() {
            bail!("a claim ends the hunt, so no move can follow it");
        }
        match claimed(part) {
            Some(board) => moves.claim = Some(game.parse_board(board)?),
            None => moves.turns.push(read_turn(game, part)?),
        }
    }
    Ok(moves)
}

/// Whether `line` names the columns of a table of moves.
pub(crate) fn is_header(line: &str) -> bool {
    const NAMES: [&str; 7] = ["turn", "move", "shot", "cell", "window", "answer", "result"];
    let mut words = line.split(is_gap).filter(|word| !word.is_empty());
    words.all(|word| NAMES.iter().any(|name| name.eq_ignore_ascii_case(word)))
}

/// The board text of a move that starts with `claim`.
pub(crate) fn claimed(text: &str) -> Option<&str> {
    let (word, board) = text.trim().split_at_checked("claim".len())?;
    let board = board.trim_start_matches(':').trim();
    word.eq_ignore_ascii_case("claim").then_some(board)
}

/// Reads a shot and then its answer. Both may hold spaces and commas, so each gap is tried.
fn read_turn<G: Game>(game: &G, text: &str) -> Result<Turn<G>> {
    let text = without_number(game, trim(text));
    if text.len() > TURN_BYTES {
        return Err(no_turn(game, text));
    }
    let mut found: Option<Turn<G>> = None;
    for (shot, answer) in halves(text) {
        if let (Ok(shot), Ok(answer)) = (game.parse_shot(shot), game.parse_answer(answer)) {
            let turn = Turn { shot, answer };
            if let Some(other) = found.replace(turn).filter(|&other| other != turn) {
                let text = excerpt(text);
                bail!("`{text}` could be `{other}` or `{turn}`; write one of those");
            }
        }
    }
    found.ok_or_else(|| fault(game, text))
}

/// Why `text` is no turn: the fault of whichever half is not in order.
fn fault<G: Game>(game: &G, text: &str) -> Error {
    if let Ok(shot) = game.parse_shot(text) {
        return Error::new(format!(
            "{shot} lacks its answer; write that after the shot"
        ));
    }
    let after_shot = halves(text).filter(|(shot, _)| game.parse_shot(shot).is_ok());
    let bad_answer = after_shot
        .last()
        .and_then(|(_, answer)| game.parse_answer(answer).err());
    let before_answer = || halves(text).find(|(_, answer)| game.parse_answer(answer).is_ok());
    let bad_shot = || before_answer().and_then(|(shot, _)| game.parse_shot(shot).err());
    bad_answer
        .or_else(bad_shot)
        .unwrap_or_else(|| no_turn(game, text))
}

fn no_turn<G: Game>(game: &G, text: &str) -> Error {
    let first = game.shots().first();
    let example = first.map(|shot| format!(", such as {shot},"));
    Error::new(format!(
        "`{}` is no move; write a shot{} and then its answer",
        excerpt(text),
        example.unwrap_or_default()
    ))
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|\"-–—>→".contains(letter)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || ",;|\"".contains(letter))
}

/// Each way to cut `text` in two: at a gap, or where letters follow digits, as in `b2miss`.
fn halves(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let cuts = pairs.filter(|&(before, (_, after))| {
        !is_gap(before) && is_gap(after) || before.is_ascii_digit() && after.is_alphabetic()
    });
    cuts.map(|(_, (at, _))| (&text[..at], text[at..].trim_start_matches(is_gap)))
}

/// `text` without a bullet, or a move number such as `12.` or `12)`.
fn without_number<'a, G: Game>(game: &G, text: &'a str) -> &'a str {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = &text[..text.len() - rest.len()];
    let rest = match number {
        "" => rest.strip_prefix("- ").or(rest.strip_prefix(['*', '•'])),
        // In a game whose shots are numbers, that is the shot.
        _ if game.parse_shot(number).is_ok() => None,
        _ => rest.strip_prefix(|letter| ".):,;\t".contains(letter)),
    };
    rest.map_or(text, trim)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleship::Battleship;
    use crate::game::Stream;
    use crate::lap::Lap;

    fn reread<G: Game>(game: &G, line: &str) -> String {
        match read(game, line) {
            Ok(moves) => write(&moves.turns, moves.claim.as_ref()),
            Err(error) => format!("error: {error}"),
        }
    }

    #[test]
    fn a_battleship_turn_is_read_as_people_write_it() {
        let game = Battleship::from_spec("torpedo").unwrap();
        for (lines, turn) in [
            (
                &[
                    "B-2 miss",
                    "b2 MISS",
                    "B 2 nem talált",
                    "b2: nem talalt",
                    "b2miss",
                ][..],
                "B-2 miss",
            ),
            (
                &[
                    "B 2 hit",
                    "3. b2 -> talált",
                    "b2,talalt",
                    "\"B-2\";\"hit\";",
                    "- b2 = hit",
                ],
                "B-2 hit",
            ),
            (
                &[
                    "b2\tsunk",
                    "B-2 - elsüllyedt",
                    "12) b2 elsullyedt!",
                    "b 2 sunk 2",
                ],
                "B-2 sunk",
            ),
        ] {
            lines
                .iter()
                .for_each(|line| assert_eq!(reread(&game, line), turn, "{line}"));
        }
    }

    #[test]
    fn a_lap_turn_is_read_as_people_write_it() {
        let game = Lap::from_spec("lap").unwrap();
        for line in [
            "FG-5,6 0,2,1,1",
            "fg56 II II III IV",
            "F5 0 2 1 1",
            "F 5 iv iii ii ii",
            "FG 5 6 0211",
            "FG-5,6,0,2,1,1",
            "F5;0;2;1;1",
            "\"FG-5,6\",\"0,2,1,1\"",
        ] {
            assert_eq!(reread(&game, line), "FG-5,6 0,2,1,1", "{line}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        let game = Lap::from_spec("lap:size=4x4").unwrap();
        let claim = "claim 1122/1122/3344/3344";
        for line in [
            "",
            claim,
            &format!("AB-1,2 4,0,0,0; BC-1,2 2,2,0,0; {claim}"),
        ] {
            assert_eq!(reread(&game, line), line);
        }
    }

    #[test]
    fn a_fault_is_laid_on_the_half_that_has_it() {
        let game = Battleship::from_spec("torpedo").unwrap();
        for (line, fault) in [
            ("B 2", "B-2 lacks its answer"),
            ("B 2 mist", "`mist` is no answer"),
            ("G7 miss", "G-7 is off the board"),
            ("a1 miss; 22 hit", "`22` is no cell"),
            ("what now", "`what now` is no move"),
        ] {
            assert!(
                reread(&game, line).contains(fault),
                "{}",
                reread(&game, line)
            );
        }
    }

    #[test]
    fn mangled_lines_give_an_error_or_moves_that_read_back() {
        fn mangle<G: Game>(spec: &str, line: &str) {
            let (game, mut stream) = (G::from_spec(spec).unwrap(), Stream::new(7));
            let noise: Vec<char> = " ,;:-.\"0159abIVé→\u{301}\0/".chars().collect();
            for _ in 0..2000 {
                let mut letters: Vec<char> = line.chars().collect();
                for _ in 0..=stream.below(12) {
                    let at = stream.below(letters.len());
                    let new = stream
                        .pick(&noise)
                        .copied()
                        .filter(|_| stream.below(2) == 0);
                    letters.splice(at..at + stream.below(2), new);
                }
                let once = reread(&game, &String::from_iter(letters));
                assert!(
                    once.starts_with("error") || reread(&game, &once) == once,
                    "{once}"
                );
            }
        }
        mangle::<Battleship>("classic", "1. J-10 sunk 3; b2 nem talált");
        mangle::<Lap>("lap:size=4x4", "AB-1,2 I I I I; claim 1122/1122/3344/3344");
    }
}
