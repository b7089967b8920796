//! `count`, `solo --exact` and the strong Battleship bots, through the command line.

mod bots;

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{Scratch, number};

const SMALL: &str = "classic:size=4x4,fleet=3+2";

/// The histogram in a run's shots.csv, by bot.
fn histograms(scratch: &Scratch, folder: &str) -> BTreeMap<(String, u64), u64> {
    let rows = scratch.csv(&format!("{folder}/shots.csv")).into_iter();
    rows.map(|row| {
        let [shots, hunts] = ["shots", "hunts"].map(|column| number(&row, column) as u64);
        ((row["bot"].clone(), shots), hunts)
    })
    .collect()
}

#[test]
fn count_prints_the_published_numbers() {
    let scratch = Scratch::new();
    assert_eq!(scratch.ok("count --game classic"), "15046987768\n");
    assert_eq!(scratch.ok("count --game torpedo"), "27552184\n");
}

#[test]
fn the_strict_torpedo_has_its_published_greedy_mean() {
    let scratch = Scratch::new();
    let game = "torpedo:touch=none,shape=straight";
    let table = scratch.ok(&format!(
        "solo --game {game} --bot posterior --exact --out run"
    ));
    assert!(table.contains("16.9650"), "{table}");
    let row = &scratch.csv("run/solo.csv")[0];
    assert_eq!([&row["hunts"], &row["solved"]], ["346784"; 2]);
    assert_eq!(
        [&row["shots_low"], &row["shots_high"]],
        [&row["mean_shots"]; 2]
    );
}

#[test]
#[ignore = "takes about twenty seconds"]
fn torpedo_has_its_published_greedy_mean() {
    let table = Scratch::new().ok("solo --game torpedo --bot posterior --exact");
    assert!(table.contains("23.7049"), "{table}");
}

#[test]
fn the_walk_equals_a_hunt_of_each_board() {
    for game in [SMALL, "torpedo:size=3x3,fleet=3+2+1,touch=any"] {
        let scratch = Scratch::new();
        let count: usize = scratch
            .ok(&format!("count --game {game}"))
            .trim()
            .parse()
            .unwrap();
        let drawn = scratch.ok(&format!("boards --game {game} -n {}", 20 * count));
        let boards: BTreeSet<&str> = drawn.lines().collect();
        assert_eq!(boards.len(), count);
        scratch.write("all.txt", Vec::from_iter(boards).join("\n"));
        let solo = format!("solo --game {game} --bot posterior");
        scratch.ok(&format!("{solo} --boards all.txt --out each"));
        scratch.ok(&format!("{solo} --exact --out walk"));
        assert_eq!(histograms(&scratch, "walk"), histograms(&scratch, "each"));
    }
}

#[test]
fn threads_change_no_byte() {
    let scratch = Scratch::new();
    let solo = "solo --game classic:size=5x5,fleet=3+3+2 --bot posterior --exact";
    scratch.ok(&format!("{solo} --threads 1 --out one"));
    scratch.ok(&format!("{solo} --threads 7 --out seven"));
    assert_eq!(
        scratch.repeatable_files("one"),
        scratch.repeatable_files("seven")
    );
}

#[test]
fn chance_and_large_games_are_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (options, reason) in [
        (
            format!("--game {SMALL} --bot random"),
            "draws random numbers",
        ),
        (
            format!("--game {SMALL} --bot posterior:blunder=0.1"),
            "blunders",
        ),
        (format!("--game {SMALL} --rounds 5"), "cannot be used with"),
        (
            "--game classic --bot posterior".into(),
            "15046987768 legal boards",
        ),
    ] {
        scratch.refused(&format!("solo --exact {options} --out run"), reason);
        assert!(!scratch.path("run").exists());
    }
}

#[test]
fn default_bots_that_use_chance_are_left_out() {
    let scratch = Scratch::new();
    let said = scratch.run(&format!("solo --game {SMALL} --exact --out run"));
    assert_eq!(said.code, 0, "{said:?}");
    assert!(said.stderr.contains("leaving out bot `random`"), "{said:?}");
    let rows = scratch.csv("run/solo.csv");
    assert!(rows.iter().any(|row| row["bot"] == "posterior"));
    assert!(rows.iter().all(|row| row["hunts"] == "264"));
}

#[test]
fn an_exact_run_is_repeated_by_its_plan() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "solo --game {SMALL} --bot density --exact --out first"
    ));
    scratch.ok("solo --config first/run.toml --out again");
    assert_eq!(
        scratch.repeatable_files("first"),
        scratch.repeatable_files("again")
    );
}

#[test]
fn a_small_lap_game_is_walked_with_every_labelling() {
    let scratch = Scratch::new();
    let said = scratch.run("solo --game lap:size=4x4,regions=2 --bot sweep --exact --out run");
    assert_eq!(said.code, 0, "{said:?}");
    assert_eq!(scratch.csv("run/solo.csv")[0]["hunts"], "140");
    scratch.refused("solo --game lap --bot sweep --exact", "too many to visit");
}
