//! The built-in games, one entry each. No other file above their own folders knows them by name.
//!
//! Default rounds follow from the rules alone, never from a clock, so that a command gives the same
//! results on every machine.

#[cfg(test)]
mod contract;
pub(crate) mod frozen;

use crate::battleship::{self, Battleship, Shape, Sunk, Touch, count_all};
use crate::bots;
use crate::game::equilibrium::MOST_BOARDS;
use crate::game::{Catalogue, Game, Spec};
use crate::lap::Lap;

/// The games of a request that names none.
pub(crate) const DEFAULT_GAMES: [&str; 2] = ["torpedo", "lap"];
/// The games in which the gate measures the shipped strategies, unless others are named.
pub(crate) const GATED_GAMES: [&str; 3] = ["torpedo", "classic", "lap"];

/// Something that takes in games of any type.
pub(crate) trait AddGame {
    fn add_game<G: Game>(&mut self, catalogue: Catalogue<G>);
}

pub(crate) fn with_games<R: AddGame>(mut registry: R) -> R {
    registry.add_game(Catalogue {
        frozen: vec![frozen::battleship::seeker()],
        adviser: |game| Some(battleship_adviser(game)),
        reference: Some(("density", 256)),
        learn: Some(battleship::learn),
        search_hunts: &[
            ("random", 2_000_000),
            ("hunt-target", 2_000_000),
            ("parity", 2_000_000),
            ("density", 2_000_000),
            ("minimax", 300_000),
        ],
        default_rounds: battleship_rounds,
        ..Catalogue::new(bots::battleship::strategies())
    });
    registry.add_game(Catalogue {
        frozen: vec![frozen::lap::seeker(), frozen::lap::rival()],
        adviser: |game| {
            Some(if is_quick_lap(game) {
                "planner"
            } else {
                "entropy"
            })
        },
        reference: Some(("entropy", 16)),
        search_hunts: &[("minimax", 2500)],
        default_rounds: lap_rounds,
        ..Catalogue::new(bots::lap::strategies())
    });
    registry
}

/// All the shots of the built-in game with this canonical `spec`. It reads only the size, since
/// setting up a game can take seconds.
pub(crate) fn most_shots(spec: &str) -> Option<usize> {
    let mut spec: Spec = spec.parse().ok()?;
    let size = spec.take("size")?;
    let (width, height) = size.split_once('x')?;
    let [width, height] = [width, height].map(|side| side.parse::<u8>().ok().map(usize::from));
    match spec.name.as_str() {
        Battleship::NAME => Some(width? * height?),
        Lap::NAME => Some(width?.checked_sub(1)? * height?.checked_sub(1)?),
        _ => None,
    }
}

/// `planner`, unless it would first try to solve the game. That takes seconds past a dozen cells.
fn battleship_adviser(game: &Battleship) -> &'static str {
    match (game.size().area(), count_all(game)) {
        (13.., Some(layouts)) if layouts <= MOST_BOARDS as u64 => "posterior",
        _ => "planner",
    }
}

/// About half a minute of `posterior`, which costs far more than the other quick seekers.
fn battleship_rounds(game: &Battleship) -> u64 {
    let (cells, ships) = (game.size().area(), game.fleet().len());
    let is_like_classic = game.shape() == Shape::Straight
        && game.touch() == Touch::Any
        && game.sunk() == Sunk::Length;
    // Each further cell multiplies the forms that a bent fleet can take.
    let has_many_forms = game.shape() == Shape::Bent && game.fleet().iter().sum::<usize>() > 10;
    match (cells, ships) {
        (..=36, ..=7) if game.touch() != Touch::Any && has_many_forms => 2000,
        (..=36, ..=7) if game.touch() != Touch::Any => 20_000,
        (..=100, ..=5) if is_like_classic => 20_000,
        (..=36, _) => 1000,
        (..=100, ..=10) => 200,
        _ => 20,
    }
}

/// About half a minute of `entropy`.
fn lap_rounds(game: &Lap) -> u64 {
    if is_quick_lap(game) { 500 } else { 20 }
}

/// Reasoning is several times slower past 64 cells or 4 regions.
fn is_quick_lap(game: &Lap) -> bool {
    matches!(
        (game.size().area(), game.regions()),
        (..=36, _) | (..=64, ..=4)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_bent_fleet_gets_fewer_default_rounds_than_the_presets() {
        for (spec, rounds) in [
            ("torpedo", 20_000),
            ("classic", 20_000),
            ("russian", 200),
            ("torpedo:fleet=5+4+3+2+1", 2000),
            ("torpedo:fleet=5+5+4+4,touch=none", 2000),
            ("torpedo:fleet=5+4+3+2+1,shape=straight", 20_000),
        ] {
            let game = Battleship::from_spec(spec).unwrap();
            assert_eq!(battleship_rounds(&game), rounds, "{spec}");
        }
    }
}
