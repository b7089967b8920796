//! The uniform draw is uniform, and stays what it is.

use std::collections::HashMap;

use fogbench::lap::{Board, Lap};
use fogbench::{Cell, Game, Stream};
use sha2::{Digest, Sha256};

use super::{games_up_to, lap, naive, name};

fn draws(game: &Lap, count: usize) -> impl Iterator<Item = Board> {
    let mut stream = Stream::new((game.size().area() * game.regions()) as u64);
    (0..count).map(move |_| game.draw(&mut stream).unwrap())
}

/// Requires each of `all` to turn up in `drawn`, and a chi-square within 4.5 standard deviations.
fn assert_even(all: Vec<naive::Labels>, drawn: impl Iterator<Item = naive::Labels>, what: &str) {
    let mut counts: HashMap<_, f64> = all.into_iter().map(|labels| (labels, 0.0)).collect();
    drawn.for_each(|labels| *counts.get_mut(&labels).unwrap() += 1.0);
    let expected = counts.values().sum::<f64>() / counts.len() as f64;
    let chi2: f64 = counts
        .values()
        .map(|count| (count - expected).powi(2) / expected)
        .sum();
    let freedom = (counts.len() - 1) as f64;
    assert!(counts.values().all(|&count| count > 0.0), "{what}");
    assert!(
        chi2 <= freedom + 4.5 * (2.0 * freedom).sqrt(),
        "{what}: {chi2} on {freedom}"
    );
}

fn assert_divisions_are_even(game: &Lap, each: usize) {
    let all = naive::divisions(game);
    let drawn = draws(game, each * all.len());
    assert_even(
        all,
        drawn.map(|board| naive::division(&naive::labels_of(&board))),
        &name(game),
    );
}

/// How many standard errors the draws' mean cut edges are from `exact`.
fn cut_edge_error(game: &Lap, count: usize, exact: f64) -> f64 {
    let errors: Vec<f64> = draws(game, count)
        .map(|board| board.cut_edges() as f64 - exact)
        .collect();
    let squares: f64 = errors.iter().map(|error| error * error).sum();
    errors.iter().sum::<f64>() / squares.sqrt().max(1.0)
}

#[test]
fn every_division_of_a_small_board_comes_up_evenly() {
    for (options, each) in [
        ("size=4x4,regions=2", 50),
        ("size=4x4", 20),
        ("size=2x10,regions=2", 50),
        ("size=10x2,regions=5", 20),
        ("size=3x3,regions=3", 100),
        ("size=3x4,regions=6", 30),
        ("size=2x2,regions=2", 500),
        ("size=2x3,regions=6", 5),
    ] {
        assert_divisions_are_even(&lap(options), each);
    }
}

#[test]
fn labels_are_shuffled() {
    let game = lap("size=3x3,regions=3");
    let drawn = draws(&game, 3000).map(|board| naive::labels_of(&board));
    assert_even(naive::boards(&game), drawn, "labelled boards");
}

#[test]
fn the_mean_cut_edges_are_the_exact_ones() {
    for (options, count, exact) in [
        ("size=6x6,regions=2", 600, 19.34191),
        ("size=6x6", 600, 23.60170),
        ("regions=2", 150, 37.78419),
        ("", 300, 41.56281),
    ] {
        let error = cut_edge_error(&lap(options), count, exact);
        assert!(error.abs() < 3.5, "{options}: {error}");
    }
}

#[test]
#[ignore = "takes a minute or two"]
fn the_draw_is_uniform_under_all_rules() {
    games_up_to(20)
        .iter()
        .for_each(|game| assert_divisions_are_even(game, 20));
    let mut errors = Vec::new();
    for game in games_up_to(100) {
        let (width, height) = (game.size().width(), game.size().height());
        // Where counting is slow or refused, the board turned on its side must give the same.
        let error = if width.min(height) + game.regions() <= 12
            && width.min(height) * game.regions() < 32
        {
            cut_edge_error(&game, 250, game.census().unwrap().mean_cut_edges)
        } else {
            let turned = lap(&format!("size={height}x{width},regions={}", game.regions()));
            let mut stream = Stream::new(0);
            let turned = (0..250).map(|_| turned.draw(&mut stream).unwrap());
            lean_error(draws(&game, 250).zip(turned))
        };
        assert!(error.abs() < 4.0, "{}: {error}", name(&game));
        errors.push(error);
    }
    let overall = errors.iter().sum::<f64>() / (errors.len() as f64).sqrt();
    println!("{} rules, overall error {overall:.2}", errors.len());
    assert!(overall.abs() < 4.0);
}

/// The chain starts from rows. If it remembered them, the top corners of a board would share a region
/// more often than the left corners of the board turned on its side. This is that excess, in
/// standard errors.
fn lean_error(pairs: impl Iterator<Item = (Board, Board)>) -> f64 {
    let (mut excess, mut differing) = (0.0, 0.0f64);
    for (board, turned) in pairs {
        let last = board.to_string().find('/').unwrap() - 1;
        let joins = |board: &Board, far| board.region_at(far) == board.region_at(Cell::new(0, 0));
        let lean = f64::from(joins(&board, Cell::new(last, 0)))
            - f64::from(joins(&turned, Cell::new(0, last)));
        (excess, differing) = (excess + lean, differing + lean.abs());
    }
    excess / differing.sqrt().max(1.0)
}

#[test]
fn a_seed_keeps_its_boards() {
    // If this changes on purpose, `Lap::DRAW_VERSION` must rise.
    let mut hash = Sha256::new();
    let thin = lap("size=2x10,regions=5");
    for (game, count) in [
        (lap(""), 200),
        (thin, 200),
        (lap("size=10x10,regions=2"), 5),
    ] {
        draws(&game, count).for_each(|board| hash.update(board.to_string()));
    }
    let hex: String = hash.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    assert_eq!(hex, "abf49bc6a9509cd6");
}
