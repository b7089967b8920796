use crate::common::{Said, Scratch, number};

fn compare(options: &str) -> Said {
    Scratch::new().run(&format!("compare {options}"))
}

#[track_caller]
fn ends(said: &Said, code: i32, words: &str) {
    assert!(
        said.code == code && said.stdout.contains(words),
        "{said:#?}"
    );
}

#[test]
fn it_stops_at_the_first_round_past_a_bound() {
    // The reference gives 2.836872 for 100 sweeps and -2.911175 for 100 splits; the bound is 2.944.
    let sweeps = compare("--game classic --bot density --bot random");
    ends(&sweeps, 0, "`density` is stronger than `random`.");
    ends(&sweeps, 0, "104 (104 won, 0 split, 0 lost)");
    assert!(
        sweeps
            .stderr
            .contains("64 rounds, LLR 1.82 (bounds -2.94 and 2.94)")
    );
    let copies = compare("--game torpedo --bot new=parity --bot old=parity");
    ends(&copies, 1, "`new` is not stronger than `old`");
    ends(&copies, 1, "102 (0 won, 102 split, 0 lost)");
}

#[test]
fn it_says_the_same_for_any_thread_count() {
    let line = "--game torpedo --bot parity --bot parity:blunder=0.1 --elo1 15 --threads";
    let [one, two, seven] = [1, 2, 7].map(|threads| compare(&format!("{line} {threads}")));
    ends(&one, 0, "is stronger");
    for other in [two, seven] {
        assert_eq!((&other.stdout, &other.stderr), (&one.stdout, &one.stderr));
    }
}

#[test]
fn too_few_rounds_leave_it_undecided() {
    let bots = "--game classic --bot density --bot random";
    ends(
        &compare(&format!("{bots} --max-rounds 103")),
        3,
        "raise --max-rounds",
    );
    ends(
        &compare(&format!("{bots} --max-rounds 104")),
        0,
        "is stronger",
    );
    ends(&compare(&format!("{bots} --rounds 1")), 3, "raise --rounds");
}

#[test]
fn it_passes_only_a_bot_that_is_stronger_in_every_game() {
    // Where the fleet fills the board, the starter always wins.
    let games = "--game classic:size=2x1,fleet=2 --game classic";
    let said = compare(&format!("{games} --bot density --bot random"));
    ends(&said, 1, "classic: `density` is stronger");
}

#[test]
fn fixed_rounds_give_the_paired_difference_of_a_solo_runs_hunts() {
    let (scratch, who) = (
        Scratch::new(),
        "--game classic --bot density --bot parity --rounds 150",
    );
    scratch.ok(&format!("solo {who} --each-hunt --out run"));
    let hunts = scratch.csv("run/hunts.csv");
    let differences = hunts
        .chunks(2)
        .map(|two| number(&two[0], "shots") - number(&two[1], "shots"));
    let differences: Vec<f64> = differences.collect();
    let mean = differences.iter().sum::<f64>() / 300.0;
    let variance = differences.iter().map(|d| (d - mean).powi(2)).sum::<f64>() / 299.0;
    let margin = 1.968 * (variance / 300.0).sqrt();
    let text = scratch.ok(&format!("compare {who}"));
    let line = text
        .lines()
        .find(|line| line.contains("difference"))
        .unwrap();
    let words = line.split([' ', ')']);
    let found: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    assert!((found[0] - mean).abs() < 0.001, "{line}");
    assert!((found[1] - (mean - margin)).abs() < 0.04 * margin, "{line}");
    assert!((found[2] - (mean + margin)).abs() < 0.04 * margin, "{line}");
    assert!(
        text.contains("rounds      150 (") && !text.contains("LLR"),
        "{text}"
    );
}

#[test]
fn absurd_bounds_are_refused_or_told_as_they_are() {
    let (scratch, line) = (
        Scratch::new(),
        "compare --game torpedo --bot a=parity --bot b=parity",
    );
    for (options, words) in [
        ("--elo0 5 --elo1 5", "must be above"),
        ("--elo0 20", "must be above"),
        ("--elo1 nan", "from -2000 to 2000"),
        ("--elo1 1e9", "from -2000 to 2000"),
        ("--alpha 0", "above 0 and below 0.5"),
        ("--beta 0.5", "above 0 and below 0.5"),
        ("--max-rounds 0", "whole number"),
        ("--rounds 5 --alpha 0.1", "cannot be used with"),
        ("--bot random", "exactly two"),
    ] {
        scratch.refused(&format!("{line} {options}"), words);
    }
    let run = |options: &str| scratch.run(&format!("{line} --max-rounds 300 {options}"));
    ends(&run("--elo1 1e-300"), 3, "undecided");
    ends(&run("--alpha 1e-300 --beta 1e-300"), 3, "undecided");
    ends(&run("--elo1 2000"), 1, "not stronger");
    ends(
        &run("--elo0 -2000 --elo1 -1000"),
        0,
        "not weaker than `b` by as much as 2000",
    );
}

#[cfg(unix)]
#[test]
fn a_rival_that_breaks_makes_nobody_stronger() {
    let scratch = Scratch::new();
    let old = super::quitter(&scratch);
    let said = scratch.run(&format!(
        "compare --game torpedo --bot density --bot 'old={old}'"
    ));
    assert!(
        said.code == 4 && said.stderr.contains("`old` broke"),
        "{said:#?}"
    );
    assert!(!said.stdout.contains("stronger"));
}
