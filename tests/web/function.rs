//! The function gives what the commands give, and refuses all else.

use fogbench::battleship::Battleship;
use fogbench::{Game, Stream};
use serde_json::{Value, json};

use crate::common::{Scratch, number};

const SMALL_LAP: &str = "lap:size=4x4";

fn reply(name: &str, request: &Value) -> Value {
    let request = json!({ name: request }).to_string();
    serde_json::from_str(&fogbench_web::answer(request.as_bytes())).unwrap()
}

#[track_caller]
fn ask(name: &str, request: Value) -> Value {
    let mut reply = reply(name, &request);
    assert!(reply["error"].is_null(), "{request}\n{reply}");
    reply["ok"].take()
}

/// The kind of the error, and its message.
#[track_caller]
fn refusal(name: &str, request: Value) -> String {
    let error = &reply(name, &request)["error"];
    assert!(error.is_object(), "{request}");
    format!("{} {}", error["kind"], error["message"])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn turns(side: &Value) -> Vec<String> {
    let written = |turn: &Value| format!("{} {}", text(&turn["text"]), text(&turn["answer"]));
    side["turns"]
        .as_array()
        .unwrap()
        .iter()
        .map(written)
        .collect()
}

fn after(table: &Value, choice: &str) -> Value {
    ask("play", json!({ "saved": table["saved"], "choice": choice }))
}

/// A whole game in which the person fires these `shots`.
fn played(game: &str, bot: &str, seed: u64, shots: &[String], memory: &[Value]) -> Value {
    let start = json!({ "game": game, "bot": bot, "seed": seed.to_string(), "memory": memory });
    let (mut table, mut shots) = (ask("start", start), shots.iter());
    while let Some(mover) = table["mover"].as_u64() {
        let choice = match table["sides"][mover as usize]["name"] == bot {
            true => ask(
                "think",
                json!({ "saved": table["saved"], "memory": memory }),
            )["text"]
                .take(),
            false => json!(shots.next().map_or("resign", |shot| shot)),
        };
        table = after(&table, text(&choice));
    }
    table
}

fn all_shots(spec: &str) -> Vec<String> {
    let game = Battleship::from_spec(spec).unwrap();
    game.shots().iter().map(ToString::to_string).collect()
}

#[test]
fn each_level_makes_the_moves_of_play_and_of_a_tournament() {
    let (scratch, menu) = (Scratch::new(), ask("menu", json!({})));
    let windows = [
        "AB-1,2", "BC-1,2", "CD-1,2", "AB-2,3", "BC-2,3", "CD-2,3", "AB-3,4", "BC-3,4", "CD-3,4",
    ];
    let games = [
        ("torpedo", &menu[0], all_shots("torpedo")),
        (SMALL_LAP, &menu[6], windows.map(String::from).into()),
    ];
    for (number, (game, rules, shots)) in games.into_iter().enumerate() {
        for (seed, bot) in (1..).zip(rules["levels"].as_array().unwrap()) {
            let (bot, file) = (text(bot), format!("{number}-{seed}.toml"));
            let line = format!("play --game {game} --bot {bot} --seed {seed} --save {file}");
            scratch.run_with_input(&line, &shots.join("\n"));
            let table = played(game, bot, seed, &shots, &[]);
            assert_eq!(
                text(&table["saved"]).replace("; resign", ""),
                scratch.read(&file)
            );
        }
    }
    scratch.ok("tourney --game salvo --bot parity --bot density --seed 9 --rounds 1 --out run");
    let table = ask(
        "watch",
        json!({ "game": "salvo", "bots": ["parity", "density"], "seed": "9" }),
    );
    let rows = scratch.csv("run/games.csv");
    let row = rows.iter().find(|row| row["starter"] == "parity").unwrap();
    let shots = [0, 1].map(|side| turns(&table["sides"][side]).len() as f64);
    assert_eq!(
        shots,
        [number(row, "starter_shots"), number(row, "second_shots")]
    );
    assert_eq!(
        table["sides"][table["winner"].as_u64().unwrap() as usize]["name"],
        row["winner"]
    );
}

#[test]
fn learner_hides_away_from_where_a_person_always_begins() {
    let (shots, mut memory) = (all_shots("torpedo"), Vec::new());
    for seed in 0..6 {
        memory.push(played("torpedo", "learner", seed, &shots, &memory)["saved"].take());
    }
    // The mean place of its ships' cells in reading order, which is 17.5 without a memory.
    let mean_place = |memory: &[Value]| {
        let places = (0..10).flat_map(|seed| {
            let start = json!({ "game": "torpedo", "bot": "learner", "seed": seed.to_string(), "starts": true, "memory": memory });
            let board = ask("start", start)["sides"][0]["board"].take();
            (0..36).filter(move |&cell| !board[cell].is_null())
        });
        places.sum::<usize>() as f64 / 100.0
    };
    let (fresh, taught) = (mean_place(&[]), mean_place(&memory));
    assert!(taught > fresh + 1.5, "{fresh} and {taught}");
}

#[test]
fn learner_finds_a_board_that_a_person_hides_again_and_again() {
    let shots_to_find_it = |memory: &mut Vec<Value>| {
        let board = "aa.b../a...c./..dd../e....f/....../..g...";
        let start = json!({ "game": "torpedo", "bot": "learner", "seed": memory.len().to_string(), "board": board, "starts": false, "memory": memory });
        let mut table = ask("start", start);
        // Water first, so that the bot is sure to finish.
        let mut shots = Vec::from_iter(all_shots("torpedo").into_iter().enumerate());
        shots.sort_by_key(|&(cell, _)| table["sides"][1]["board"][cell].is_null());
        while let Some(mover) = table["mover"].as_u64() {
            let think = json!({ "saved": table["saved"], "memory": memory });
            table = match mover {
                0 => after(&table, text(&ask("think", think)["text"])),
                _ => after(&table, &shots.pop().unwrap().1),
            };
        }
        memory.push(table["saved"].take());
        turns(&table["sides"][0]).len()
    };
    let mut memory = Vec::new();
    let shots = [(); 5].map(|()| shots_to_find_it(&mut memory));
    assert!(shots[0] > 18 && shots[4] < 14, "{shots:?}");
}

#[test]
fn a_claim_is_judged_by_its_shapes_and_a_wrong_one_is_called_so() {
    let start =
        json!({ "game": SMALL_LAP, "bots": ["entropy", "random:blunder=0.8"], "seed": "1" });
    let saved = ask("watch", start)["saved"].take();
    let (before, after) = text(&saved).split_once("claim ").unwrap();
    let (claim, rest) = after.split_once('"').unwrap();
    let last_move = |claim: &str| {
        let (saved, mut review) = (format!("{before}claim {claim}\"{rest}"), json!({}));
        while review["totals"].is_null() {
            review = ask(
                "review",
                json!({ "saved": saved, "side": 0, "review": review }),
            );
        }
        let last = review["moves"].as_array().unwrap().last().unwrap();
        format!("{} {}", text(&last["grade"]), text(&last["why"]))
    };
    let renumbered = claim.replace('1', "x").replace('2', "1").replace('x', "2");
    assert_eq!(last_move(&renumbered), "best claimed");
    assert_eq!(last_move("1111/2222/3333/4444"), "mistake misread");
}

#[test]
fn a_forfeit_after_the_end_is_damage() {
    let start = json!({ "game": "torpedo", "bots": ["density", "parity"], "seed": "1" });
    let saved = ask("watch", start)["saved"].take();
    for table in ["[starter]", "[second]"] {
        let saved = text(&saved).replace(table, &format!("{table}\nforfeit = 'late'"));
        assert!(refusal("open", json!({ "saved": saved })).contains("damaged"));
    }
}

#[test]
fn a_review_has_the_figures_of_analyse() {
    let scratch = Scratch::new();
    let alone = |game, choices: &[&str]| {
        let table = ask("alone", json!({ "game": game, "seed": "3" }));
        choices
            .iter()
            .fold(table, |table, choice| after(&table, choice))
    };
    let small = "classic:size=4x3,fleet=3+2";
    let tables = [
        alone(small, &["A-1", "D-3", "B-2"]),
        alone(small, &["A-1", "resign"]),
        alone(
            SMALL_LAP,
            &["AB-1,2", "CD-3,4", "claim 1111/2222/3333/4444"],
        ),
        played(small, "parity", 2, &all_shots(small), &[]),
    ];
    for (at, table) in tables.iter().enumerate() {
        let (side, mut review) = (
            usize::from(table["sides"][0]["name"] != "player"),
            json!({}),
        );
        while review["totals"].is_null() {
            review = ask(
                "review",
                json!({ "saved": table["saved"], "side": side, "review": review }),
            );
        }
        scratch.write("game.toml", text(&table["saved"]));
        scratch.ok(&format!("analyse game.toml --out {at}"));
        let (rows, moves) = (
            scratch.csv(&format!("{at}/moves.csv")),
            review["moves"].as_array().unwrap(),
        );
        let is_near = |figure: &Value, other: f64| (figure.as_f64().unwrap() - other).abs() < 1e-4;
        assert_eq!(rows.len(), moves.len());
        for (row, judged) in rows.iter().zip(moves) {
            for (key, column) in [
                ("expected", "expected_shots"),
                ("lost", "shots_lost"),
                ("luck", "luck"),
            ] {
                assert!(
                    is_near(&judged[key], number(row, column)),
                    "{judged}\n{row:?}"
                );
            }
            assert_eq!(judged["better"]["text"], row["reference_move"]);
        }
        let total = scratch.csv(&format!("{at}/analysis.csv")).pop().unwrap();
        let margin = number(&total, "lost_high") - number(&total, "shots_lost");
        assert!(is_near(&review["totals"]["margin"], margin), "{total:?}");
    }
    scratch.write("alone.toml", text(&tables[2]["saved"]));
    assert!(
        scratch
            .ok("replay alone.toml")
            .contains("player made a wrong claim after 2 shots")
    );
}

#[test]
fn a_wasted_shot_is_a_mistake_and_the_noise_of_sampling_is_none() {
    let grade = |game: &str, turns: [&str; 2]| {
        let saved = &ask("transcribe", json!({ "game": game, "turns": turns }))["saved"];
        let step = |review| {
            ask(
                "review",
                json!({ "saved": saved, "side": 0, "review": review }),
            )
        };
        step(step(json!({})))["moves"][1]["grade"].take()
    };
    assert_eq!(grade("torpedo", ["A-1 sunk", "B-1 miss"]), "mistake");
    // As good as its mirror image, though its loss comes out at 0.68 ± 0.50.
    assert_eq!(grade("hasbro", ["E-5 hit ship 1", "F-5 miss"]), "good");
}

#[test]
fn a_board_on_paper_is_known_by_its_answers_alone() {
    let start = |game| json!({ "game": game, "bot": "planner", "seed": "1", "starts": false, "memory": [] });
    let table = ask("start", start("hasbro"));
    // The referee would call the first ship of three cells that is hit ship 2.
    let told = |table: &Value, turns: &[&str]| json!({ "saved": table["saved"], "turns": turns });
    let table = after(&ask("tell", told(&table, &["E-5 hit ship 3"])), "A-1");
    let table = ask("tell", told(&table, &["E-5 hit ship 3", "E-6 hit ship 3"]));
    assert_eq!(
        turns(&table["sides"][0]),
        ["E-5 hit ship 2", "E-6 hit ship 2"]
    );
    let wrong = told(&table, &["E-5 hit ship 3", "J-9 hit ship 3"]);
    assert!(refusal("tell", wrong).contains("contradiction"));
    let undone = ask("tell", told(&table, &[]));
    assert_eq!(undone["order"], json!([]));

    let table = ask("start", start(SMALL_LAP));
    let table = after(&ask("tell", told(&table, &["AB-1,2 4,0,0,0"])), "AB-1,2");
    let claimed = |claim: &str, is_right| json!({ "saved": table["saved"], "turns": ["AB-1,2 4,0,0,0"], "claim": [claim, is_right] });
    let winner =
        |is_right| ask("tell", claimed("claim 1122/1122/3344/3344", is_right))["winner"].take();
    assert_eq!([winner(true), winner(false)], [0, 1]);
    assert!(refusal("tell", claimed("claim 1111/2222/3333/4444", true)).contains("contradiction"));
}

#[test]
fn an_illegal_board_names_its_flaw_and_the_place() {
    for (game, board, kind, cells) in [
        (
            "classic:size=3x2,fleet=3",
            "00.0..",
            "bent",
            json!([[0, 0], [0, 0]]),
        ),
        (
            "classic:size=3x2,fleet=2",
            "0.0...",
            "apart",
            json!([[0, 0], [2, 0]]),
        ),
        (
            "russian:size=3x2,fleet=1+1",
            "0...1.",
            "touching",
            json!([[1, 1], [0, 0]]),
        ),
        ("classic:size=3x2,fleet=2", "0.....", "fleet", json!([])),
        ("lap:size=2x2,regions=2", "0001", "unequal", json!([])),
        (
            "lap:size=2x2,regions=2",
            "0110",
            "cut",
            json!([[1, 1], [0, 0]]),
        ),
    ] {
        let pieces = Vec::from_iter(board.chars().map(|sign| sign.to_digit(10)));
        let error = &reply("check", &json!({ "game": game, "pieces": pieces }))["error"];
        assert_eq!((text(&error["kind"]), &error["cells"]), (kind, &cells));
    }
    for rules in ask("menu", json!({})).as_array().unwrap() {
        let pieces = ask("draw", json!({ "game": rules["name"], "seed": "1" }));
        for (piece, size) in rules["pieces"].as_array().unwrap().iter().enumerate() {
            let cells = pieces.as_array().unwrap().iter().filter(|&it| it == piece);
            assert_eq!(size, cells.count());
        }
        ask("check", json!({ "game": rules["name"], "pieces": pieces }));
    }
}

#[test]
fn the_work_of_a_request_is_bounded() {
    let start = |game, bot, seed| json!({ "game": game, "bot": bot, "seed": seed, "memory": [] });
    for (request, cause) in [
        (start("lap:size=10x10", "sweep", "1"), "large"),
        (start("classic:size=16x16", "parity", "1"), "large"),
        (start("lap", "planner:search=deep", "1"), "unknown level"),
        (start("lap", "exec:sleep 9", "1"), "unknown level"),
        (start("lap", "sweep", "9223372036854775808"), "below 2^63"),
    ] {
        let told = refusal("start", request);
        assert!(told.contains(cause), "{told}");
    }
    let mut taught = start(SMALL_LAP, "learner", "1");
    taught["memory"] = json!([played(SMALL_LAP, "learner", 1, &[], &[])["saved"]]);
    assert!(refusal("start", taught).contains("on the menu"));
    let long = json!({ "saved": "#".repeat(fogbench_web::REQUEST_BYTES) });
    assert!(refusal("open", long).contains("at most"));
}

#[test]
fn no_damaged_request_panics() {
    let small = "classic:size=4x3,fleet=3+2,named=yes";
    let saved = played(small, "parity", 2, &all_shots(small)[..3], &[])["saved"].take();
    let open = text(&saved).replace("; resign", "");
    let earlier = &played("torpedo", "parity", 2, &all_shots("torpedo")[..3], &[])["saved"];
    let requests = [
        json!({ "open": { "saved": saved } }),
        json!({ "play": { "saved": open, "choice": "D-3" } }),
        json!({ "start": { "game": "torpedo", "bot": "parity", "seed": "1", "memory": [earlier] } }),
        json!({ "tell": { "saved": open, "turns": ["A-1 miss", "B-2 hit ship 1"] } }),
        json!({ "advise": { "game": small, "turns": ["A-1 miss", "B-2 hit ship 1"], "hint": true } }),
        json!({ "advise": { "game": SMALL_LAP, "turns": ["AB-1,2 4,0,0,0", "BC-1,2 2,2,0,0"], "hint": true } }),
        json!({ "check": { "game": "lap:size=2x2,regions=2", "pieces": [0, 0, 1, 1] } }),
        json!({ "retry": { "saved": saved, "side": 1, "turn": 2, "choice": "D-3" } }),
    ];
    let mut stream = Stream::new(2026);
    for request in requests {
        let sound = request.to_string().into_bytes();
        assert!(
            fogbench_web::answer(&sound).starts_with("{\"ok"),
            "{request}"
        );
        for _ in 0..150 {
            let (mut damaged, at) = (sound.clone(), stream.below(sound.len()));
            match stream
                .pick(b"0129Aa. /;\xff")
                .filter(|_| stream.below(4) > 0)
            {
                Some(&byte) => damaged[at] = byte,
                None => drop(damaged.drain(at..sound.len().min(at + 9))),
            }
            let reply = fogbench_web::answer(&damaged);
            assert!(
                !reply.contains("panicked"),
                "{}\n{reply}",
                damaged.escape_ascii()
            );
        }
    }
}
