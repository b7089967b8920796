//! What a bot is told, and when.

use serde_json::{Value, json};

use super::{TINY, exec, expect, noted, puppet, puppet_path, quoted};
use crate::common::Scratch;

/// The messages that a spying puppet heard, with each seed checked and left out.
fn heard(scratch: &Scratch) -> Vec<Value> {
    let read = |line: &String| {
        let mut message: Value = serde_json::from_str(line).unwrap();
        let seed = message.as_object_mut().unwrap().remove("seed");
        let needs_seed = message["type"] == "move" || message["type"] == "hide";
        assert_eq!(
            seed.is_some_and(|s| s.as_u64().unwrap() < 1 << 53),
            needs_seed
        );
        message
    };
    noted(scratch, "heard").iter().map(read).collect()
}

#[test]
fn a_hunt_is_told_as_documented_and_only_in_the_types_declared() {
    let rules = json!({"width": 3, "height": 3, "fleet": [2], "touch": "any",
        "shape": "straight", "sunk": "length"});
    let hunt = [
        json!({"type": "move", "turn": 1, "last": null}),
        json!({"type": "move", "turn": 2, "last": {"shot": [0, 0], "answer": "miss"}}),
        json!({"type": "move", "turn": 3, "last": {"shot": [1, 0], "answer": "hit"}}),
        json!({"type": "end", "last": {"shot": [2, 0], "answer": "sunk", "length": 2},
            "ending": "solved"}),
    ];
    let mut watched = hunt.clone();
    for message in &mut watched {
        message["rival"] = Value::Null;
    }
    for (mode, told) in [("spy", &hunt[..3]), ("spy-all", &watched[..])] {
        let scratch = Scratch::new();
        scratch.write("boards.txt", ".aa/.../...");
        scratch.ok(&format!("solo {TINY} {} --boards boards.txt", puppet(mode)));
        let heard = heard(&scratch);
        let hello = json!({"type": "hello", "protocol": 1, "game": "battleship",
            "rules": rules, "params": {}});
        assert_eq!(heard[0], hello);
        assert!(heard.ends_with(told), "{heard:#?}");
        assert!(
            heard
                .iter()
                .all(|m| m["type"] != "hide" && m.get("own_board").is_none())
        );
        assert_eq!(heard.iter().any(|m| m["type"] == "end"), mode == "spy-all");
    }
}

#[test]
fn a_watcher_sees_its_board_the_seat_and_the_rivals_shots() {
    let scratch = Scratch::new();
    let bots = format!("{} {}", puppet("spy-all"), puppet("fine"));
    scratch.ok(&format!(
        "tourney {TINY} {bots} --rounds 20 --threads 1 --out o"
    ));
    let heard = heard(&scratch);
    let first_shot = json!({"shot": [0, 0], "answer": "hit"});
    let opening = |starts: bool, rival: &Value| {
        json!({"type": "move", "turn": 1, "last": null, "rival": rival,
            "own_board": "aa./.../...", "starts": starts})
    };
    let count = |wanted: Value| heard.iter().filter(|m| **m == wanted).count();
    assert_eq!(count(opening(true, &Value::Null)), 20);
    assert_eq!(count(opening(false, &first_shot)), 20);
    assert!(heard.iter().any(|m| m["ending"] == "unfinished"));
    assert!(scratch.read("o/run.toml").contains("version = \"v7\""));
    // After that of its probe, one process for each bot hides and seeks. Each is told when to quit.
    assert_eq!(noted(&scratch, "pids").len(), 4);
    assert_eq!(noted(&scratch, "farewells").len(), 4);
}

#[test]
fn a_bots_own_hider_never_takes_the_name_of_a_built_in_one() {
    let scratch = Scratch::new();
    let bot = quoted(&format!("uniform={}", exec(puppet_path(), "spy-all")));
    scratch.ok(&format!(
        "tourney {TINY} --bot {bot} --bot random --rounds 1 --out o"
    ));
    let rows = scratch.csv("o/solo.csv");
    assert!(rows.iter().any(|row| row["hider"] == "uniform (own)"));
}

#[test]
fn a_declined_game_is_left_out_unless_it_was_asked_for() {
    let (scratch, bot) = (Scratch::new(), puppet("picky"));
    scratch.run(&format!("solo {bot} --rounds 1 --out o"));
    let plan = scratch.read("o/run.toml");
    assert!(plan.contains("torpedo") && !plan.contains("\"lap\""));
    scratch.refused(&format!("solo --game lap {bot}"), "only ships");
}

#[test]
fn a_program_can_be_a_hider_on_its_own() {
    let scratch = Scratch::new();
    let hider = |mode| quoted(&exec(puppet_path(), mode));
    let boards = scratch.ok(&format!("boards {TINY} --hider {} -n 2", hider("spy-all")));
    assert_eq!(boards, "aa./.../...\naa./.../...\n");
    let said = scratch.run(&format!("boards {TINY} --hider {}", hider("fine")));
    expect(&said, 2, &["it does not hide"]);

    let flags = format!("--hider corner={} --rounds 3 --each-hunt", hider("spy-all"));
    scratch.ok(&format!("solo {TINY} {} {flags} --out o", puppet("fine")));
    let hunts = scratch.csv("o/hunts.csv");
    assert_eq!(hunts.len(), 6);
    for (at, hunt) in hunts.iter().enumerate() {
        let cells = ["round", "bot", "hider", "shots", "ending", "board", "moves"];
        let round = (at / 2).to_string();
        let moves = "A-1 hit; B-1 sunk 2";
        let expected = [
            &round,
            "fine",
            "corner",
            "2",
            "solved",
            "aa./.../...",
            moves,
        ];
        assert_eq!(cells.map(|column| &hunt[column]), expected);
    }
}
