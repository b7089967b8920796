//! The strength of `posterior`, `planner` and `evasive`.

use crate::common::{Scratch, number};

/// The mean shots in each row of solo.csv, after `solo` with these options.
fn means(options: &str) -> Vec<f64> {
    let scratch = Scratch::new();
    scratch.ok(&format!("solo {options} --out run"));
    let rows = scratch.csv("run/solo.csv");
    assert!(rows.iter().all(|row| row["hunts"] == row["solved"]));
    rows.iter().map(|row| number(row, "mean_shots")).collect()
}

#[test]
fn the_planner_reaches_the_published_optima() {
    for (rules, layouts, total) in [
        ("size=3x3,fleet=2", 12.0, 54.0),
        ("size=4x4,fleet=3", 16.0, 90.0),
        ("size=4x4,fleet=2+2", 224.0, 1942.0),
        ("size=4x4,fleet=3+2", 264.0, 2311.0),
    ] {
        let mean = means(&format!("--game classic:{rules} --bot planner --exact"))[0];
        assert_eq!((mean * layouts).round(), total, "{rules}");
    }
}

#[test]
fn the_rule_of_thumb_beats_the_posterior_and_play_outs_beat_both() {
    for game in [
        "torpedo:size=5x4,fleet=3+2+1+1",
        "classic:size=7x6,fleet=3+2",
    ] {
        let bots = "--bot posterior --bot planner:effort=0 --bot planner";
        let means = means(&format!("--game {game} {bots} --exact"));
        assert!(
            means[0] > means[1] && means[1] > means[2],
            "{game}: {means:?}"
        );
    }
}

#[test]
fn evasive_costs_the_posterior_two_more_shots() {
    let means = means("--game torpedo --bot posterior --hider evasive --rounds 40");
    assert!(means[0] > 23.7049 + 2.0, "{means:?}");
}

#[test]
fn every_hunt_is_solved_under_large_and_crowded_rules() {
    for game in [
        "russian:size=8x8",
        "torpedo:size=6x6,fleet=4+4+4+3+3+3+2+2+1+1,touch=any",
    ] {
        let bots = "--bot posterior:blunder=0.5 --bot planner:blunder=0.5,effort=50";
        let means = means(&format!("--game {game} {bots} --hider evasive --rounds 1"));
        assert_eq!(means.len(), 2);
    }
}
