//! Ordinary slips with outside bots get the right cure, or simply work.

use super::faults::tourney;
use super::{TINY, exec, expect, noted, puppet, puppet_path, quoted};
use crate::common::Scratch;

#[cfg(unix)]
#[test]
fn a_script_that_cannot_be_run_is_told_why() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    for (text, mode, cure) in [
        ("#!/bin/sh\r\necho\r\n", 0o755, "save it with LF line ends"),
        ("#!/usr/bin/env sh\r\n", 0o755, "save it with LF line ends"),
        ("\u{feff}#!/bin/sh\n", 0o755, "a byte order mark"),
        ("import sys\n", 0o755, "it has no #! line"),
        ("#!/bin/sh\n", 0o644, "`chmod +x ./a.sh`"),
        ("#!/no/such/shell\n", 0o755, "names /no/such/shell"),
    ] {
        let scratch = Scratch::new();
        scratch.write("a.sh", text);
        set_permissions(scratch.path("a.sh"), Permissions::from_mode(mode)).unwrap();
        let said = scratch.run(&format!("solo {TINY} --bot exec:./a.sh"));
        expect(&said, 4, &[cure]);
    }
}

#[test]
fn a_reply_in_another_encoding_is_told_so() {
    let (_, said) = tourney("latin1", "");
    expect(&said, 4, &["which is not UTF-8"]);
    assert!(!said.stderr.contains("print all else"));
}

#[test]
fn a_program_may_only_hide_and_may_hide_for_any_bot() {
    let (scratch, hider) = (Scratch::new(), exec(puppet_path(), "hider"));
    expect(
        &scratch.run(&format!("check {TINY} {}", puppet("hider"))),
        0,
        &["ok    hiding"],
    );
    scratch.refused(&format!("solo {TINY} {}", puppet("hider")), "it only hides");
    let fine = exec(puppet_path(), "fine");
    let config = format!("[[bot]]\nlabel = 'c'\nspec = {fine:?}\nhider = {hider:?}");
    scratch.write("c.toml", config);
    let bots = [
        format!("a=random:hider={hider}"),
        format!("b=parity:hider=({hider}),blunder=0.1"),
    ];
    let [a, b] = bots.map(|bot| quoted(&bot));
    let line = format!("tourney {TINY} --config c.toml --bot {a} --bot {b} --bot c");
    scratch.ok(&format!("{line} --rounds 3 --out o"));
    scratch.ok("tourney --resume --rounds 6 --out o");
    let mut boards = scratch.csv("o/recorded.csv");
    boards.retain(|row| row["hider"] == hider);
    assert_eq!(boards.len(), 3 * 12);
    assert!(boards.iter().all(|row| row["board"] == "aa./.../..."));
    let game = scratch.ok("replay o --round 5 --bot a --bot b");
    assert!(game.contains("wins"), "{game}");
}

#[test]
fn options_after_a_label_change_that_bot_of_the_config() {
    let (scratch, spy) = (Scratch::new(), exec(puppet_path(), "spy"));
    let config = format!(
        "[[bot]]\nlabel = 'mine'\nspec = {spy:?}\nparams = {{ depth = 1, wide = true }}\n\
         [[bot]]\nlabel = 'soft'\nspec = 'parity:blunder=0.5,hider=edges'"
    );
    scratch.write("c.toml", config);
    let bots = "--bot mine:depth=2 --bot soft:blunder=0.25";
    scratch.ok(&format!(
        "tourney {TINY} --config c.toml {bots} --rounds 1 --out o"
    ));
    assert!(noted(&scratch, "heard")[0].contains(r#""params":{"depth":2,"wide":true}"#));
    let plan = scratch.read("o/run.toml");
    assert!(plan.contains(r#"label = "mine:depth=2""#), "{plan}");
    assert!(plan.contains("parity:blunder=0.25,hider=edges"), "{plan}");
}

#[test]
fn a_log_that_passed_for_a_part_of_the_bot_has_a_way_out() {
    let scratch = Scratch::new();
    scratch.write("my.log", "");
    let bot = quoted(&format!("b={}", exec(puppet_path(), "fine my.log")));
    scratch.ok(&format!("solo {TINY} --bot {bot} --rounds 1 --out o"));
    scratch.write("my.log", "a line from late in the run");
    let resume = "solo --resume --rounds 2 --out o";
    scratch.refused(resume, "add `ignores = [\"my.log\"]` to its fingerprint");
    let plan = scratch.read("o/run.toml");
    let mended = plan.replacen("covers = ", "ignores = ['my.log']\ncovers = ", 1);
    scratch.write("o/run.toml", mended);
    scratch.ok(resume);
}

#[test]
fn hiders_and_labels_are_called_by_their_names() {
    let scratch = Scratch::new();
    let hiders = String::from_iter((0..151).map(|at| format!(" --hider h{at}=uniform")));
    scratch.refused(&format!("solo{hiders}"), "hiders are too many");
    let bot = quoted(&format!("Łukasz={}", exec(puppet_path(), "die")));
    scratch.run(&format!("solo {TINY} --bot {bot} --rounds 1 --out o"));
    let log = std::fs::read_dir(scratch.path("o/logs")).unwrap().next();
    let name = log.unwrap().unwrap().file_name().into_string().unwrap();
    assert!(name.starts_with("Łukasz.classic"), "{name}");
}

#[test]
fn the_recipe_for_training_data_shows_no_board_of_a_default_run() {
    let manual = include_str!("../../docs/reference/results.md");
    let recipe = manual
        .lines()
        .find(|line| line.contains("--each-hunt --out"));
    let scratch = Scratch::new();
    scratch.ok(recipe.unwrap().strip_prefix("fogbench ").unwrap());
    scratch.ok("solo --game torpedo --bot density --rounds 100 --each-hunt --out usual");
    let boards = |run: &str| {
        scratch
            .csv(&format!("{run}/hunts.csv"))
            .into_iter()
            .map(|row| row["board"].clone())
    };
    let usual = Vec::from_iter(boards("usual"));
    assert!(boards("results/hunts").all(|board| !usual.contains(&board)));
}
