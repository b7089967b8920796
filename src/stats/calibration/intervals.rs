//! How often the 95% intervals cover the truth. Samples are drawn from a fixed pool of rounds or
//! hunts, so the truth is the pool's own figure.

use super::Dice;
use crate::stats::{Estimate, Histogram, RoundRobin, share_over_rounds};

const TRIALS: u32 = 2000;
const POOL: usize = 10_000;
/// Each sample size, and whether it is so tiny that more than 97 in 100 is fine.
const SIZES: [(usize, bool); 5] = [(1, true), (3, true), (10, true), (50, true), (200, false)];

/// One round's wins, by winner and loser.
type RoundWins = Vec<Vec<u64>>;

/// Rounds between bots with these mean shots. `shared` is the part of the variance that comes
/// from the board, which is the same for all of them.
fn rounds(means: &[f64], shared: f64, dice: &mut Dice) -> Vec<RoundWins> {
    let round = |_| {
        let boards = [dice.bell(), dice.bell()];
        let mut hunt = |mean: f64, board: f64| {
            (mean + 9.0 * (shared.sqrt() * board + (1.0 - shared).sqrt() * dice.bell())).round()
        };
        let hunts = means.iter().map(|&mean| boards.map(|b| hunt(mean, b)));
        let hunts: Vec<[f64; 2]> = hunts.collect();
        let wins = |i: usize, j: usize| {
            let (mine, theirs) = (hunts[i], hunts[j]);
            u64::from(i != j) * (u64::from(mine[0] <= theirs[1]) + u64::from(mine[1] < theirs[0]))
        };
        let bots = 0..means.len();
        let row = |i| bots.clone().map(|j| wins(i, j)).collect();
        bots.clone().map(row).collect()
    };
    (0..POOL).map(round).collect()
}

/// Every bot's win rate and rating, each other's lead over the first, and whether the first two
/// are told apart.
fn standings(rounds: &[&RoundWins]) -> ([Vec<Estimate>; 3], bool) {
    let (bots, count) = (rounds[0].len(), rounds.len() as u64);
    let mut wins = vec![vec![0; bots]; bots];
    let (mut products, mut totals) = (wins.clone(), vec![0; bots]);
    for round in rounds {
        for (total, row) in totals.iter_mut().zip(*round) {
            *total = row.iter().sum();
        }
        for i in 0..bots {
            for j in 0..bots {
                wins[i][j] += round[i][j];
                products[i][j] += totals[i] * totals[j];
            }
        }
    }
    let (games, rivals) = (rounds[0][0][1] + rounds[0][1][0], bots as u64 - 1);
    let round = [if games == 2 { rivals } else { 1 }, games * rivals];
    let rate = |i: usize| share_over_rounds(count, round, wins[i].iter().sum(), products[i][i]);
    let rates = (0..bots).filter_map(rate).collect();
    let table = RoundRobin {
        rounds: count,
        games,
        wins,
        products: &products,
    };
    let [ratings, mut leads] = [None, Some(0)].map(|anchor| table.ratings(anchor).unwrap());
    leads.remove(0);
    ([rates, ratings, leads], table.tells_apart(0, 1))
}

fn covers(estimate: &Estimate, truth: f64) -> u32 {
    u32::from((estimate.low..=estimate.high).contains(&truth))
}

/// Prints the least and the most coverage among `hits`, and says whether they keep the claim.
fn keeps_claim(what: &str, hits: &[u32], is_tiny: bool) -> bool {
    let percent = |hits: Option<&u32>| 100.0 * f64::from(*hits.unwrap()) / f64::from(TRIALS);
    let (least, most) = (percent(hits.iter().min()), percent(hits.iter().max()));
    println!("{what}: {least:.1} to {most:.1} in 100");
    least >= 93.0 && (is_tiny || most <= 97.0)
}

#[test]
fn win_rates_and_ratings_cover_the_truth() {
    let fields: [(&str, &[f64], f64); 5] = [
        ("two equal bots", &[45.0, 45.0], 0.0),
        ("two close bots", &[45.0, 46.0], 0.9),
        ("two distant bots", &[45.0, 63.0], 0.3),
        ("four close bots", &[45.0, 45.0, 46.0, 48.0], 0.7),
        (
            "six spread bots",
            &[44.0, 45.0, 51.0, 55.0, 60.0, 75.0],
            0.3,
        ),
    ];
    let (mut dice, mut is_kept) = (Dice::new(1), true);
    for (name, means, shared) in fields {
        is_kept &= is_covered(name, &rounds(means, shared, &mut dice), &SIZES, &mut dice);
    }
    assert!(is_kept);
}

/// Rounds of series of 100 between bots with these log strengths. In each series one side finds the
/// other out, by a further lead with this `spread`, so that its games are strongly dependent.
fn series(strengths: &[f64], spread: f64, dice: &mut Dice) -> Vec<RoundWins> {
    let round = |_| {
        let mut wins = vec![vec![0; strengths.len()]; strengths.len()];
        for (i, j) in (0..strengths.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
            let lead = strengths[i] - strengths[j] + spread * dice.bell();
            let chance = 1.0 / (1.0 + libm::exp(-lead));
            wins[i][j] = (0..100).filter(|_| dice.fraction() < chance).count() as u64;
            wins[j][i] = 100 - wins[i][j];
        }
        wins
    };
    (0..POOL).map(round).collect()
}

#[test]
fn they_do_so_for_series_whose_games_are_dependent() {
    let fields: [(&str, &[f64], f64); 5] = [
        ("independent games", &[0.0, 0.5], 0.0),
        ("equal bots", &[0.0, 0.0], 1.5),
        ("distant bots", &[0.0, 2.0], 1.5),
        ("all or nothing", &[0.0, 1.0], 6.0),
        ("four bots", &[0.0, 0.0, 0.5, 2.0], 1.5),
    ];
    let (mut dice, mut is_kept) = (Dice::new(4), true);
    for (name, strengths, spread) in fields {
        let (pool, sizes) = (
            series(strengths, spread, &mut dice),
            [(10, true), (30, false), (100, false)],
        );
        is_kept &= is_covered(&format!("series, {name}"), &pool, &sizes, &mut dice);
    }
    assert!(is_kept);
}

fn is_covered(name: &str, pool: &[RoundWins], sizes: &[(usize, bool)], dice: &mut Dice) -> bool {
    let ((truths, _), mut is_kept) = (standings(&Vec::from_iter(pool)), true);
    for &(size, is_tiny) in sizes {
        let mut hits = truths.each_ref().map(|truths| vec![0; truths.len()]);
        for _ in 0..TRIALS {
            let sample: Vec<&RoundWins> = (0..size).map(|_| dice.pick(pool)).collect();
            for (kind, estimates) in standings(&sample).0.iter().enumerate() {
                for (bot, estimate) in estimates.iter().enumerate() {
                    hits[kind][bot] += covers(estimate, truths[kind][bot].value);
                }
            }
        }
        for (kind, hits) in ["win rate", "Elo", "anchored Elo"].iter().zip(&hits) {
            is_kept &= keeps_claim(&format!("{kind}, {name}, {size} rounds"), hits, is_tiny);
        }
    }
    is_kept
}

#[test]
fn equal_neighbours_are_told_apart_one_time_in_twenty() {
    let mut dice = Dice::new(2);
    let mut pool = rounds(&[45.0, 45.0, 50.0], 0.7, &mut dice);
    // With each round also in its mirror image, the first two bots are exactly equal.
    let mirror = |round: &RoundWins| {
        [1, 0, 2]
            .map(|i| [1, 0, 2].map(|j| round[i][j]).into())
            .into()
    };
    pool.extend(pool.iter().map(mirror).collect::<Vec<RoundWins>>());
    for (size, is_tiny) in SIZES {
        let is_tied = |_: &u32| !standings(&Vec::from_iter((0..size).map(|_| dice.pick(&pool)))).1;
        let ties = (0..TRIALS).filter(is_tied).count() as u32;
        let what = format!("equal neighbours tied, {size} rounds");
        assert!(keeps_claim(&what, &[ties], is_tiny));
    }
}

#[test]
fn mean_shots_cover_the_truth() {
    let mut dice = Dice::new(3);
    type Shape = fn(&mut Dice) -> f64;
    let shapes: [(&str, Shape); 3] = [
        ("wide", |dice| 45.0 + 9.0 * dice.bell()),
        ("narrow", |dice| 14.0 + 1.7 * dice.bell()),
        // The last of 17 ship cells among 100, as for random shots in the classic game.
        ("skewed", |dice| {
            17.0 + 83.5 * dice.fraction().powf(1.0 / 17.0)
        }),
    ];
    let mut is_kept = true;
    for (name, shape) in shapes {
        let pool: Vec<usize> = (0..POOL).map(|_| shape(&mut dice) as usize).collect();
        let truth = pool.iter().sum::<usize>() as f64 / POOL as f64;
        for (size, is_tiny) in SIZES {
            let trial = |_| {
                let mut counts = [0; 101];
                (0..2 * size).for_each(|_| counts[*dice.pick(&pool)] += 1);
                covers(&Histogram(&counts).mean_estimate().unwrap(), truth)
            };
            let hits = (0..TRIALS).map(trial).sum();
            is_kept &= keeps_claim(&format!("mean, {name}, {size} rounds"), &[hits], is_tiny);
        }
    }
    assert!(is_kept);
}
