//! The moves of every shipped seeker and the boards of every shipped hider. A stored run resumes
//! to the same rows only while they stay the same.

use std::fs;

use sha2::{Digest, Sha256};

use super::{fixture, released_rows, run};
use crate::common::Scratch;

/// A digest of the boards that `command` prints, or of the rows that it writes.
fn digest(command: &str) -> String {
    let (scratch, mut sha) = (Scratch::new(), Sha256::new());
    let prints_boards = command.starts_with("boards");
    let options = if prints_boards {
        ""
    } else {
        "--threads 1 --out run"
    };
    let mut line = command.to_owned();
    // A program's games were pinned on shared boards, which only a stored run still gives it.
    if command.contains("exec:") {
        assert_eq!(run(&scratch, &format!("{command} --out plan")).code, 0);
        line = scratch.on_shared_boards("plan");
    }
    let said = run(&scratch, &format!("{line} {options}"));
    assert_eq!(said.code, 0, "{command}\n{said:#?}");
    if prints_boards {
        sha.update(said.stdout);
    }
    for file in ["games.csv", "hunts.csv", "recorded.csv"] {
        let path = scratch.path("run").join(file);
        if path.exists() {
            sha.update(released_rows(&path).join("\n") + "\n");
        }
    }
    let start = &sha.finalize()[..6];
    start.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Plays each command in the paragraph of moves.txt that starts with `heading`.
#[track_caller]
fn assert_as_released(heading: &str) {
    let text = fs::read_to_string(fixture("moves.txt")).unwrap();
    let paragraph = text.split("\n\n").find(|lines| lines.starts_with(heading));
    let pins = paragraph.unwrap().lines().skip(1);
    let changed: String = (pins.map(|line| line.split_once(' ').unwrap()))
        .filter(|(released, command)| digest(command) != *released)
        .map(|(_, command)| format!("\n  fogbench {command}"))
        .collect();
    assert!(changed.is_empty(), "0.1.0 plays these otherwise:{changed}");
}

#[test]
fn battleship_seekers_move_as_released() {
    assert_as_released("# Battleship seekers");
}

#[test]
fn battleship_hiders_hide_as_released() {
    assert_as_released("# Battleship hiders");
}

#[test]
fn lap_seekers_move_as_released() {
    assert_as_released("# LAP seekers");
}

#[test]
fn lap_hiders_hide_as_released() {
    assert_as_released("# LAP hiders");
}

#[test]
fn games_for_two_go_as_released() {
    assert_as_released("# Games for two");
}

#[test]
fn minimax_and_priors_play_as_released() {
    assert_as_released("# Mixed play");
}

#[test]
#[ignore = "takes half a minute"]
fn slow_bots_and_large_games_go_as_released() {
    assert_as_released("# Slow");
}
