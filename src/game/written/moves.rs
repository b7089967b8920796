//! Moves as people write them: in their own words, or as the rows of a table.

use super::boards::read_board;
use crate::error::{Error, Result, bail, excerpt};
use crate::game::grid::lookalike_columns;
use crate::game::{Game, Turn};

/// No shot with its answer is longer. The limit keeps the search for the gap between them short.
const TURN_BYTES: usize = 200;
/// The most columns in a table of moves, and the most that a shot or an answer is spread over.
const COLUMNS: usize = 40;
const SPREAD: usize = 6;

/// The moves of a hunt.
pub(crate) struct Transcript<G: Game> {
    pub turns: Vec<Turn<G>>,
    pub claim: Option<G::Board>,
}

/// Reads a line of one move, or of several as hunts.csv has them.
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
            Some(board) => moves.claim = Some(read_board(game, board)?),
            None => moves.turns.push(read_turn(game, part)?),
        }
    }
    Ok(moves)
}

/// Whether `line` is words that stand above a table of moves, in any language, and no faulty move.
pub(crate) fn is_header<G: Game>(game: &G, line: &str) -> bool {
    let words = || line.split(is_gap).filter(|word| !word.is_empty());
    let is_answer = |word: &str| game.parse_answer(word).is_ok();
    let is_name = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let ends = halves(trim(line)).map(|(_, end)| end);
    let is_words = match line.contains(|letter: char| letter.is_ascii_digit()) {
        true => words().next().is_some_and(is_name) && !words().chain(ends).any(is_answer),
        false => words().any(|word| is_name(word) && !is_answer(word)) && !is_answer(line),
    };
    let has_move = claimed(line).is_some() || words().any(|word| game.parse_shot(word).is_ok());
    is_words && !has_move && read(game, line).is_err()
}

/// Says how `line` was taken to be `turns`, wherever its writer may have meant something else.
pub(crate) fn echoes<G: Game>(game: &G, line: &str, turns: &[Turn<G>]) -> Vec<String> {
    let gloss = |turn: &Turn<G>| {
        let gloss = game.extras().picture?.gloss(turn.answer)?;
        Some(format!("{turn} means {gloss}."))
    };
    let glosses = turns.iter().filter_map(gloss);
    lookalike_columns(line).chain(glosses).collect()
}

/// The board text of a move that starts with `claim`.
pub(crate) fn claimed(text: &str) -> Option<&str> {
    let (word, board) = text.trim().split_at_checked("claim".len())?;
    let board = board.trim_start_matches(':').trim();
    word.eq_ignore_ascii_case("claim").then_some(board)
}

/// Reads a shot and its answer. Both may hold spaces and commas, so each gap is tried.
fn read_turn<G: Game>(game: &G, line: &str) -> Result<Turn<G>> {
    let text = without_number(game, trim(line));
    let mut found = Vec::from_iter(halves(text).filter_map(|half| turn_of(game, half)));
    if found.is_empty() {
        let swapped = halves(trim(line)).map(|(answer, shot)| (shot, answer));
        found.extend(swapped.filter_map(|half| turn_of(game, half)));
        found.extend(among_columns(game, line));
    }
    let Some(&turn) = found.first() else {
        return Err(fault(game, text));
    };
    match found.iter().find(|&&other| other != turn) {
        Some(other) => bail!(
            "`{}` could be `{turn}` or `{other}`; write one of those",
            excerpt(text)
        ),
        None => Ok(turn),
    }
}

pub(crate) fn turn_of<G: Game>(game: &G, (shot, answer): (&str, &str)) -> Option<Turn<G>> {
    let (shot, answer) = (game.parse_shot(shot).ok()?, game.parse_answer(answer).ok()?);
    Some(Turn { shot, answer })
}

/// Each turn that the columns of a table's row can be read as, in any order and among others.
fn among_columns<G: Game>(game: &G, line: &str) -> Vec<Turn<G>> {
    let mut turns = Vec::new();
    for separator in "\t;,|".chars().filter(|&sign| line.contains(sign)) {
        let mut is_quoted = false;
        let columns = line.split(|letter| {
            is_quoted ^= letter == '"';
            letter == separator && !is_quoted
        });
        let columns = Vec::from_iter(columns.map(trim).take(COLUMNS + 1));
        // A whole move in a column is no note to pass over.
        let is_move = |column: &&str| halves(column).any(|half| turn_of(game, half).is_some());
        if columns.len() > COLUMNS || columns.iter().any(is_move) {
            break;
        }
        let spans = (1..=SPREAD).flat_map(|length| columns.windows(length).enumerate());
        let spans = Vec::from_iter(spans.map(|(at, span)| (at..at + span.len(), span.join(" "))));
        for (here, shot) in spans.iter().filter(|span| game.parse_shot(&span.1).is_ok()) {
            let apart = spans
                .iter()
                .filter(|(at, _)| at.end <= here.start || here.end <= at.start);
            turns.extend(apart.filter_map(|(_, answer)| turn_of(game, (shot, answer))));
        }
        if !turns.is_empty() {
            break;
        }
    }
    turns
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
    let text = if text.len() > TURN_BYTES { "" } else { text };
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
            Ok(Transcript { turns, claim }) => {
                let claim = claim.map(|board| format!("claim {board}"));
                Vec::from_iter(turns.iter().map(Turn::to_string).chain(claim)).join("; ")
            }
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
            "FG-5,6 2xII III IV",
            "ЕЖ-5,6 iv, 2 × ii, iii",
            "0,2,1,1 F5",
            "7,\"0,2,1,1\",Anna,\"FG-5,6\"",
            "\"FG-5,6\",\"0,2,1,1\"",
        ] {
            assert_eq!(reread(&game, line), "FG-5,6 0,2,1,1", "{line}");
        }
    }

    #[test]
    fn a_title_may_have_digits_but_no_answer() {
        let game = Lap::from_spec("lap").unwrap();
        assert!(is_header(&game, "Gra 3;Okno") && !is_header(&game, "here,0,2,1,1"));
    }

    #[test]
    fn a_fault_is_laid_on_the_half_that_has_it() {
        let game = Battleship::from_spec("torpedo").unwrap();
        for (line, fault) in [
            ("B 2", "B-2 lacks its answer"),
            ("B 2 mist", "`mist` is no answer"),
            ("G7 miss", "G-7 is off the board"),
            ("a1 miss; 22 hit", "`22` is no cell"),
            ("B2,hit,C3,miss", "could be `B-2 hit` or `B-2 miss`"),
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
