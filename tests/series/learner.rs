//! Each thing that `learner` learns, against a rival that only it can beat.

use fogbench::{Tournament, battleship, lap};
use sha2::{Digest, Sha256};

use super::rivals;
use crate::common::{Row, Scratch, number};

/// The rows of games.csv for two series.
fn play(game: &str, rival: &str, games: u32) -> Vec<Row> {
    let (scratch, mut field) = (Scratch::new(), Tournament::new().with(rivals::dodger()));
    for rival in rivals::of_any_game(battleship::Minimax::new, battleship::Learner::new) {
        field = field.with(rival);
    }
    for rival in rivals::of_any_game(lap::Minimax::new, |game| Ok(lap::Learner::new(game))) {
        field = field.with(rival);
    }
    let field = field
        .game(game)
        .bot("learner")
        .bot(format!("rival={rival}"));
    let field = field.series(games).rounds(2).seed(23);
    let results = field.out(scratch.path("run")).run().unwrap();
    assert!(results.first_failure().is_none(), "{game}, {rival}");
    scratch.csv("run/games.csv")
}

fn has_won(row: &Row) -> bool {
    row["winner"] == "learner"
}

#[track_caller]
fn assert_wins(game: &str, rival: &str, games: u32, least: f64) {
    let rows = play(game, rival, games);
    let share = rows.iter().filter(|row| has_won(row)).count() as f64 / rows.len() as f64;
    assert!(share >= least, "{game}, {rival}: {share}");
}

/// The mean shots of its wins in the second half of series of 30.
fn late_shots(game: &str, rival: &str) -> f64 {
    let shots = |row: &Row| match row["starter"] == "learner" {
        true => number(row, "starter_shots"),
        false => number(row, "second_shots"),
    };
    let rows = play(game, rival, 30);
    let late = rows
        .iter()
        .filter(|row| has_won(row) && number(row, "number") >= 15.0);
    late.clone().map(shots).sum::<f64>() / late.count() as f64
}

#[test]
fn it_leads_a_rival_that_repeats_its_shots() {
    assert_wins("torpedo", "density", 50, 0.88);
    assert_wins("lap:size=6x6", "entropy", 25, 0.8);
}

#[test]
fn it_hides_from_a_rival_that_varies_its_shots() {
    assert_wins("classic", "density:blunder=0.1,hider=minimax", 30, 0.7);
}

#[test]
fn it_finds_a_hider_that_has_a_habit_or_dodges() {
    assert_wins("classic", "minimax:hider=edges", 15, 0.85);
    assert_wins("classic", "minimax:hider=dodger", 30, 0.55);
}

#[test]
fn it_needs_little_more_than_the_hits_for_boards_that_it_has_seen() {
    let shots = late_shots("torpedo", "minimax:hider=few");
    assert!(shots < 12.0, "{shots}");
    let shots = late_shots("lap:size=6x6", "minimax:hider=few");
    assert!(shots < 6.0, "{shots}");
}

#[test]
fn a_rival_that_feigns_or_learns_gains_little() {
    for rival in ["parrot", "turncoat", "minimax:hider=learner"] {
        assert_wins("torpedo", rival, 100, 0.47);
    }
}

/// A stored run replays by playing again, so stronger play needs a new option or name.
#[test]
fn it_keeps_its_moves_under_many_rules() {
    let mut sha = Sha256::new();
    for game in [
        "classic:hit=again",
        "russian:size=6x5,fleet=3+2+1+1",
        "torpedo:size=5x4,fleet=4+2+1,touch=any",
        "classic:size=1x16,fleet=3+1,touch=corners,sunk=plain",
        "classic:size=1x1,fleet=1",
        "lap:size=5x4,regions=5",
        "lap:size=4x4,regions=2,claims=exact",
        "lap:size=2x2,regions=2",
    ] {
        let repeater = if game.starts_with("lap") {
            "entropy"
        } else {
            "density"
        };
        for row in [repeater, "random"]
            .iter()
            .flat_map(|rival| play(game, rival, 5))
        {
            for column in ["winner", "starter_shots", "second_shots"] {
                sha.update(&row[column]);
            }
        }
    }
    assert_eq!(sha.finalize()[..4], [92, 138, 161, 222]);
}
