//! The list of LAP strategies, and what a run may leave unsaid.

mod frozen;

use fogbench::lap::Lap;
use fogbench::{Catalogue, Reference};

strategies! { Lap:
    random,
    sweep,
    entropy,
    gambler,
    planner,
    blocks,
    winding,
    minimax,
    minimax_hider,
    learner,
}

/// All that is entered for LAP.
pub fn catalogue() -> Catalogue<Lap> {
    Catalogue {
        frozen: vec![frozen::seeker(), frozen::rival()],
        adviser: |game| Some(if is_quick(game) { "planner" } else { "entropy" }),
        reference: Some(Reference {
            seeker: "entropy",
            samples: 16,
            samples_alone: 16,
        }),
        search_hunts,
        default_rounds,
        ..Catalogue::new(strategies())
    }
}

fn search_hunts(game: &Lap, seeker: &str) -> Option<u64> {
    (seeker == "minimax").then(|| if is_quick(game) { 2500 } else { 200 })
}

/// About half a minute of `entropy`.
fn default_rounds(game: &Lap) -> u64 {
    if is_quick(game) { 500 } else { 20 }
}

/// Reasoning is several times slower past 64 cells or 4 regions.
fn is_quick(game: &Lap) -> bool {
    matches!(
        (game.size().area(), game.regions()),
        (..=36, _) | (..=64, ..=4)
    )
}

#[cfg(test)]
mod tests {
    use fogbench::Game;

    use super::*;

    #[test]
    fn minimax_is_searched_less_where_reasoning_is_slow() {
        let hunts = |spec, seeker| search_hunts(&Lap::from_spec(spec).unwrap(), seeker);
        assert_eq!(hunts("lap", "minimax"), Some(2500));
        assert_eq!(hunts("lap:size=10x10", "minimax"), Some(200));
        assert_eq!(hunts("lap", "entropy"), None);
    }
}
