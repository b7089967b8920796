//! A built-in bot over the protocol.

use std::path::Path;

use fogbench::Stream;
use serde_json::{Value, json};

use super::{exec, quoted};
use crate::common::Scratch;

#[test]
fn a_served_bot_plays_exactly_the_games_that_it_plays_in_process() {
    let lap = "lap:size=4x3,regions=2";
    for (game, bot, rival) in [
        ("torpedo", "density:blunder=0.2,hider=edges", "parity"),
        (
            "classic:size=7x5,fleet=4+3+2",
            "parity",
            "density:hider=edges",
        ),
        (lap, "gambler:blunder=0.1,hider=winding", "gambler"),
    ] {
        let scratch = Scratch::new();
        let binary = Path::new(env!("CARGO_BIN_EXE_fogbench"));
        let served = exec(binary, &format!("serve {bot}"));
        for (out, spec) in [("inside", bot), ("served", &served)] {
            let bots = format!("--bot {} --bot b={rival}", quoted(&format!("a={spec}")));
            for (command, out) in [("tourney", out), ("solo --each-hunt", &format!("{out}-1"))] {
                scratch.ok(&format!(
                    "{command} --game {game} {bots} --rounds 1 --seed 1 --out {out}-plan"
                ));
                let again = scratch.on_shared_boards(&format!("{out}-plan"));
                scratch.ok(&format!("{again} --rounds 12 --out {out}"));
            }
        }
        for file in ["/games.csv", "/standings.csv", "-1/hunts.csv"] {
            let [inside, served] =
                ["inside", "served"].map(|o| scratch.read(&format!("{o}{file}")));
            assert!(inside.lines().count() > 2);
            assert_eq!(inside, served, "{bot} in {game}");
        }
    }
}

const HELLO: &str = r#"{"type":"hello","protocol":1,"game":"battleship","rules":{"width":3,"height":1,"fleet":[2],"new":0}}"#;
const MOVES: [&str; 4] = [
    r#"{"type":"move","turn":1,"seed":5,"last":null}"#,
    r#"{"type":"move","turn":2,"seed":5,"last":{"shot":[1,0],"answer":"hit"}}"#,
    r#"{"type":"hide","seed":5512}"#,
    r#"{"type":"end","last":{"shot":[0,0],"answer":"sunk","length":2},"ending":"solved"}"#,
];

fn replies(bot: &str, lines: &[&str]) -> Vec<Value> {
    let said = Scratch::new().run_with_input(&format!("serve {bot}"), &lines.join("\r\n"));
    assert_eq!((said.code, said.stderr.as_str()), (0, ""));
    let reply = |line| serde_json::from_str(line).unwrap();
    said.stdout.lines().map(reply).collect()
}

#[test]
fn a_wrong_message_gets_an_error_and_serving_goes_on() {
    let chess = HELLO.replace("battleship", "chess");
    let params = HELLO.replace("\"rules\"", "\"params\":{\"blunder\":7},\"rules\"");
    let long = "x".repeat(3 << 20);
    let lines = [MOVES[0], &chess, &params, HELLO, MOVES[1], &long, MOVES[0]];
    let replies = replies("density", &lines);
    let says = |at: usize, key: &str, words| replies[at][key].as_str().unwrap().contains(words);
    assert!(says(0, "error", "`hello` first"));
    assert!(says(1, "unsupported", "chess"));
    assert!(says(2, "error", "blunder"));
    assert!(says(3, "name", "density"));
    assert!(says(4, "error", "out of order"));
    assert!(says(5, "error", "bytes long"));
    // Only the middle cell is sure to hold the ship.
    assert_eq!(replies[6], json!({"shot": [1, 0]}));
    Scratch::new().refused("serve densty", "did you mean `density`?");
}

#[test]
fn no_damaged_message_ends_the_serving() {
    let (mut stream, mut lines) = (Stream::new(1), Vec::new());
    for _ in 0..400 {
        let mut talk: Vec<String> = [HELLO].iter().chain(&MOVES).map(|&m| m.into()).collect();
        let line = &mut talk[stream.below(5)];
        let at = stream.below(line.len());
        let piece = stream.pick(&["", "0", "9", "-", "\"", "[", "}", "null", "99999999999"]);
        line.replace_range(at..=at, piece.unwrap());
        lines.extend(talk);
    }
    let replies = replies(
        "density",
        &lines.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    assert!(replies.len() >= 400 * 4);
    assert!(
        replies
            .iter()
            .all(|reply| !reply.to_string().contains("panicked"))
    );
}
