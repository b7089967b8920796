//! Exact counts, against published ones and brute force.

use super::{games_up_to, lap, naive, name};
use crate::common::Scratch;

#[test]
fn counts_and_mean_cut_edges_are_the_known_ones() {
    for (options, divisions, mean_cut_edges) in [
        ("size=4x4,regions=2", 70, Some("7.54286")),
        ("size=4x4", 117, Some("11.52137")),
        ("size=6x6,regions=2", 80_518, Some("19.34191")),
        ("size=6x6", 442_791, Some("23.60170")),
        ("size=5x8", 1_596_459, None),
        ("size=8x5", 1_596_459, None),
        ("regions=2", 7_157_114_189, Some("37.78419")),
    ] {
        let census = lap(options).census().unwrap();
        assert_eq!(census.divisions, divisions, "{options}");
        let found = format!("{:.5}", census.mean_cut_edges);
        assert!(mean_cut_edges.is_none_or(|known| known == found), "{found}");
    }
}

#[test]
#[ignore = "takes several seconds"]
fn the_default_game_has_the_known_mean_cut_edges_and_the_documented_count() {
    let census = lap("").census().unwrap();
    assert_eq!(format!("{:.5}", census.mean_cut_edges), "41.56281");
    let manual = include_str!("../../docs/reference/lap.md").replace(',', "");
    assert!(manual.contains(&census.divisions.to_string()));
}

#[test]
fn every_small_game_is_counted_as_by_brute_force() {
    for game in games_up_to(20) {
        let (census, divisions) = (game.census().unwrap(), naive::divisions(&game));
        assert_eq!(census.divisions, divisions.len() as u128, "{}", name(&game));
        let cuts: usize = divisions
            .iter()
            .map(|labels| naive::cut_edges(&game, labels))
            .sum();
        assert_eq!(census.mean_cut_edges, cuts as f64 / divisions.len() as f64);
    }
}

#[test]
fn the_command_prints_a_count_or_the_limit() {
    let scratch = Scratch::new();
    assert!(scratch.ok("count --game lap:size=4x4").contains("117"));
    scratch.refused("count --game lap:size=10x10", "at most 8");
}
