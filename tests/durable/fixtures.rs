//! Files of format 1, which every later release must open. They are never written again.

use std::path::Path;

use super::{copy_over, edit, snapshot};
use crate::common::{Row, Scratch, number};

fn with_fixtures() -> Scratch {
    let scratch = Scratch::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    copy_over(&fixtures, &scratch.path(""));
    scratch
}

#[test]
fn stored_runs_are_reported_even_with_keys_from_a_later_release() {
    let scratch = with_fixtures();
    edit(
        &scratch,
        "solo/run.toml",
        "\nrounds = ",
        "\nlater = 1\nrounds = ",
    );
    edit(
        &scratch,
        "solo/tallies.json",
        "\"rounds\":",
        "\"later\":[1],\"rounds\":",
    );
    for run in ["tourney", "solo"] {
        scratch.ok(&format!("report {run}"));
        let page = scratch.read(&format!("{run}/report.html"));
        let mean = number(&scratch.csv(&format!("{run}/solo.csv"))[0], "mean_shots");
        assert!(page.contains(&format!("{mean:.2}")), "{run} lacks {mean}");
    }
}

#[test]
fn a_stored_game_is_never_replayed_on_the_boards_of_another_draw() {
    let scratch = with_fixtures();
    edit(&scratch, "tourney/run.toml", "draw = 1", "draw = 0");
    let line = "replay tourney --game small --round 0 --bot random --bot sly";
    scratch.refused(line, "version 0 of the draw");
}

#[test]
fn stored_shards_merge_to_the_stored_run() {
    let scratch = with_fixtures();
    scratch.ok("merge shards");
    for file in ["games.csv", "shots.csv"] {
        let [merged, stored] =
            ["shards", "tourney"].map(|run| scratch.read(&format!("{run}/{file}")));
        assert_eq!(merged, stored);
    }
    let wins = |run: &str| -> Vec<String> {
        let line = |row: &Row| format!("{} {} {}", row["game"], row["bot"], row["wins"]);
        scratch
            .csv(&format!("{run}/standings.csv"))
            .iter()
            .map(line)
            .collect()
    };
    assert_eq!(wins("shards"), wins("tourney"));
}

/// Asserts that `played` has the rows of `stored`, though it may have more columns.
#[track_caller]
fn assert_rows(played: &[Row], stored: &[Row]) {
    assert_eq!(played.len(), stored.len());
    for (played, stored) in played.iter().zip(stored) {
        let is_same = stored.iter().all(|(key, cell)| played[key] == *cell);
        assert!(is_same, "{played:?} was {stored:?}");
    }
}

#[test]
fn a_stored_run_goes_on_to_the_rows_of_an_unbroken_one() {
    let scratch = with_fixtures();
    for (run, file) in [("tourney", "games.csv"), ("solo", "hunts.csv")] {
        let rows = |folder: &str| scratch.csv(&format!("{folder}/{file}"));
        let (stored, whole) = (rows(run), format!("whole-{run}"));
        scratch.ok(&format!(
            "{run} --config {run}/run.toml --rounds 12 --out {whole}"
        ));
        scratch.ok(&format!("{run} --resume --rounds 12 --out {run}"));
        let mut resumed = rows(run);
        assert_eq!(resumed.len(), 2 * stored.len());
        assert_rows(&rows(&whole), &resumed);
        resumed.retain(|row| number(row, "round") < 6.0);
        assert_rows(&resumed, &stored);
    }
}

#[test]
fn a_stored_config_and_a_stored_plan_give_the_stored_rows() {
    let scratch = with_fixtures();
    let stored = scratch.csv("tourney/games.csv");
    for (config, out) in [("config.toml", "first"), ("tourney/run.toml", "second")] {
        scratch.ok(&format!("tourney --config {config} --out {out}"));
        assert_rows(&scratch.csv(&format!("{out}/games.csv")), &stored);
    }
}

#[test]
fn a_later_format_is_refused_before_anything_else() {
    let scratch = with_fixtures();
    for run in ["tourney", "shards"] {
        scratch.write(
            &format!("{run}/run.toml"),
            "format = 2\ngame = \"all new\"\n",
        );
    }
    edit(
        &scratch,
        "solo/tallies.json",
        "\"format\":1,\"seed\"",
        "\"format\":2,\"sown\"",
    );
    for line in [
        "tourney --resume --out tourney",
        "tourney --resume --shard 0/2 --out shards",
        "tourney --config tourney/run.toml",
        "merge shards",
        "report tourney",
        "report solo",
    ] {
        let before = snapshot(&scratch.path(""));
        scratch.refused(line, "it has format 2, but fogbench");
        assert!(before == snapshot(&scratch.path("")));
    }
}

#[test]
fn a_stored_baseline_can_be_checked() {
    let scratch = with_fixtures();
    // No tuning changes how many shots `random` needs.
    assert!(
        scratch
            .ok("gate --baseline baseline.csv")
            .contains("random")
    );
}

/// The fixtures with outside bots, in the folder from which their commands start.
#[cfg(unix)]
fn with_programs() -> Scratch {
    let scratch = Scratch::new();
    copy_over(&with_fixtures().path("programs"), &scratch.path(""));
    scratch
}

#[cfg(unix)]
#[test]
fn stored_runs_of_programs_go_on_under_their_own_settings_fair_or_not() {
    let scratch = with_programs();
    for (run, flags) in [
        ("open", "--config env.toml"),
        ("fair", "--config env.toml --fair"),
        ("contest", "--bots-from class --bot parity"),
    ] {
        let grown = scratch.csv(&format!("{run}-grown.csv"));
        let (stored, copy) = (snapshot(&scratch.path(run)), format!("{run}-copy"));
        copy_over(&scratch.path(run), &scratch.path(&copy));
        for (line, out) in [
            (format!("--config {run}/run.toml"), "repeated"),
            (format!("--config {run}/run.toml --reuse {run}"), "reused"),
            (format!("--resume {flags}"), &copy),
        ] {
            let _ = std::fs::remove_dir_all(scratch.path("repeated"));
            let _ = std::fs::remove_dir_all(scratch.path("reused"));
            scratch.ok(&format!(
                "tourney {line} --keep-going --rounds 5 --out {out}"
            ));
            assert_rows(&scratch.csv(&format!("{out}/games.csv")), &grown);
        }
        assert!(stored == snapshot(&scratch.path(run)));
        scratch.ok(&format!(
            "tourney --resume --keep-going --rounds 5 --out {run}"
        ));
        assert_rows(&scratch.csv(&format!("{run}/games.csv")), &grown);
        scratch.ok(&format!("report {run} --public --for-each"));
    }
}

#[cfg(unix)]
#[test]
fn the_unsolved_hunts_of_stored_tallies_are_charged_when_read() {
    let scratch = with_programs();
    let results = fogbench::Results::open(scratch.path("open")).unwrap();
    let rows = scratch.csv("open/solo.csv");
    assert!(rows.iter().any(|row| row["solved"] != row["hunts"]));
    for (now, then) in results.matchups().iter().zip(&rows) {
        let [hunts, solved] = ["hunts", "solved"].map(|column| number(then, column));
        let shots = solved * then["mean_shots"].parse().unwrap_or(0.0) + 10.0 * (hunts - solved);
        assert!((now.mean_shots().unwrap() - shots / hunts).abs() < 1e-5);
    }
}

#[cfg(unix)]
#[test]
fn a_stored_row_of_a_program_a_saved_game_and_a_studys_boards_open() {
    let scratch = with_programs();
    for pick in ["", "--bot 'exec:env FIRST=2 sh steady.sh'"] {
        let said = scratch.ok(&format!("gate --baseline baseline.csv --seed 1 {pick}"));
        assert!(said.contains("Passed: 1 row"), "{said}");
    }
    assert!(scratch.ok("replay game.toml").contains("A-2 sunk"));
    scratch.ok("solo --game classic:size=3x3,fleet=2 --bot random --boards worst.txt --out o");
    assert_eq!(scratch.csv("o/solo.csv")[0]["hunts"], "12");
}
