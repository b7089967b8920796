//! Mangled game and bot specs are read or refused, and never crash the program.

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Game, Stream};

use crate::common::Scratch;

const PIECES: [&str; 18] = [
    "",
    ":",
    ",",
    "=",
    "(",
    ")",
    "|",
    "+",
    "x",
    "-",
    "0",
    " ",
    "İ",
    "\n",
    "nan",
    "1e999",
    "99999999999999999999",
    "hider=",
];

/// `text` with a few letters replaced by, or preceded by, troublesome pieces.
fn mangled(text: &str, stream: &mut Stream) -> String {
    let mut parts: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..=stream.below(3) {
        let (at, piece) = (stream.below(parts.len()), *stream.pick(&PIECES).unwrap());
        match stream.below(2) {
            0 => parts[at] = piece.to_owned(),
            _ => parts[at].insert_str(0, piece),
        }
    }
    parts.concat()
}

/// Fuzzes `spec`, which must be both read and refused along the way.
fn fuzz<G: Game>(spec: &str) {
    let (mut stream, mut read) = (Stream::new(8), 0);
    for _ in 0..3000 {
        let spec = mangled(spec, &mut stream);
        match G::from_spec(&spec) {
            Ok(game) => {
                game.check_board(&game.draw(&mut stream).unwrap()).unwrap();
                read += 1;
            }
            Err(error) => assert!(!error.to_string().contains('\n'), "{spec:?}: {error}"),
        }
    }
    assert!((1..3000).contains(&read));
}

#[test]
fn a_mangled_game_gives_legal_boards_or_a_one_line_error() {
    fuzz::<Battleship>("classic:size=5x4,fleet=3+1,touch=none");
    fuzz::<Lap>("lap:size=4x3,regions=2,claims=exact");
}

#[test]
fn a_mangled_bot_plays_or_is_refused_as_bad_input() {
    let (scratch, mut stream, mut played) = (Scratch::new(), Stream::new(9), 0);
    for _ in 0..300 {
        let bot = mangled(
            "me=random:blunder=0.1|0.2,hider=(evasive:effort=2)",
            &mut stream,
        );
        let mut solo = scratch.command("solo --game classic:size=3x3,fleet=2 --rounds 1");
        let output = solo.arg(format!("--bot={bot}")).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 2)), "{bot:?}");
        played += usize::from(output.status.success());
    }
    assert!((1..300).contains(&played));
}

#[test]
fn a_game_may_be_spelt_with_its_accent() {
    let boards = |game: &str| Scratch::new().ok(&format!("boards --game {game}:size=7x7 -n 2"));
    for typed in ["torpedó", "TORPEDÓ", "torpedo\u{301}"] {
        assert_eq!(boards(typed), boards("torpedo"));
    }
}
