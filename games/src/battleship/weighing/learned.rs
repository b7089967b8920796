//! What `minimax` has learned for the presets, as text: the rules on the first line, a line of the
//! seeker's numbers for each stage, and a line with the logarithms of the hider's weights.

use std::collections::HashMap;

use super::traits::{NUMBERS, Policy, STAGES};
use super::weights::{Factors, GAPS};
use crate::battleship::{Battleship, Cells, Touch};

/// The text has whole numbers, in these parts of 1.
const UNIT: f32 = 100.0;

/// The table of the preset that has the touch rule of `game`.
fn text(game: &Battleship) -> &'static str {
    match game.touch() {
        Touch::Any => include_str!("tables/classic.txt"),
        Touch::Corners => include_str!("tables/torpedo.txt"),
        Touch::None => include_str!("tables/russian.txt"),
    }
}

/// All that decides which layouts are legal.
fn rules(game: &Battleship) -> String {
    let (size, fleet, touch, shape) = (game.size(), game.fleet(), game.touch(), game.shape());
    format!("{size} {fleet:?} {touch} {shape}")
}

fn numbers(game: &Battleship, line: usize) -> impl Iterator<Item = f32> {
    let words = text(game).lines().nth(line).unwrap_or_default().split(' ');
    words.filter_map(|word| Some(word.parse::<f32>().ok()? / UNIT))
}

/// The seeker's numbers, which suit any size and fleet.
pub(super) fn policy(game: &Battleship) -> Policy {
    let mut policy = [[0.0; NUMBERS]; STAGES];
    for (line, stage) in (1..).zip(&mut policy) {
        for (place, number) in stage.iter_mut().zip(numbers(game, line)) {
            *place = number;
        }
    }
    policy
}

/// The hider's weights, if they were learned for these very rules.
pub(super) fn weights(game: &Battleship, factors: &Factors) -> Option<Vec<f32>> {
    (text(game).lines().next()? == rules(game)).then_some(())?;
    let logs = Vec::from_iter(numbers(game, STAGES + 1));
    let weight = |orbit: usize| logs.get(orbit).copied().map(libm::expf);
    orbits(game, factors).into_iter().map(weight).collect()
}

/// The text of a table. Mirror images of a placement get the mean of their logarithms.
#[cfg(feature = "trainer")]
pub(super) fn write(
    game: &Battleship,
    factors: &Factors,
    policy: &Policy,
    weights: &[f32],
) -> String {
    let mut sums: Vec<(f32, f32)> = Vec::new();
    for (orbit, &weight) in orbits(game, factors).into_iter().zip(weights) {
        sums.resize(sums.len().max(orbit + 1), (0.0, 0.0));
        sums[orbit] = (sums[orbit].0 + libm::logf(weight), sums[orbit].1 + 1.0);
    }
    let logs = Vec::from_iter(sums.iter().map(|(sum, count)| sum / count));
    let word = |number: &f32| ((number * UNIT).round() as i32).to_string();
    let line = |numbers: &[f32]| Vec::from_iter(numbers.iter().map(word)).join(" ");
    let lines = policy.iter().map(|stage| line(stage)).chain([line(&logs)]);
    format!("{}\n{}", rules(game), Vec::from_iter(lines).join("\n"))
}

/// For each factor a number, from 0, that it shares with its mirror images.
fn orbits(game: &Battleship, factors: &Factors) -> Vec<usize> {
    let (size, mut numbers) = (game.size(), HashMap::new());
    let number = |ship: &Cells| {
        let image = |mirror| Cells::from_iter(ship.iter().map(mirror));
        let (least, next) = (size.mirrors().map(image).min(), GAPS + numbers.len());
        *numbers.entry(least).or_insert(next)
    };
    Vec::from_iter((0..GAPS).chain(factors.placements.iter().map(number)))
}
