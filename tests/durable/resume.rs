//! `--resume` on runs that ended by themselves.

use std::fs;

use super::{FIELD, assert_same, cut_in_half, edit, snapshot};
use crate::common::{Scratch, number};

#[test]
fn a_larger_rounds_extends_every_game_to_the_bytes_of_one_run() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 90 --out whole"));
    scratch.ok(&format!("tourney {FIELD} --rounds 1 --out grown"));
    scratch.ok("tourney --resume --rounds 40 --out grown");
    scratch.ok(&format!("tourney {FIELD} --resume --rounds 90 --out grown"));
    assert_same(&scratch, "whole", "grown");
    scratch.ok("tourney --resume --out grown");
    assert_same(&scratch, "whole", "grown");
    let hunts = |folder: &str| -> Vec<f64> {
        let rows = scratch.csv(&format!("{folder}/timing.csv"));
        rows.iter().map(|row| number(row, "hunts")).collect()
    };
    // Two seats and two hiders in each round.
    assert_eq!(hunts("grown"), [360.0; 6]);
}

#[test]
fn solo_resumes_with_its_hiders_and_its_own_boards() {
    let scratch = Scratch::new();
    let solo = "solo --game torpedo --game classic --bot random --hider edges --hider u=uniform";
    scratch.ok(&format!("{solo} --each-hunt --rounds 9 --out whole"));
    scratch.ok(&format!("{solo} --each-hunt --rounds 4 --out grown"));
    scratch.ok("solo --resume --rounds 9 --out grown");
    assert_same(&scratch, "whole", "grown");
    scratch.refused(
        "solo --resume --hider edges --out grown",
        "`hider` is [edges]",
    );
    scratch.refused("tourney --resume --out grown", "is from `fogbench solo`");

    scratch.write("mine.txt", scratch.ok("boards --game torpedo -n 5"));
    scratch.ok("solo --game torpedo --bot random --boards mine.txt --each-hunt --out given");
    // As if it had been killed before its first checkpoint.
    fs::create_dir_all(scratch.path("killed/unfinished")).unwrap();
    for name in ["run.toml", "boards.txt"] {
        scratch.write(
            &format!("killed/{name}"),
            scratch.read(&format!("given/{name}")),
        );
    }
    scratch.write(
        "mine.txt",
        scratch.ok("boards --game torpedo -n 5 --seed 2"),
    );
    scratch.refused(
        "solo --resume --boards mine.txt --out killed",
        "`boards` is",
    );
    scratch.refused("solo --resume --rounds 9 --out killed", "--rounds");
    let with_config = "solo --resume --rounds 9 --config given/run.toml --out killed";
    scratch.refused(with_config, "--rounds");
    scratch.ok("solo --resume --out killed");
    assert_same(&scratch, "given", "killed");
}

#[test]
fn a_changed_setting_is_refused_by_name_and_changes_nothing() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot a=random --bot b=parity --rounds 5 --out run");
    let before = snapshot(&scratch.path("run"));
    for (flags, words) in [
        ("--seed 2 --rounds 9", "`seed` is 2, but the run has 1"),
        ("--rounds 4", "`rounds` is 4, but the run has 5"),
        ("--summary-only", "`summary_only` is true"),
        (
            "--game classic",
            "`game` is [classic], but the run has [torpedo]",
        ),
        ("--bot b=parity --bot a=random", "`bot` is [b, a]"),
        (
            "--bot a=random --bot b=density",
            "bot `b`, `spec` is \"density",
        ),
        ("--shard 0/2", "is not in shards"),
    ] {
        scratch.refused(&format!("tourney --resume --out run {flags}"), words);
    }
    scratch.refused("tourney --out run", "--resume");
    assert!(before == snapshot(&scratch.path("run")));
}

#[test]
fn a_changed_bot_or_draw_or_an_unknown_setting_is_refused() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot random --bot parity --rounds 5 --out run");
    let plan = scratch.read("run/run.toml");
    for (old, new, words) in [
        (
            "probe = \"",
            "probe = \"0",
            "the seeker `random` has changed",
        ),
        (
            "\"uniform\"\nprobe = \"",
            "\"uniform\"\nprobe = \"0",
            "hider `uniform` has changed",
        ),
        ("random:blunder=0,", "random:", "`spec` is"),
        ("draw = ", "draw = 9", "`draw` is"),
        ("seed = 1", "seed = 2", "another seed"),
        (
            "seed = 1",
            "seed = 1\nhandicap = 3",
            "unknown key `handicap`",
        ),
    ] {
        edit(&scratch, "run/run.toml", old, new);
        scratch.refused("tourney --resume --rounds 9 --out run", words);
        scratch.write("run/run.toml", &plan);
    }
    // Another release may go on with the run, as long as its bots play the same.
    edit(
        &scratch,
        "run/run.toml",
        "version = \"",
        "version = \"0.0.0-",
    );
    scratch.ok("tourney --resume --rounds 9 --out run");
    assert_eq!(scratch.csv("run/games.csv").len(), 18);
}

#[test]
fn a_finished_run_with_a_damaged_file_is_left_as_it_is() {
    let scratch = Scratch::new();
    let damages: [(&dyn Fn(), &str); 5] = [
        (
            &|| cut_in_half(&scratch, "run/games.csv"),
            "games.csv is cut short",
        ),
        (
            &|| edit(&scratch, "run/games.csv", ",1,", ",2,"),
            "games.csv has changed",
        ),
        (
            &|| fs::remove_file(scratch.path("run/games.csv")).unwrap(),
            "games.csv",
        ),
        (
            &|| cut_in_half(&scratch, "run/tallies.json"),
            "tallies.json: it is damaged",
        ),
        (
            &|| fs::remove_file(scratch.path("run/tallies.json")).unwrap(),
            "tallies.json is missing",
        ),
    ];
    for (damage, words) in damages {
        scratch.ok("tourney --game torpedo --bot random --bot parity --rounds 5 --out run");
        damage();
        let before = snapshot(&scratch.path("run"));
        scratch.refused("tourney --resume --rounds 9 --out run", words);
        assert!(before == snapshot(&scratch.path("run")));
        fs::remove_dir_all(scratch.path("run")).unwrap();
    }
}

#[test]
fn an_edited_heat_map_is_refused_but_another_layout_of_the_sums_is_not() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 20 --out run"));
    let sound: serde_json::Value = scratch.read("run/tallies.json").parse().unwrap();
    let mut edited = sound.clone();
    let cell = &mut edited["games"][0]["tally"]["marks"][0]["cells"][0];
    *cell = (cell.as_u64().unwrap() ^ 1).into();
    scratch.write("run/tallies.json", edited.to_string());
    let extend = "tourney --resume --rounds 21 --out run";
    for line in [extend, "report run"] {
        scratch.refused(line, "tallies.json: it is damaged: its checksum is wrong");
    }
    scratch.write("run/tallies.json", format!("{sound:#}"));
    scratch.ok(extend);
}

#[test]
fn resume_starts_a_run_only_if_the_command_names_one() {
    let scratch = Scratch::new();
    scratch.refused("tourney --resume", "--out");
    scratch.refused(
        "tourney --resume --rounds 5 --out typo",
        "holds no run to resume",
    );
    assert!(!scratch.path("typo").exists());
    scratch.ok(&format!("tourney {FIELD} --rounds 5 --out plain"));
    scratch.ok(&format!("tourney {FIELD} --rounds 5 --resume --out job"));
    assert_same(&scratch, "plain", "job");
}

#[test]
fn run_toml_as_a_config_repeats_the_run() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 5 --out first"));
    scratch.ok("tourney --config first/run.toml --out second");
    assert_same(&scratch, "first", "second");
}
