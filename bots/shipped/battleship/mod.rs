//! The list of Battleship strategies, and what a run may leave unsaid.

mod frozen;

use fogbench::battleship::{Battleship, Shape, Sunk, Touch, count_all};
use fogbench::{Catalogue, MOST_BOARDS, Reference};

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
    learner,
    stepwise,
}

/// All that is entered for Battleship.
pub fn catalogue() -> Catalogue<Battleship> {
    Catalogue {
        frozen: vec![frozen::seeker()],
        adviser: |game| Some(adviser(game)),
        reference: Some(Reference {
            seeker: "density",
            samples: 256,
            samples_alone: 1024,
        }),
        search_hunts,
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

/// About two minutes of a swift seeker. Where a hunt is more work than in `classic`, they are fewer.
fn search_hunts(game: &Battleship, seeker: &str) -> Option<u64> {
    const CLASSIC_WORK: u64 = 100 * 600;
    let most = match seeker {
        "random" | "hunt-target" | "parity" | "density" => 2_000_000,
        "minimax" => 300_000,
        _ => return None,
    };
    // The shots grow with the area, and each looks at the placements of every size of ship.
    let sizes = 1..=game.fleet()[0];
    let placements: usize = sizes.map(|length| game.placements(length).len()).sum();
    let work = (game.size().area() * placements) as u64;
    Some(most * CLASSIC_WORK / work.max(CLASSIC_WORK))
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

#[cfg(test)]
mod tests {
    use fogbench::Game;

    use super::*;

    #[test]
    fn the_presets_keep_their_search_and_harder_rules_get_less() {
        let hunts = |spec, seeker| search_hunts(&Battleship::from_spec(spec).unwrap(), seeker);
        for spec in ["classic", "torpedo", "russian", "classic:size=3x3,fleet=2"] {
            assert_eq!(hunts(spec, "density"), Some(2_000_000), "{spec}");
            assert_eq!(hunts(spec, "minimax"), Some(300_000), "{spec}");
            assert_eq!(hunts(spec, "posterior"), None, "{spec}");
        }
        let bent = hunts("classic:size=16x16,shape=bent", "minimax").unwrap();
        assert!((2000..5000).contains(&bent), "{bent}");
    }
}
