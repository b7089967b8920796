use crate::common::{Scratch, number};

#[test]
fn a_bot_and_its_copy_are_level_and_marked_as_tied() {
    let scratch = Scratch::new();
    let bots = "--bot a=parity --bot b=parity --bot random";
    let table = scratch.ok(&format!(
        "tourney --game torpedo {bots} --rounds 200 --out run"
    ));
    assert!(table.contains("a ~") && !table.contains("b ~"), "{table}");
    assert!(table.contains("cannot be told apart"), "{table}");
    let standings = scratch.csv("run/standings.csv");
    assert_eq!(standings[0]["elo"], standings[1]["elo"]);
    assert!(
        standings
            .iter()
            .map(|row| number(row, "elo"))
            .sum::<f64>()
            .abs()
            < 1e-5
    );
    let pair = &scratch.csv("run/pairs.csv")[0];
    assert_eq!(number(pair, "win_rate"), 0.5);
    assert!(number(pair, "win_low") < 0.5 && number(pair, "win_high") > 0.5);
}

#[test]
fn two_bots_are_as_far_apart_as_their_odds() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game classic --bot density --bot parity --rounds 200 --out run");
    let standings = scratch.csv("run/standings.csv");
    let [first, second] = [0, 1].map(|at| number(&standings[at], "wins"));
    let elo = number(&standings[0], "elo");
    assert!((elo - 200.0 * (first / second).log10()).abs() < 1e-5);
    assert!(0.0 < number(&standings[0], "elo_low") && elo < number(&standings[0], "elo_high"));
}

#[test]
fn a_clean_sweep_and_a_single_round_give_finite_figures() {
    for rounds in [1, 10] {
        let scratch = Scratch::new();
        let line = "tourney --game classic --bot density --bot random --out run --rounds";
        let table = scratch.ok(&format!("{line} {rounds}"));
        assert!(table.contains("won every game"), "{table}");
        assert_eq!(table.contains("density ~"), rounds == 1, "{table}");
        for row in scratch.csv("run/standings.csv") {
            let elo = ["elo_low", "elo", "elo_high"].map(|column| number(&row, column));
            assert!(elo.iter().all(|elo| elo.is_finite()) && elo[0] < elo[1] && elo[1] < elo[2]);
            assert!(number(&row, "win_low") < number(&row, "win_high"));
        }
    }
}
