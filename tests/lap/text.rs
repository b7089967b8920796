//! Boards, windows and answers as people write them.

use fogbench::{Game, Stream};

use super::{TWINS, lap};

#[test]
fn a_bad_board_names_the_broken_rule() {
    let game = lap("size=4x4");
    let spaced = game.parse_board(" 1122 / 1122 / 3 3 4 4 / 3344\r\n");
    assert_eq!(spaced.unwrap().to_string(), "1122/1122/3344/3344");
    for (text, fault) in [
        ("", "4 rows"),
        ("1122/1122/3344", "this has 3"),
        ("1122/112/3344/3344", "row 2 has 3"),
        ("1122/1122/3355/3355", "`5` is no region"),
        ("0011/0011/2233/2233", "digits 1 to 4"),
        ("1112/1122/3344/3344", "region 1 has 5"),
        ("1212/1122/3344/3344", "C-1 is cut off from A-1"),
        ("1122/2211/3344/3344", "connected by edges"),
    ] {
        let message = game.parse_board(text).unwrap_err().to_string();
        assert!(message.contains(fault), "{text}: {message}");
    }
}

#[test]
fn windows_are_read_in_every_usual_form() {
    let game = lap("size=10x10");
    let read = |text| game.parse_shot(text).map(|window| window.to_string());
    for text in ["FG-5,6", "fg56", "F5", "f-5", " FG 5 6 ", "F,G–5-6"] {
        assert_eq!(read(text).unwrap(), "FG-5,6", "{text}");
    }
    for text in ["IJ-9,10", "ij910", "i9"] {
        assert_eq!(read(text).unwrap(), "IJ-9,10", "{text}");
    }
    for text in [
        "", "FG", "56", "FH-5,6", "GF-5,6", "FG-5,7", "FG5", "F5,6", "A0", "é5", "F5x",
    ] {
        assert!(
            read(text).unwrap_err().to_string().contains("no window"),
            "{text}"
        );
    }
    for text in ["J1", "A10", "A12", "JK-1,2", "AB-10,11"] {
        assert!(
            read(text).unwrap_err().to_string().contains("to IJ-9,10"),
            "{text}"
        );
    }
}

#[test]
fn answers_are_read_as_counts_or_as_labels() {
    let game = lap("");
    for text in [
        "0,2,1,1",
        "0 2 1 1",
        "0211",
        "[0, 2, 1, 1]",
        "II II III IV",
        "iv,ii,iii,ii",
    ] {
        assert_eq!(game.parse_answer(text).unwrap().to_string(), "0,2,1,1");
    }
    for (text, fault) in [
        ("", "4 counts, not 0"),
        ("2,2", "4 counts, not 2"),
        ("2 2 3 4", "add up to 11"),
        ("02,1,1", "one digit"),
        ("I II III", "4 cells, not 3"),
        ("I I I V", "I to IV"),
        ("-1,3,1,1", "`-1`"),
    ] {
        let message = game.parse_answer(text).unwrap_err().to_string();
        assert!(message.contains(fault), "{text}: {message}");
    }
}

#[test]
fn mangled_text_is_refused_or_read_as_something_that_prints_and_reads_back() {
    let (game, mut stream) = (lap(""), Stream::new(7));
    let noise: Vec<char> = "0123459/,- []IVvaFGhz\t\n\0é–٣\u{feff}".chars().collect();
    let mut accepted = [0; 3];
    for _ in 0..20_000 {
        let seeds = [TWINS[0], "FG-5,6", "g7", "0,2,1,1", "II II III IV", ""];
        let mut letters: Vec<char> = stream.pick(&seeds).unwrap().chars().collect();
        for _ in 0..stream.below(4) {
            let at = stream.below(letters.len() + 1);
            let end = letters.len().min(at + stream.below(2));
            let repeats = *stream.pick(&[0, 1, 1, 1, 2, 300]).unwrap();
            letters.splice(at..end, vec![*stream.pick(&noise).unwrap(); repeats]);
        }
        let text = String::from_iter(letters);
        if let Ok(board) = game.parse_board(&text) {
            assert_eq!(game.parse_board(&board.to_string()), Ok(board));
            accepted[0] += 1;
        }
        if let Ok(window) = game.parse_shot(&text) {
            assert_eq!(game.parse_shot(&window.to_string()), Ok(window));
            accepted[1] += 1;
        }
        if let Ok(answer) = game.parse_answer(&text) {
            assert_eq!(game.parse_answer(&answer.to_string()), Ok(answer));
            accepted[2] += 1;
        }
    }
    assert!(accepted.iter().all(|&count| count > 500), "{accepted:?}");
}
