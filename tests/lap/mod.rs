//! LAP, tested through the public API and the command line.

mod bots;
mod count;
mod draw;
mod naive;
mod rules;
mod solver;
mod text;

use fogbench::Game;
use fogbench::lap::Lap;

/// The upper half of a pair of twins that no window tells apart, over a plain lower half.
const TWINS: [&str; 2] = [
    "11111111/12121212/12121212/22222222/33333333/33333333/44444444/44444444",
    "11111111/21212121/21212121/22222222/33333333/33333333/44444444/44444444",
];

fn lap(options: &str) -> Lap {
    Lap::from_spec(&format!("lap:{options}")).unwrap()
}

/// Every choice of size and regions with at most `cells` cells.
fn games_up_to(cells: usize) -> Vec<Lap> {
    let sizes = (2..=10).flat_map(|width| (2..=10).map(move |height| (width, height)));
    let rules = sizes.flat_map(|(width, height)| (2..=6).map(move |n| (width, height, n)));
    rules
        .filter(|(width, height, n)| width * height <= cells && width * height % n == 0)
        .map(|(width, height, n)| lap(&format!("size={width}x{height},regions={n}")))
        .collect()
}

fn name(game: &Lap) -> String {
    format!(
        "size={},regions={},claims={}",
        game.size(),
        game.regions(),
        game.claims()
    )
}
