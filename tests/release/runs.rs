//! Run folders as the release left them, less their reports. Each `-killed` one, and shard 1, got
//! SIGKILL after a checkpoint; its last row was then cut short, as by a power cut.

use std::fs;

use super::{COLUMNS, fixture, released_rows, run};
use crate::common::{Scratch, copy_over, snapshot};

/// A scratch folder with a copy of the stored run `name` as `run`.
fn stored(name: &str) -> Scratch {
    let scratch = Scratch::new();
    copy_over(&fixture("runs").join(name), &scratch.path("run"));
    // Shards must all be of one version, and `fogbench serve` declares its own as the bot's.
    if name == "tourney-shards" || name.starts_with("outside") {
        let stamp = |version| format!("version = \"{version}\"");
        for (file, bytes) in snapshot(&scratch.path("run")) {
            let text = String::from_utf8(bytes).unwrap();
            let text = text.replace(&stamp("0.1.0"), &stamp(env!("CARGO_PKG_VERSION")));
            fs::write(scratch.path("run").join(file), text).unwrap();
        }
    }
    scratch
}

/// Runs a command that must succeed. A warning fails too: it tells of a changed bot, or of a
/// checkpoint that was thrown away and played again.
#[track_caller]
fn cleanly(scratch: &Scratch, line: &str) -> String {
    let said = run(scratch, line);
    let is_clean = said.code == 0 && !said.stderr.contains("warning");
    assert!(is_clean, "{line}\n{said:#?}");
    said.stdout
}

/// Asserts that `run` is finished, with the rows of the stored run `name`.
#[track_caller]
fn assert_rows_of(scratch: &Scratch, name: &str) {
    let folder = fixture("runs").join(name);
    for (file, _) in COLUMNS
        .iter()
        .filter(|(file, _)| folder.join(file).exists())
    {
        let [ours, released] = [&scratch.path("run"), &folder].map(|run| {
            let mut rows = released_rows(&run.join(file));
            if *file == "timing.csv" {
                // All but the seconds.
                (rows.iter_mut()).for_each(|row| row.truncate(row.rfind('\t').unwrap()));
            }
            rows
        });
        assert_eq!(ours, released, "{file}");
    }
    assert!(!scratch.path("run/unfinished").exists());
}

#[test]
fn finished_and_killed_runs_resume_to_the_released_rows() {
    for (command, name) in [
        ("tourney", "tourney"),
        ("solo", "boards"),
        ("tourney", "outside"),
    ] {
        for folder in [name, &format!("{name}-killed")] {
            let scratch = stored(folder);
            cleanly(&scratch, &format!("{command} --resume --out run"));
            assert_rows_of(&scratch, name);
        }
    }
}

#[test]
fn a_finished_run_is_extended_to_the_released_rows() {
    let scratch = stored("tourney-short");
    cleanly(&scratch, "tourney --resume --rounds 12 --out run");
    assert_rows_of(&scratch, "tourney");
}

#[test]
fn a_killed_shard_is_finished_and_merged_to_the_released_rows() {
    let scratch = stored("tourney-shards");
    scratch.refused("merge run", "1/2");
    cleanly(&scratch, "tourney --resume --shard 1/2 --out run");
    cleanly(&scratch, "merge run");
    assert_rows_of(&scratch, "tourney");
}

#[test]
fn every_stored_run_is_reported() {
    for entry in fs::read_dir(fixture("runs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name != "tourney-shards" {
            let scratch = stored(&name);
            scratch.ok("report run");
            assert!(scratch.read("run/report.html").contains("</html>"));
        }
    }
}

#[test]
fn stored_games_are_replayed_with_their_winners() {
    for name in ["tourney", "outside"] {
        let scratch = stored(name);
        for row in scratch.csv("run/games.csv").iter().step_by(5) {
            let [round, starter, second] = ["round", "starter", "second"].map(|key| &row[key]);
            let line = format!("replay run --round {round} --bot {starter} --bot {second}");
            let shown = cleanly(&scratch, &line);
            let verdict = format!("{} wins", row["winner"]);
            assert!(shown.contains(&verdict), "{line}\n{shown}");
        }
    }
}

#[test]
fn stored_hunts_are_replayed_with_their_moves() {
    let scratch = stored("boards");
    for row in scratch.csv("run/hunts.csv") {
        let line = format!("replay run --bot entropy --round {}", row["round"]);
        let shown = cleanly(&scratch, &line);
        let mut rest = shown.as_str();
        let (shots, _claim) = row["moves"].rsplit_once("; ").unwrap();
        for shot in shots.split("; ") {
            let after = rest.split_once(shot);
            (_, rest) = after.unwrap_or_else(|| panic!("{line} lacks {shot}:\n{shown}"));
        }
    }
}
