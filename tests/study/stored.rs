//! `analyse` of hunts that were played before.

use crate::common::{Row, Scratch, number};

const SMALL: &str = "--game classic:size=6x6,fleet=3+3+2";

fn grade(scratch: &Scratch, study: &str, measure: &str) -> Row {
    let grades = scratch.csv(&format!("{study}/grades.csv"));
    grades
        .into_iter()
        .find(|row| row["measure"] == measure)
        .unwrap()
}

#[test]
fn stored_hunts_lose_what_they_lose_when_played() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "solo {SMALL} --bot random --bot density --rounds 30 --each-hunt --out run"
    ));
    scratch.ok(&format!(
        "analyse {SMALL} --bot random --rounds 30 --samples 32 --out live"
    ));
    scratch.ok("analyse run --bot RANDOM --rounds 30 --samples 32 --out stored");
    let [live, stored] = ["live", "stored"].map(|it| scratch.csv(&format!("{it}/moves.csv")));
    assert!(
        live.iter()
            .map(|it| &it["move"])
            .eq(stored.iter().map(|it| &it["move"]))
    );
    let total = |it: &str| scratch.csv(&format!("{it}/analysis.csv")).pop().unwrap();
    assert!(
        (number(&total("live"), "shots_lost") - number(&total("stored"), "shots_lost")).abs() < 0.7
    );
    // A random seeker is what the column `random` stands for, and the reference loses nothing.
    let all = grade(&scratch, "stored", "lost_all");
    assert!(
        (number(&all, "value_low")..number(&all, "value_high")).contains(&number(&all, "random"))
    );
    scratch.ok("analyse run --bot density --rounds 3 --out best");
    let all = grade(&scratch, "best", "lost_all");
    assert!(
        number(&all, "value").abs() < 0.02 && number(&all, "random") > 0.3,
        "{all:?}"
    );
}

#[test]
fn resigning_half_way_leaves_the_grade_of_the_moves_that_were_made() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "solo {SMALL} --bot parity --rounds 30 --each-hunt --out run"
    ));
    scratch.ok("analyse run --rounds 30 --samples 32 --out whole");
    let hunts = scratch.read("run/hunts.csv");
    let halved = hunts
        .lines()
        .map(|line| match line.match_indices("; ").nth(7) {
            Some((at, _)) => format!("{}; resign\n", line[..at].replace(",solved,", ",resigned,")),
            None => format!("{line}\n"),
        });
    scratch.write("run/hunts.csv", String::from_iter(halved));
    scratch.ok("analyse run --rounds 30 --samples 32 --out halved");
    let mut moves = scratch.csv("whole/moves.csv");
    moves.retain(|it| number(it, "turn") <= 8.0);
    let mean = moves.iter().map(|it| number(it, "shots_lost")).sum::<f64>() / moves.len() as f64;
    assert!((number(&grade(&scratch, "halved", "lost_all"), "value") - mean).abs() < 1e-5);
    assert!(number(&grade(&scratch, "halved", "resigned"), "value") > 0.95);
}

#[test]
fn a_list_of_moves_and_an_unfinished_saved_game_are_graded_with_an_interval() {
    let scratch = Scratch::new();
    scratch.write("moves.txt", "A1 miss\nC3 hit\nF6 miss\n");
    scratch.refused("analyse moves.txt", "--game");
    scratch.ok(&format!("analyse moves.txt {SMALL} --out list"));
    let lost = Vec::from_iter(
        scratch
            .csv("list/moves.csv")
            .iter()
            .map(|it| number(it, "shots_lost")),
    );
    assert!(
        lost.len() == 3 && lost[0] > 0.1 && lost[1] == 0.0 && lost[2] > 0.1,
        "{lost:?}"
    );
    let total = scratch.csv("list/analysis.csv").pop().unwrap();
    assert!(number(&total, "lost_low") > 0.0 && total["solve_rate"].is_empty());

    let played = scratch.run_with_input(
        &format!("play {SMALL} --bot parity --save game.toml"),
        "A1\nB2\nquit\n",
    );
    assert_eq!(played.code, 0, "{played:#?}");
    scratch.ok("analyse game.toml --out mine");
    let moves = scratch.csv("mine/moves.csv");
    assert!(moves.iter().map(|it| &it["move"]).eq(["A-1", "B-2"]));
    assert!(
        scratch
            .ok("analyse game.toml --bot parity")
            .contains("parity against density, 1 hunt")
    );
    scratch.refused("analyse game.toml --bot nobody", "unknown player");
}

#[test]
fn in_lap_it_tells_the_bits_and_whether_the_claim_was_in_time() {
    let scratch = Scratch::new();
    let bots = "--bot entropy --bot bold=sweep";
    scratch.ok(&format!(
        "solo --game lap:size=4x4 {bots} --rounds 5 --each-hunt --out run"
    ));
    scratch.ok("analyse run --bot entropy --out best");
    let bits = grade(&scratch, "best", "bits");
    assert_eq!(bits["value"], bits["reference"]);
    assert!(number(&bits, "value") > number(&bits, "random"));
    for measure in ["claim_early", "claim_late"] {
        assert_eq!(number(&grade(&scratch, "best", measure), "value"), 0.0);
    }
    let mut hunts = scratch
        .read("run/hunts.csv")
        .lines()
        .next()
        .unwrap()
        .to_owned();
    let (board, windows) = (
        "1122/1122/3344/3344",
        "AB-1,2 4,0,0,0; CD-1,2 0,4,0,0; AB-3,4 0,0,4,0",
    );
    for (seat, moves) in [String::new(), format!("{windows}; CD-3,4 0,0,0,4; ")]
        .iter()
        .enumerate()
    {
        hunts += &format!(
            "\nlap:size=4x4,0,{seat},bold,uniform,0,solved,{board},\"{moves}claim {board}\""
        );
    }
    scratch.write("run/hunts.csv", hunts + "\n");
    scratch.ok("analyse run --bot bold --out bold");
    assert_eq!(number(&grade(&scratch, "bold", "claim_late"), "value"), 1.0);
    assert!(number(&grade(&scratch, "bold", "claim_early"), "value") > 1.0);
}

#[test]
fn a_run_that_stored_no_such_hunts_says_how_to_keep_them() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney {SMALL} --bot random --bot parity --rounds 2 --out run"
    ));
    scratch.refused("analyse run --bot parity", "--each-hunt");
    scratch.refused("analyse run --bot partiy", "did you mean `parity`");
    scratch.refused("analyse run", "--bot");
}
