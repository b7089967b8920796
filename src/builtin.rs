//! What this crate knows of the built-in games by name.

use fogbench_games::battleship::Battleship;
use fogbench_games::lap::Lap;
use fogbench_games::{Game, Spec};

/// The games of a request that names none.
pub(crate) const DEFAULT_GAMES: [&str; 2] = ["torpedo", "lap"];
/// The games in which the gate measures the shipped strategies, unless others are named.
pub(crate) const GATED_GAMES: [&str; 3] = ["torpedo", "classic", "lap"];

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
