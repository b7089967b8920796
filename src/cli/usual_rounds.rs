//! The rounds of a run that asks for no number and has only quick bots. They follow from the rules
//! alone, never from a clock, so that a command gives the same results on every machine.

use crate::battleship::{Battleship, Shape, Sunk, Touch};
use crate::lap::Lap;

/// About half a minute of `posterior`, which costs far more than the other quick seekers.
pub(super) fn battleship(game: &Battleship) -> u64 {
    let (cells, ships) = (game.size().area(), game.fleet().len());
    let is_like_classic = game.shape() == Shape::Straight
        && game.touch() == Touch::Any
        && game.sunk() == Sunk::Length;
    match (cells, ships) {
        (..=36, ..=7) if game.touch() != Touch::Any => 20_000,
        (..=100, ..=5) if is_like_classic => 20_000,
        (..=36, _) => 1000,
        (..=100, ..=10) => 200,
        _ => 20,
    }
}

/// About half a minute of `entropy`, which is several times slower past 64 cells or 4 regions.
pub(super) fn lap(game: &Lap) -> u64 {
    match (game.size().area(), game.regions()) {
        (..=36, _) | (..=64, ..=4) => 500,
        _ => 20,
    }
}

/// For a game that another crate adds.
pub(super) fn added_game<G>(_: &G) -> u64 {
    1000
}
