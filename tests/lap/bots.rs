//! The shipped seekers and hiders, through the command line.

use fogbench::Game;

use super::{games_up_to, lap};
use crate::common::{Row, Scratch, number};

fn solo(arguments: &str) -> Vec<Row> {
    let scratch = Scratch::new();
    scratch.ok(&format!("solo {arguments} --threads 1 --out run"));
    let rows = scratch.csv("run/solo.csv");
    assert!(!rows.is_empty());
    rows
}

const SEEKERS: &str = "--bot random --bot sweep --bot entropy --bot gambler --bot planner:effort=1";

#[test]
fn no_seeker_claims_wrongly_under_fair_even_after_blunders() {
    let games = [
        "2x2",
        "2x3,regions=6",
        "2x10,regions=2",
        "4x4,regions=2",
        "5x3,regions=5",
    ];
    let games = games
        .map(|game| format!("--game lap:size={game}"))
        .join(" ");
    let small = solo(&format!(
        "{games} {SEEKERS} --bot entropy:blunder=0.5 --rounds 10"
    ));
    let large = "--game lap:size=10x10,regions=2 --game lap:size=9x10,regions=6";
    let large = solo(&format!(
        "{large} --bot random --bot sweep --hider winding --rounds 1"
    ));
    for row in small.iter().chain(&large) {
        assert_eq!(row["solved"], row["hunts"], "{row:?}");
    }
}

#[test]
#[ignore = "takes about a minute"]
fn every_seeker_solves_the_largest_games_whoever_hides() {
    let games = [
        "10x10,regions=2",
        "10x10",
        "10x10,regions=5",
        "9x10,regions=6",
    ];
    let games = games
        .map(|game| format!("--game lap:size={game}"))
        .join(" ");
    let bots = "--bot entropy:blunder=0.2 --bot planner:effort=1 --hider winding --hider blocks";
    for row in solo(&format!("{games} {bots} --rounds 1")) {
        assert_eq!(row["solved"], row["hunts"], "{row:?}");
    }
}

#[test]
fn under_exact_seekers_guess_between_twins_and_never_forfeit() {
    let scratch = Scratch::new();
    let game = "--game lap:size=4x4,regions=2,claims=exact";
    scratch.ok(&format!(
        "solo {game} {SEEKERS} --rounds 50 --each-hunt --out run"
    ));
    let hunts = scratch.csv("run/hunts.csv");
    let missed: Vec<&Row> = hunts
        .iter()
        .filter(|row| row["ending"] != "solved")
        .collect();
    assert!(!missed.is_empty());
    let fair = lap("size=4x4,regions=2");
    for row in missed {
        assert_eq!(row["ending"], "wrong_claim");
        let claim = row["moves"].rsplit(' ').next().unwrap();
        let [board, claim] = [&row["board"], claim].map(|text| fair.parse_board(text).unwrap());
        assert_eq!(fair.judge_claim(&board, &claim), Some(true), "{row:?}");
    }
}

#[test]
fn entropy_needs_far_fewer_shots_than_sweep_and_sweep_than_random() {
    let rows = solo("--game lap --bot entropy --bot sweep --bot random --rounds 6");
    let shots = |bot| {
        number(
            rows.iter().find(|row| row["bot"] == bot).unwrap(),
            "mean_shots",
        )
    };
    assert!(
        shots("entropy") < 15.5 && shots("entropy") + 4.0 < shots("sweep"),
        "{rows:?}"
    );
    assert!(shots("sweep") < shots("random"), "{rows:?}");
    assert!(rows.iter().all(|row| row["solved"] == row["hunts"]));
}

#[test]
fn gambler_beats_entropy_and_is_entropy_without_a_rival() {
    let (scratch, bots) = (
        Scratch::new(),
        "--game lap:size=5x4,regions=2 --bot gambler --bot entropy",
    );
    scratch.ok(&format!("tourney {bots} --rounds 300 --out run"));
    let pairs = scratch.csv("run/pairs.csv");
    let gambler = pairs.iter().find(|row| row["bot"] == "gambler").unwrap();
    assert!(number(gambler, "win_low") > 0.5, "{gambler:?}");
    let alone = solo(&format!("{bots} --rounds 50"));
    assert_eq!(alone[0]["mean_shots"], alone[1]["mean_shots"]);
}

#[test]
fn blocks_have_short_borders_and_winding_long_ones_and_both_vary() {
    let (scratch, game) = (Scratch::new(), lap(""));
    // Uniform boards average 41.6 cut edges, and none has fewer than 16.
    for (hider, range) in [("blocks", 16..=24), ("winding", 46..=56)] {
        let text = scratch.ok(&format!("boards --game lap --hider {hider} -n 20"));
        let mut boards: Vec<&str> = text.lines().collect();
        for board in &boards {
            assert!(
                range.contains(&game.parse_board(board).unwrap().cut_edges()),
                "{board}"
            );
        }
        boards.sort_unstable();
        boards.dedup();
        assert!(boards.len() > 10, "{text}");
    }
}

#[test]
fn biased_boards_are_legal() {
    let mut stream = fogbench::Stream::new(9);
    for (at, game) in games_up_to(100).iter().step_by(3).enumerate() {
        let biases = if game.size().area() <= 20 {
            [i32::MIN, i32::MAX]
        } else {
            [-1, 1]
        };
        let board = game.draw_biased(biases[at % 2], &mut stream);
        assert_eq!(game.check_board(&board), Ok(()));
    }
}
