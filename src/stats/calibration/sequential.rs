//! How often the sequential test errs when one of its two hypotheses is exactly true.

use super::Dice;
use crate::stats::{SequentialTest, expected_score};

/// Whether a test settles for `elo1` when the true lead is `elo`, and rounds are as often lost
/// as `losses`, beyond those that a negative lead needs.
fn settles_high(test: &SequentialTest, elo: f64, losses: f64, dice: &mut Dice) -> bool {
    let lead = 2.0 * expected_score(elo) - 1.0;
    let (lost, won) = (losses + (-lead).max(0.0), losses + lead.max(0.0));
    let mut counts = [0; 3];
    loop {
        let throw = dice.fraction();
        counts[usize::from(throw >= lost) + usize::from(throw >= 1.0 - won)] += 1;
        if let Some(is_high) = test.decide(test.llr(&counts)) {
            return is_high;
        }
    }
}

/// How often the test errs when `elo0` is true, and when `elo1` is.
fn error_rates(elo: [f64; 2], [alpha, beta]: [f64; 2], losses: f64, trials: u32) -> [f64; 2] {
    let (test, mut dice) = (SequentialTest::new(elo, alpha, beta), Dice::new(4));
    let rates = [(elo[0], true), (elo[1], false)].map(|(truth, wrong)| {
        let errs = |_: &u32| settles_high(&test, truth, losses, &mut dice) == wrong;
        (0..trials).filter(errs).count() as f64 / f64::from(trials)
    });
    println!("Elo {elo:?}, {losses} lost: errs {rates:.4?} for {alpha} and {beta}");
    rates
}

/// Checks both error rates, each with room for two standard errors of the simulation.
fn check(elo: [f64; 2], claims: [f64; 2], losses: f64, trials: u32) {
    let rates = error_rates(elo, claims, losses, trials);
    for (rate, claim) in rates.into_iter().zip(claims) {
        assert!(rate <= claim + 2.0 * (claim / f64::from(trials)).sqrt());
    }
}

#[test]
fn short_tests_keep_alpha_and_beta() {
    check([0.0, 50.0], [0.05, 0.05], 0.2, 1500);
    check([-100.0, 100.0], [0.01, 0.2], 0.1, 3000);
}

#[test]
#[ignore = "takes three minutes unless it is optimised"]
fn default_tests_keep_alpha_and_beta() {
    for losses in [0.2, 0.05] {
        check([0.0, 10.0], [0.05, 0.05], losses, 10_000);
    }
}

/// With only a handful of rounds that are not split, the likelihood ratio is fitted to too little,
/// and some of one chance of error moves to the other. The docs state this limit.
#[test]
#[ignore = "takes over a minute unless it is optimised"]
fn bots_that_nearly_always_split_keep_the_sum_of_alpha_and_beta() {
    for losses in [0.0, 0.002, 0.005, 0.01, 0.02] {
        let [alpha, beta] = error_rates([0.0, 10.0], [0.05, 0.05], losses, 10_000);
        assert!(alpha <= 0.05 && beta <= 0.07 && alpha + beta <= 0.105);
    }
}
