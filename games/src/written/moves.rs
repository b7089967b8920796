//! Moves as people write them: in their own words, or as the rows of a table.

use super::boards::read_board;
use super::table::{self, Notes, trim};
use crate::rules::grid::lookalike_columns;
use crate::{Error, Game, Result, Turn, bail, excerpt};

/// No shot with its answer is longer. The limit keeps the search for the gap between them short.
const TURN_BYTES: usize = 200;
/// The most columns in a table of moves, and the most that a shot or an answer is spread over.
const COLUMNS: usize = 40;
const SPREAD: usize = 6;

/// The most words that a shot or an answer has, as in `1 x I 1 x II 1 x III 1 x IV`.
const WORDS: usize = 12;

/// Reads a line of one move, or of several as hunts.csv has them. Each turn comes with what stands
/// beside it. A claim may end the line, but tells nothing of the board.
pub fn read<G: Game>(game: &G, line: &str) -> Result<Vec<(Turn<G>, Notes)>> {
    let (mut turns, mut claim) = (Vec::new(), None);
    let starts_with_turn = |(first, _)| read_turn(game, first).is_ok();
    // A single turn may have semicolons of its own, as a spreadsheet saves it.
    let is_list = line.split_once(';').is_some_and(starts_with_turn);
    let parts = match is_list && read_turn(game, line).is_err() {
        true => line.split(';').collect(),
        false => vec![line],
    };
    for part in parts.into_iter().filter(|part| !part.trim().is_empty()) {
        if claim.is_some() {
            bail!("a claim ends the hunt, so no move can follow it");
        }
        match claimed(part) {
            Some(board) => claim = Some(read_board(game, board)?),
            None => turns.push(read_turn(game, part)?),
        }
    }
    Ok(turns)
}

/// Whether a shot or an answer is anywhere in `text`, which then must not be passed over.
fn holds_move<G: Game>(game: &G, text: &str) -> bool {
    if text.len() > TURN_BYTES * COLUMNS {
        return true;
    }
    // Words part where letters follow digits, as in `b2miss`.
    let words = text.split(is_gap).flat_map(|word| {
        let glued = halves(word).flat_map(|(start, end)| [start, end]);
        glued.chain([word.trim_matches(|it: char| !it.is_alphanumeric())])
    });
    let apart = text.split(is_gap).filter(|word| !word.is_empty());
    let apart = Vec::from_iter(apart);
    let spans = (1..=WORDS).flat_map(|length| apart.windows(length).map(|span| span.join(" ")));
    let is_half = |text: String| game.parse_shot(&text).is_ok() || game.parse_answer(&text).is_ok();
    words.map(str::to_owned).chain(spans).any(is_half)
}

/// `line` without its comment. With no space after it, a `#` may be part of a move, as in `#12`.
pub fn without_comment<'a, G: Game>(game: &G, line: &'a str) -> &'a str {
    // Files joined with `cat` have a BOM in the middle.
    let line = line.trim_start_matches('\u{feff}');
    let starts_comment = |&(at, _): &(usize, &str)| {
        let rest = line[at..].trim_start_matches('#');
        let is_number = at == 0 && rest.starts_with(|it: char| it.is_ascii_digit());
        rest.starts_with(char::is_whitespace) || !is_number && !holds_move(game, rest)
    };
    let comment = line.match_indices('#').take(COLUMNS).find(starts_comment);
    comment.map_or(line, |(at, _)| &line[..at])
}

/// Whether `line` is words that stand above a table of moves, in any language, and no faulty move.
pub fn is_header<G: Game>(game: &G, line: &str) -> bool {
    let is_name = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
    let mut words = line.split(is_gap).filter(|word| !word.is_empty());
    // `Z9 mist` is a move with a slip in each half.
    let is_words = match line.contains(|letter: char| letter.is_ascii_digit()) {
        true => words.next().is_some_and(is_name),
        false => words.any(is_name),
    };
    is_words && claimed(line).is_none() && !holds_move(game, line)
}

/// Says how `line` was taken to be `turns`, wherever its writer may have meant something else.
pub fn echoes<G: Game>(game: &G, line: &str, turns: &[Turn<G>]) -> Vec<String> {
    let gloss = |turn: &Turn<G>| {
        let gloss = game.extras().picture?.gloss(turn.answer)?;
        Some(format!("{turn} means {gloss}."))
    };
    let glosses = turns.iter().filter_map(gloss);
    lookalike_columns(line).chain(glosses).collect()
}

/// The board text of a move that starts with `claim`.
pub fn claimed(text: &str) -> Option<&str> {
    let (word, board) = text.trim().split_at_checked("claim".len())?;
    let board = board.trim_start_matches(':').trim();
    word.eq_ignore_ascii_case("claim").then_some(board)
}

/// Reads a shot and its answer. Both may hold spaces and commas, so each gap is tried.
fn read_turn<G: Game>(game: &G, line: &str) -> Result<(Turn<G>, Notes)> {
    let (number, text) = split_number(game, trim(line));
    let notes = Vec::from_iter(number.map(|number| (0, number.to_owned())));
    let numbered = |half| Some((turn_of(game, half)?, notes.clone()));
    let mut found = Vec::from_iter(halves(text).filter_map(numbered));
    if found.is_empty() {
        let swapped = |text| halves(text).map(|(answer, shot)| (shot, answer));
        found.extend(swapped(text).filter_map(numbered));
        // What looks like a number may start the answer.
        found.extend(swapped(trim(line)).filter_map(|it| Some((turn_of(game, it)?, Vec::new()))));
        found.extend(among_columns(game, line));
    }
    let Some((turn, notes)) = found.iter().min_by_key(|(_, notes)| notes.len()) else {
        return Err(fault(game, text));
    };
    if let Some((other, _)) = found.iter().find(|(other, _)| other != turn) {
        let text = excerpt(text);
        bail!("`{text}` could be `{turn}` or `{other}`; write one of those");
    }
    // A shot or an answer may have the separator in it.
    let runs = notes.chunk_by(|left, right| left.0 + 1 == right.0);
    let join = |run: &[(usize, String)]| Vec::from_iter(run.iter().map(|it| &*it.1)).join(",");
    let joined = runs.map(|run| (run[0].0, join(run)));
    let mut beside = notes.iter().cloned().chain(joined);
    if let Some((column, note)) = beside.find(|(_, note)| holds_move(game, note)) {
        bail!(
            "`{}` in column {} may be part of another move; give that a line of its own, or start \
             a note with `#` and a space",
            excerpt(&note),
            column + 1
        );
    }
    Ok((*turn, notes.clone()))
}

pub(crate) fn turn_of<G: Game>(game: &G, (shot, answer): (&str, &str)) -> Option<Turn<G>> {
    let (shot, answer) = (game.parse_shot(shot).ok()?, game.parse_answer(answer).ok()?);
    Some(Turn { shot, answer })
}

/// Each turn that the columns of a table's row can be read as, in any order and among others.
fn among_columns<G: Game>(game: &G, line: &str) -> Vec<(Turn<G>, Notes)> {
    let mut turns = Vec::new();
    let separators = table::SEPARATORS.into_iter();
    for separator in separators.filter(|&it| line.contains(it)) {
        let columns = Vec::from_iter(table::columns(line, separator).take(COLUMNS + 1));
        if columns.len() > COLUMNS {
            break;
        }
        let spans = (1..=SPREAD).flat_map(|length| columns.windows(length).enumerate());
        let spans = Vec::from_iter(spans.map(|(at, span)| (at..at + span.len(), span.join(" "))));
        for (here, shot) in spans.iter().filter(|span| game.parse_shot(&span.1).is_ok()) {
            let apart = spans
                .iter()
                .filter(|(at, _)| at.end <= here.start || here.end <= at.start);
            turns.extend(apart.filter_map(|(there, answer)| {
                let turn = turn_of(game, (shot, answer))?;
                let is_note = |at: &usize| !here.contains(at) && !there.contains(at);
                let notes = (0..columns.len()).filter(|at| is_note(at) && !columns[*at].is_empty());
                Some((turn, notes.map(|at| (at, columns[at].to_owned())).collect()))
            }));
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
        let cure = "write that after the shot";
        return Error::new(format!("{shot} lacks its answer; {cure}"));
    }
    let after_shot = halves(text).filter(|(shot, _)| game.parse_shot(shot).is_ok());
    if let Some(Err(error)) = after_shot.last().map(|half| game.parse_answer(half.1)) {
        return error;
    }
    let before_answer = halves(text).find(|(_, answer)| game.parse_answer(answer).is_ok());
    if let Some(Err(error)) = before_answer.map(|half| game.parse_shot(half.0)) {
        return error;
    }
    let first = game.shots().first();
    let example = first.map_or(String::new(), |shot| format!(", such as {shot},"));
    let cure = format!("write a shot{example} and then its answer");
    Error::new(format!("`{}` is no move; {cure}", excerpt(text)))
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|\"-–—>→".contains(letter)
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

/// The move number that `text` may start with, such as `12.` or `#12`, and the rest without a bullet.
fn split_number<'a, G: Game>(game: &G, text: &'a str) -> (Option<&'a str>, &'a str) {
    let bare = text.strip_prefix('#').unwrap_or(text);
    let rest = bare.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = &bare[..bare.len() - rest.len()];
    let rest = match number {
        "" => text.strip_prefix("- ").or(text.strip_prefix(['*', '•'])),
        // In a game whose shots are numbers, that is the shot.
        _ if game.parse_shot(number).is_ok() => None,
        _ => rest.strip_prefix(|it| ".):,;\t".contains(it) || it == ' ' && bare != text),
    };
    let number = Some(number).filter(|number| !number.is_empty());
    rest.map_or((None, text), |rest| (number, trim(rest)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;
    use crate::battleship::Battleship;
    use crate::lap::Lap;

    fn reread<G: Game>(game: &G, line: &str) -> String {
        match read(game, line) {
            Ok(turns) => Vec::from_iter(turns.iter().map(|it| it.0.to_string())).join("; "),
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
