//! Bots whose moves cost money, and what any outside bot may say: resign, pause, note and usage.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{TINY, exec, expect, noted, puppet, puppet_path};
use crate::common::{Said, Scratch, number};

fn moves_asked(scratch: &Scratch) -> Vec<Value> {
    let lines = noted(scratch, "heard").into_iter();
    let messages = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
    messages
        .filter(|message| message["type"] == "move")
        .collect()
}

fn during(outage: &str, scratch: &Scratch, line: &str) -> Said {
    let mut command = scratch.command(line);
    command.env("OUTAGE", outage);
    Said::by(command, "")
}

#[test]
fn a_costly_bot_is_asked_only_for_the_moves_that_count() {
    let (scratch, bot) = (Scratch::new(), puppet("spy-costly"));
    let printed = scratch.ok(&format!(
        "tourney {TINY} {bot} --bot random:hider=edges --threads 1 --out run"
    ));
    let mut hunts = scratch.csv("run/recorded.csv");
    hunts.retain(|hunt| hunt["bot"] == "spy-costly");
    let scored: f64 = hunts.iter().map(|hunt| number(hunt, "shots")).sum();
    let ids = BTreeSet::from_iter(
        moves_asked(&scratch)
            .iter()
            .map(|it| it["hunt"].to_string()),
    );
    assert_eq!((hunts.len(), ids.len()), (8, 8));
    let totals = scratch.csv("run/usage.csv");
    let totals = Vec::from_iter(totals.iter().map(|it| (&*it["name"], number(it, "total"))));
    assert_eq!(totals, [("calls", scored), ("euros", scored / 10.0)]);
    assert!(
        printed.contains(&format!("Usage of spy-costly: calls {scored}, ")),
        "{printed}"
    );
    scratch.ok("tourney --resume --out run");
    scratch.ok("replay run --bot spy-costly --bot random:hider=edges");
    let graded = scratch.ok("analyse run --bot spy-costly");
    assert!(
        graded.contains("legal_replies") && graded.contains("usage_euros"),
        "{graded}"
    );
    scratch.ok(&format!(
        "tourney {TINY} {bot} --bot parity --reuse run --rounds 2 --out next"
    ));
    assert!(scratch.ok("replay next --bot spy-costly").contains("think"));
    assert_eq!(moves_asked(&scratch).len() as f64, scored);
}

#[test]
fn whatever_would_ask_it_at_length_needs_a_number_or_is_refused() {
    let (scratch, bot) = (Scratch::new(), puppet("spy-costly"));
    for (line, words) in [
        ("tourney --bot random --series 11", "--rounds"),
        ("compare --bot random --series 11", "--max-rounds"),
        ("gate --update --baseline b.csv", "--rounds"),
        ("exploit", "is costly"),
    ] {
        scratch.refused(&format!("{line} {TINY} {bot}"), words);
    }
    assert_eq!(moves_asked(&scratch).len(), 0);
    let hunts = || {
        moves_asked(&scratch)
            .iter()
            .filter(|it| it["turn"] == 1)
            .count()
    };
    assert_eq!(
        scratch
            .run(&format!("compare {TINY} {bot} --bot random --threads 1"))
            .code,
        3
    );
    assert_eq!(hunts(), 10);
    scratch.ok(&format!("analyse {TINY} {bot} --threads 1"));
    assert_eq!(hunts(), 20);
    scratch.ok(&format!("check {TINY} {bot}"));
    assert_eq!(hunts(), 21);
}

#[test]
fn advice_takes_one_move_however_long_the_past() {
    let (scratch, bot) = (Scratch::new(), puppet("spy-costly"));
    scratch.write("moves.txt", "A1 miss\nB1 miss\nC1 miss\n");
    assert!(
        scratch
            .ok(&format!("advise {TINY} {bot} moves.txt"))
            .contains("Next: A-2")
    );
    let [asked] = &moves_asked(&scratch)[..] else {
        panic!()
    };
    assert_eq!(
        (&asked["turn"], &asked["last"]["shot"][0]),
        (&4.into(), &2.into())
    );
    assert_eq!(asked["earlier"].as_array().unwrap().len(), 2);
}

#[test]
fn its_hunts_wait_side_by_side_whatever_the_cpus() {
    let (scratch, bot) = (Scratch::new(), puppet("dear-crowd"));
    scratch.ok(&format!("solo {TINY} {bot} --rounds 12 --move-time 20s"));
    assert_eq!(noted(&scratch, "pids").len(), 8);
    scratch.ok(&format!("solo {TINY} {bot} --rounds 12 --threads 1"));
    assert_eq!(noted(&scratch, "pids").len(), 9);
}

#[test]
fn a_pause_or_a_silence_scores_nothing_and_the_run_goes_on_as_if_whole() {
    let scratch = Scratch::new();
    let line = format!("solo {TINY} {} --rounds 12 --seed 5", puppet("dear"));
    scratch.ok(&format!("{line} --out whole"));
    let paused = during("pause", &scratch, &format!("{line} --keep-going --out run"));
    expect(&paused, 2, &["`dear`", "the key is wrong", "--resume"]);
    let silent = during(
        "silence",
        &scratch,
        "solo --resume --out run --move-time 50ms",
    );
    expect(&silent, 2, &["no reply in 50ms", "--resume"]);
    scratch.ok("solo --resume --out run --move-time 1min");
    assert_eq!(
        scratch.repeatable_files("run"),
        scratch.repeatable_files("whole")
    );
    assert_eq!(scratch.csv("run/failures.csv").len(), 0);
}

#[test]
fn a_resignation_loses_at_its_turn_and_is_no_failure() {
    let (scratch, bot) = (Scratch::new(), puppet("resigns"));
    scratch.ok(&format!(
        "tourney {TINY} {bot} --bot random --rounds 30 --threads 1 --out run"
    ));
    for game in scratch.csv("run/games.csv") {
        let shots = if game["starter"] == "resigns" {
            "starter_shots"
        } else {
            "second_shots"
        };
        assert_eq!((&*game["winner"], &*game[shots]), ("random", "1"));
    }
    let row = &scratch.csv("run/standings.csv")[1];
    assert_eq!(
        ["forfeits", "mean_shots"].map(|it| number(row, it)),
        [0.0, 10.0]
    );
    assert_eq!(scratch.csv("run/recorded.csv")[0]["ending"], "resigned");
    assert!(noted(&scratch, "pids").len() < 5);
    let shown = scratch.ok("replay run --bot resigns --bot random");
    assert!(
        shown.contains("resigns resigned after 1 shot") && shown.contains("too hard"),
        "{shown}"
    );
}

#[test]
fn a_note_stays_text_in_the_terminal_and_on_the_page() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "solo {TINY} {} --rounds 1 --out run",
        puppet("dear")
    ));
    assert!(
        scratch
            .ok("replay run --bot dear")
            .contains("at its move 2:\n  | <b>I\n  | think [2J")
    );
    scratch.ok("replay run --bot dear --html page.html");
    let page = scratch.read("page.html");
    assert!(page.contains("&lt;b&gt;I\nthink") && !page.contains('\u{1b}'));
}

#[test]
fn an_entrant_gains_nothing_by_cost_or_a_pause_unless_that_is_allowed() {
    let scratch = Scratch::new();
    for mode in ["dear", "pauses"] {
        let command = toml::Value::from(&exec(puppet_path(), mode)["exec:".len()..]);
        scratch.write(
            &format!("class/{mode}/bot.toml"),
            format!("command = {command}"),
        );
    }
    let line = format!("tourney {TINY} --bots-from class --no-sandbox");
    scratch.ok(&format!("{line} --out strict"));
    let rows = scratch.csv("strict/standings.csv");
    assert_eq!(
        (&*rows[1]["bot"], number(&rows[1], "forfeits")),
        ("pauses", 1000.0)
    );
    let check = format!("check {TINY} --bots-from class --no-sandbox");
    expect(&scratch.run(&check), 4, &["does not allow"]);
    scratch.write("lenient.toml", "allow_costly = true");
    let said = scratch.run(&format!("{line} --config lenient.toml --out lenient"));
    expect(&said, 2, &["for my own gain"]);
    std::fs::remove_dir_all(scratch.path("class/pauses")).unwrap();
    scratch.ok(&format!(
        "{line} --bot random --config lenient.toml --out lenient"
    ));
    assert!(scratch.read("lenient/run.toml").contains("rounds = 5"));
}
