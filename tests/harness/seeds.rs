//! Results follow from the seed, and from nothing else.

use std::collections::HashSet;

use fogbench::Stream;
use sha2::{Digest, Sha256};

use crate::common::Scratch;

const BATTLESHIP: &str = "--game torpedo --game classic:size=7x7 --rounds 150 --bot random \
    --bot hunt-target --bot parity:blunder=0.1 --bot density:hider=edges --bot posterior";
const LAP: &str = "--game lap:size=6x4 --rounds 12 --bot random --bot entropy --bot gambler";

#[test]
fn one_seed_gives_the_same_bytes_at_any_thread_count_and_on_the_portable_path() {
    for field in [BATTLESHIP, LAP] {
        let scratch = Scratch::new();
        scratch.ok(&format!("tourney {field} --threads 1 --out 1"));
        scratch.ok(&format!("tourney {field} --threads 2 --out 2"));
        let mut portable = scratch.command(&format!("tourney {field} --threads 7 --out 7"));
        let output = portable.env("FOGBENCH_PORTABLE", "1").output().unwrap();
        assert!(output.status.success());
        let first = scratch.repeatable_files("1");
        assert!(first.contains_key("games.csv") && first.contains_key("tallies.json"));
        assert!(first == scratch.repeatable_files("2"), "{field}");
        assert!(first == scratch.repeatable_files("7"), "{field}");
    }
}

#[test]
fn nearby_seeds_share_no_board_and_no_choices() {
    let scratch = Scratch::new();
    let (mut boards, mut openings) = (HashSet::new(), HashSet::new());
    for seed in [1, 2] {
        let run = "solo --game classic --bot random --rounds 200 --each-hunt";
        scratch.ok(&format!("{run} --seed {seed} --out {seed}"));
        for hunt in scratch.csv(&format!("{seed}/hunts.csv")) {
            let shots = hunt["moves"].split("; ").map(|turn| turn.split(' ').next());
            openings.insert(shots.take(8).flatten().collect::<String>());
            boards.insert(hunt["board"].clone());
        }
    }
    assert_eq!((boards.len(), openings.len()), (800, 800));
}

#[test]
fn another_bot_or_another_order_changes_no_pairing() {
    let scratch = Scratch::new();
    let games = |bots: &str, out: &str| {
        scratch.ok(&format!(
            "tourney --game torpedo --rounds 60 {bots} --out {out}"
        ));
        let games = scratch.csv(&format!("{out}/games.csv")).into_iter();
        let kept = games.filter(|game| game["starter"] != "c" && game["second"] != "c");
        kept.collect::<HashSet<_>>()
    };
    let (a, b) = ("--bot random", "--bot parity:hider=edges");
    let alone = games(&format!("{a} {b}"), "alone");
    assert_eq!(alone.len(), 120);
    assert_eq!(games(&format!("--bot c=density {b} {a}"), "crowd"), alone);
}

#[test]
fn boards_prints_what_a_run_hunts() {
    let scratch = Scratch::new();
    let printed = scratch.ok("boards --game classic --hider edges -n 6 --seed 5");
    scratch.ok(
        "solo --game classic --bot random --hider edges --rounds 3 --seed 5 --each-hunt --out o",
    );
    let hunts = scratch.csv("o/hunts.csv");
    let hunted: Vec<_> = hunts.iter().map(|hunt| hunt["board"].as_str()).collect();
    assert_eq!(printed.lines().collect::<Vec<_>>(), hunted);
}

/// The digest comes from a separate Python implementation of ChaCha8 and of the two draws.
#[test]
fn a_long_sequence_of_draws_and_shuffles_never_changes() {
    let (mut stream, mut digest) = (Stream::new(2026), Sha256::new());
    for step in 0..100_000 {
        digest.update((stream.below(1 + step % 6000) as u32).to_le_bytes());
    }
    let mut deck: Vec<u8> = (0..=255).collect();
    for _ in 0..100 {
        stream.shuffle(&mut deck);
        digest.update(&deck);
    }
    assert_eq!(
        format!("{:x}", digest.finalize()),
        "8ef2d03e2c7f49bd0d3697442aec443633568ece61f0f01ba8f68ef1827cb92e"
    );
}
