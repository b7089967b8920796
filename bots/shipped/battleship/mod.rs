//! The list of Battleship strategies, and what a run may leave unsaid.

mod frozen;

use fogbench::battleship::{Battleship, Shape, Sunk, Touch, count_all};
use fogbench::{Catalogue, MOST_BOARDS};

strategies! { Battleship:
    random,
    hunt_target,
    parity,
    density,
    edges,
    posterior,
    planner,
    evasive,
    minimax,
    minimax_hider,
}

/// All that is entered for Battleship.
pub fn catalogue() -> Catalogue<Battleship> {
    Catalogue {
        frozen: vec![frozen::seeker()],
        adviser: |game| Some(adviser(game)),
        reference: Some(("density", 256)),
        search_hunts: &[
            ("random", 2_000_000),
            ("hunt-target", 2_000_000),
            ("parity", 2_000_000),
            ("density", 2_000_000),
            ("minimax", 300_000),
        ],
        default_rounds,
        ..Catalogue::new(strategies())
    }
}

/// `planner`, unless it would first try to solve the game. That takes seconds past a dozen cells.
fn adviser(game: &Battleship) -> &'static str {
    match (game.size().area(), count_all(game)) {
        (13.., Some(layouts)) if layouts <= MOST_BOARDS as u64 => "posterior",
        _ => "planner",
    }
}

/// About half a minute of `posterior`, which costs far more than the other quick seekers.
fn default_rounds(game: &Battleship) -> u64 {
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
