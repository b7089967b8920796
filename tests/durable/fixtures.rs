//! Files of format 1, which every later release must open. They are never written again, and
//! nothing here depends on how today's bots play.

use std::path::Path;

use crate::common::{Row, Scratch, number};
use crate::{copy_over, edit, snapshot};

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

#[test]
fn a_stored_run_goes_on_unless_its_bots_or_boards_have_changed() {
    let scratch = with_fixtures();
    for (command, run, rows) in [
        ("tourney", "tourney", "games.csv"),
        ("solo", "solo", "hunts.csv"),
    ] {
        let before = scratch.csv(&format!("{run}/{rows}")).len();
        let said = scratch.run(&format!("{command} --resume --rounds 12 --out {run}"));
        let is_refused = ["`draw` is", "` has changed: it plays"]
            .iter()
            .any(|w| said.stderr.contains(w));
        assert_eq!(said.code, if is_refused { 2 } else { 0 }, "{said:#?}");
        let after = scratch.csv(&format!("{run}/{rows}")).len();
        assert_eq!(after, if is_refused { before } else { 2 * before });
    }
}

#[test]
fn a_stored_config_and_a_stored_plan_can_be_played() {
    let scratch = with_fixtures();
    let stored = scratch.csv("tourney/games.csv");
    for (config, out) in [("config.toml", "first"), ("tourney/run.toml", "second")] {
        scratch.ok(&format!("tourney --config {config} --out {out}"));
        let played = scratch.csv(&format!("{out}/games.csv"));
        let fixture =
            |row: &Row| ["game", "round", "starter", "second"].map(|key| row[key].clone());
        assert!(played.iter().map(fixture).eq(stored.iter().map(fixture)));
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
