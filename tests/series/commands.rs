//! Series through the real binary.

use std::collections::BTreeSet;

use crate::common::{Row, Scratch, number};

const FIELD: &str =
    "--game classic:size=5x5,fleet=3+2 --seed 8 --bot random --bot b=parity:hider=edges";

fn games_of_pair(scratch: &Scratch, folder: &str) -> Vec<Row> {
    let mut games = scratch.csv(&format!("{folder}/games.csv"));
    games.retain(|game| game["starter"] != "density" && game["second"] != "density");
    games
}

#[test]
fn a_pairs_games_owe_nothing_to_the_field_threads_resuming_or_shards() {
    let (scratch, line) = (Scratch::new(), format!("tourney {FIELD} --series 7"));
    scratch.ok(&format!("{line} --rounds 6 --threads 1 --out whole"));
    scratch.ok(&format!("{line} --rounds 1 --threads 3 --out grown"));
    scratch.ok("tourney --resume --rounds 6 --out grown");
    for shard in [1, 0, 2] {
        scratch.ok(&format!("{line} --rounds 6 --shard {shard}/3 --out split"));
    }
    scratch.ok("merge split");
    scratch.ok("tourney --config whole/run.toml --out again");
    for folder in ["grown", "split", "again"] {
        assert_eq!(
            scratch.repeatable_files(folder),
            scratch.repeatable_files("whole")
        );
    }
    let others = "--bot density --bot b=parity:hider=edges --bot random";
    let field = FIELD.split(" --bot").next().unwrap();
    scratch.ok(&format!(
        "tourney {field} {others} --series 7 --rounds 6 --out wider"
    ));
    assert_eq!(
        games_of_pair(&scratch, "wider"),
        games_of_pair(&scratch, "whole")
    );
    scratch.refused(
        "tourney --resume --series 8 --out whole",
        "`series` is 8, but the run has 7",
    );
}

#[test]
fn the_tables_add_up_to_the_games() {
    let scratch = Scratch::new();
    let printed = scratch.ok(&format!("tourney {FIELD} --series 5 --rounds 20 --out run"));
    let games = scratch.csv("run/games.csv");
    for game in &games {
        let is_even = (number(game, "round") + number(game, "number")) % 2.0 == 0.0;
        assert_eq!(game["starter"], if is_even { "b" } else { "random" });
    }
    let wins = |bot: &str, column: &str, value: &str| {
        games
            .iter()
            .filter(|game| game["winner"] == bot && game[column] == value)
            .count()
    };
    let learning = scratch.csv("run/learning.csv");
    assert_eq!((games.len(), learning.len()), (100, 10));
    for row in learning {
        let won = wins(&row["bot"], "number", &row["number"]) as f64;
        assert_eq!(
            ["games", "wins", "win_rate"].map(|it| number(&row, it)),
            [20.0, won, won / 20.0]
        );
    }
    for row in scratch.csv("run/pairs.csv") {
        let bot = &row["bot"];
        let won = (0..20)
            .filter(|round| wins(bot, "round", &round.to_string()) > 2)
            .count();
        assert_eq!(
            [number(&row, "series_won"), number(&row, "series_lost")],
            [won as f64, 20.0 - won as f64]
        );
        assert_eq!(
            number(&row, "wins_as_starter"),
            wins(bot, "starter", bot) as f64
        );
        assert!(
            printed
                .lines()
                .any(|line| line.contains(&format!(" {won} of 20 "))
                    && line.contains(&format!("% against {}", row["rival"]))),
            "{printed}"
        );
    }
    assert_eq!(scratch.csv("run/standings.csv")[0]["mean_shots"], "");
    assert!(scratch.read("run/report.html").contains("b against random"));
    scratch.ok("report run --export paper --public");
    assert!(scratch.read("run/public.html").contains("Learning curves"));
}

#[test]
fn a_replay_finds_any_game_and_no_board_comes_twice() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game classic --bot random --bot density --series 3 --rounds 2 --out run");
    let mut boards = BTreeSet::new();
    for game in scratch.csv("run/games.csv") {
        let place = format!("--round {} --number {}", game["round"], game["number"]);
        let said = scratch.run(&format!(
            "replay run --bot density --bot random {place} --json"
        ));
        assert_eq!((said.code, said.stderr.as_str()), (0, ""));
        let story: serde_json::Value = serde_json::from_str(&said.stdout).unwrap();
        assert_eq!(story["hunts"][0]["bot"], game["starter"]);
        boards.extend([0, 1].map(|seat| story["hunts"][seat]["board"].to_string()));
    }
    assert_eq!(boards.len(), 12);
    scratch.refused(
        "replay run --bot density --bot random --number 3",
        "there is no game 3",
    );
    scratch.refused("replay run --bot density", "name a second --bot");
}

#[test]
fn the_default_rounds_are_even_and_at_least_ten() {
    let scratch = Scratch::new();
    let line = "tourney --game lap:size=4x4 --bot random --bot sweep";
    assert!(
        scratch
            .ok(&format!("{line} --series 33"))
            .contains("16 rounds of series of 33")
    );
    assert!(
        scratch
            .ok(&format!("{line} --series 70"))
            .contains("10 rounds of series of 70")
    );
}

#[test]
fn a_comparison_counts_the_same_games_by_series() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --series 6 --rounds 30 --out run"));
    let said = scratch.run(&format!("compare {FIELD} --series 6 --rounds 30 --json"));
    let json: serde_json::Value = serde_json::from_str(&said.stdout).unwrap();
    let (found, pair) = (&json["comparisons"][0], &scratch.csv("run/pairs.csv")[0]);
    for (key, column) in [
        ("win_rate", "win_rate"),
        ("win_high", "win_high"),
        ("lost", "series_lost"),
    ] {
        assert!((found[key].as_f64().unwrap() - number(pair, column)).abs() < 1e-6);
    }
    assert!(said.code == 1 && found["solved_rate"].is_null());
    scratch.ok("compare --game torpedo --bot density --bot random --series 9 --elo1 100");
}

#[test]
fn the_gate_guards_the_win_rate_of_a_series() {
    let (scratch, gate) = (Scratch::new(), "gate --baseline b.csv --game torpedo");
    scratch.ok(&format!(
        "{gate} --update --bot density --series 20 --rounds 20"
    ));
    let rows = scratch.csv("b.csv");
    assert_eq!((rows.len(), rows[0]["role"].as_str()), (1, "series of 20"));
    assert!(
        scratch
            .ok(gate)
            .contains("wins against frozen in series of 20")
    );
    assert_eq!(
        scratch
            .run(&format!("{gate} --bot density=density:blunder=0.5"))
            .code,
        1
    );
    scratch.refused(
        &format!("{gate} --series 10"),
        "has no row for series of 10",
    );
}

#[test]
fn what_cannot_be_done_with_series_is_refused() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --series 2 --rounds 2 --out run"));
    scratch.refused(
        &format!("tourney {FIELD} --reuse run"),
        "series have no hunts",
    );
    scratch.refused(&format!("tourney {FIELD} --series 0"), "from 1 to 2000");
    scratch.edit_tallies("run", |text| {
        text.replacen("\"by_score\":[", "\"by_score\":[1,", 2)
    });
    scratch.refused("report run", "the wins do not add up");
}
