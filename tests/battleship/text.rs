//! Boards, shots and answers as people write them.

use fogbench::battleship::{Answer, Battleship};
use fogbench::{Cell, Game, Stream};

use super::naive::{Rules, ships_of};
use super::{assert_refused, game};

#[test]
fn a_board_is_read_in_either_case_and_its_faults_are_named() {
    let game = game("classic:size=3x2,fleet=2+1");
    assert_eq!(
        game.parse_board(" Xx. / ..q\r").unwrap().to_string(),
        "aa./..b"
    );
    for (text, words) in [
        ("", "takes 2 rows"),
        ("aa./..b/...", "the board has 3"),
        ("aa./.b", "row 2 has 2"),
        ("aa./..1", "has `1`"),
        ("aa./.é", "has `é`"),
        ("aa./..\u{200b}b", "200b"),
        ("aa./..a", "a letter of its own"),
        ("aa./...", "fleet=2+1"),
    ] {
        assert_refused(game.parse_board(text), words);
    }
}

#[test]
fn boards_survive_printing() {
    let stream = &mut Stream::new(5);
    let alphabet = game(&format!("classic:size=13x2,fleet=1{}", "+1".repeat(25)));
    let full = alphabet.draw(stream).unwrap().to_string();
    assert_eq!(full, "abcdefghijklm/nopqrstuvwxyz");
    for _ in 0..50 {
        let (_, game) = Rules::playable(stream, 16, 8);
        let board = game.draw(stream).unwrap();
        let read = game.parse_board(&board.to_string().to_uppercase()).unwrap();
        assert_eq!((read.to_string(), &read), (board.to_string(), &board));
    }
}

#[test]
fn a_shot_must_be_on_the_board() {
    let game = game("torpedo");
    for text in ["B-2", "b2", "B 2"] {
        assert_eq!(game.parse_shot(text), Ok(Cell::new(1, 1)));
    }
    for text in ["G-1", "A-7"] {
        assert_refused(game.parse_shot(text), "from A-1 to F-6");
    }
}

#[test]
fn answers_are_read_in_english_and_hungarian() {
    let game = game("torpedo");
    let misses = [
        "miss",
        " MISS ",
        "nem talált",
        "Nem  talalt!",
        "NEM TALA\u{301}LT",
    ];
    let hits = ["hit", "Hit.", "talált", "TALÁLT", "tala\u{301}lt"];
    let sinkings = [
        "sunk",
        "sunk 2",
        "ELSÜLLYEDT",
        "elsu\u{308}llyedt",
        "Talált, süllyedt",
    ];
    for (texts, answer) in [
        (misses, Answer::Miss),
        (hits, Answer::Hit),
        (sinkings, Answer::Sunk(None)),
    ] {
        for text in texts {
            assert_eq!(game.parse_answer(text), Ok(answer), "{text}");
        }
    }
    for text in ["talált süllyedt", "talált elsüllyedt", "süllyedt"] {
        assert_eq!(game.parse_answer(text), Ok(Answer::Sunk(None)), "{text}");
    }
    for text in ["", "nem", "nem süllyedt", "hit 2", "sink", "sunk -1"] {
        assert_refused(game.parse_answer(text), "write miss, hit or sunk");
    }
}

#[test]
fn a_sinking_needs_a_size_where_the_rules_tell_one() {
    let classic = game("classic");
    for text in ["sunk 3", "SUNK3", "elsullyedt 3"] {
        assert_eq!(classic.parse_answer(text), Ok(Answer::Sunk(Some(3))));
    }
    assert_refused(classic.parse_answer("sunk"), "as in sunk 5");
    assert_refused(classic.parse_answer("sunk 259"), "5, 4, 3, 2");
    assert_refused(classic.parse_answer("sunk 1 2"), "5, 4, 3, 2");
    assert_eq!(
        game("classic:fleet=2+2").parse_answer("sunk"),
        Ok(Answer::Sunk(Some(2)))
    );
}

/// `text` with a few letters put in, taken out or replaced.
fn mutated(text: &str, stream: &mut Stream) -> String {
    let noise = Vec::from_iter("abgZ./ -+=,x0129\0\n\u{301}á²٣İ\u{feff}🚢".chars());
    let mut letters = Vec::from_iter(text.chars());
    for _ in 0..=stream.below(3) {
        let at = stream.below(letters.len() + 1);
        let end = letters.len().min(at + stream.below(2));
        let new = Vec::from_iter((0..stream.below(2)).map(|_| *stream.pick(&noise).unwrap()));
        letters.splice(at..end, new);
    }
    String::from_iter(letters)
}

#[test]
fn mangled_text_is_refused_or_read_as_something_legal() {
    let stream = &mut Stream::new(6);
    for _ in 0..20 {
        let (rules, game) = Rules::playable(stream, 5, 3);
        let board = game.draw(stream).unwrap().to_string();
        for _ in 0..300 {
            if let Ok(board) = game.parse_board(&mutated(&board, stream)) {
                assert!(rules.is_legal(&ships_of(&board)), "{game:?} {board}");
            }
            if let Ok(shot) = game.parse_shot(&mutated("B-2", stream)) {
                assert!(game.shots().contains(&shot));
            }
            let answer = ["miss", "sunk 1", "elsüllyedt 2", ""][stream.below(4)];
            if let Ok(answer) = game.parse_answer(&mutated(answer, stream)) {
                assert_eq!(game.parse_answer(&answer.to_string()), Ok(answer));
            }
            let options = mutated("size=4x3,fleet=2+1", stream);
            if let Ok(game) = Battleship::from_spec(&format!("classic:{options}")) {
                game.check_board(&game.draw(stream).unwrap()).unwrap();
            }
        }
    }
}
