//! The draw is uniform, repeats from its seed, and refuses what it cannot do.

use std::collections::HashMap;

use fogbench::battleship::{Battleship, Cells};
use fogbench::{Cell, Game, Stream};
use sha2::{Digest, Sha256};

use super::naive::{Rules, Ship, board_of};
use super::{assert_refused, game};

/// A chi-square test that the draw gives just these layouts, each as often as the others.
fn assert_uniform(game: &Battleship, layouts: &[Vec<Ship>], each: usize, stream: &mut Stream) {
    let boards = layouts.iter().map(|ships| (board_of(game, ships), 0.0));
    let mut counts: HashMap<_, f64> = boards.collect();
    assert_eq!(counts.len(), layouts.len());
    for _ in 0..each * layouts.len() {
        let board = game.draw(stream).unwrap();
        *counts
            .get_mut(&board)
            .unwrap_or_else(|| panic!("{game:?} {board}")) += 1.0;
    }
    let (each, freedom) = (each as f64, (layouts.len() - 1) as f64);
    let chi2: f64 = counts
        .values()
        .map(|n| (n - each) * (n - each) / each)
        .sum();
    assert!(
        chi2 <= freedom + 6.0 * (2.0 * freedom).sqrt(),
        "{game:?}: {chi2} on {freedom}"
    );
    assert!(counts.values().all(|&n| n > 0.0), "{game:?}");
}

/// A unit test of the draw checks that these games take its three different paths.
#[test]
fn every_way_to_draw_is_uniform() {
    for (fleet, touch, shape, known) in [
        (vec![2, 3], "any", "straight", Some(264)),
        (vec![2, 2], "any", "straight", Some(224)),
        (vec![1, 2, 3], "none", "straight", None),
        (vec![1, 1, 1, 1, 3], "corners", "bent", None),
        (vec![4, 4, 4, 4], "any", "bent", Some(117)),
    ] {
        let (width, height, sunk) = (4, 4, "plain");
        let rules = Rules {
            named: "no",
            width,
            height,
            fleet,
            touch,
            shape,
            sunk,
        };
        let layouts = rules.layouts(100_000).unwrap();
        assert!(known.is_none_or(|known| layouts.len() == known));
        assert_uniform(&game(&rules.spec()), &layouts, 100, &mut Stream::new(7));
    }
}

#[test]
fn random_rules_are_drawn_uniformly_or_truly_cannot_fit() {
    let stream = &mut Stream::new(8);
    let (mut drawn, mut refused) = (0, 0);
    for _ in 0..300 {
        let rules = Rules::random(stream, 5, 5);
        let Some(layouts) = rules.layouts(400) else {
            continue;
        };
        if layouts.is_empty() {
            assert_refused(Battleship::from_spec(&rules.spec()), "cannot fit");
            refused += 1;
        } else {
            assert_uniform(&game(&rules.spec()), &layouts, 20, stream);
            drawn += 1;
        }
    }
    assert!(drawn > 60 && refused > 60, "{drawn} and {refused}");
}

/// Redraws the whole fleet on a clash, which is plainly uniform.
fn slow_draw(game: &Battleship, stream: &mut Stream) -> Cells {
    loop {
        let ships = game
            .fleet()
            .iter()
            .try_fold(Cells::EMPTY, |taken, &length| {
                let ship = *stream.pick(game.placements(length))?;
                (!game.berth(ship).meets(taken)).then_some(taken | ship)
            });
        if let Some(occupied) = ships {
            return occupied;
        }
    }
}

/// Placing ships one by one with retries puts too few on the rim, and would fail this.
#[test]
fn the_presets_use_the_rim_as_whole_fleet_redrawing_does() {
    for (spec, boards) in [("torpedo", 10_000), ("russian", 500)] {
        let (game, stream) = (game(spec), &mut Stream::new(9));
        let last = game.size().width() - 1;
        let on_rim = |ships: Cells| {
            let is_on_rim =
                |cell: &Cell| cell.x().is_multiple_of(last) || cell.y().is_multiple_of(last);
            ships.iter().filter(is_on_rim).count() as f64
        };
        let gaps = (0..boards).map(|_| {
            on_rim(game.draw(stream).unwrap().occupied()) - on_rim(slow_draw(&game, stream))
        });
        let (sum, squares) = gaps.fold((0.0, 0.0), |(sum, squares), gap| {
            (sum + gap, squares + gap * gap)
        });
        assert!(sum * sum < 16.0 * squares, "{spec}: {sum} over {boards}");
    }
}

#[test]
fn a_refusal_says_whether_the_fleet_fits() {
    let fleet = |size, ships| Vec::from_iter(std::iter::repeat_n(size, ships)).join("+");
    for (options, words) in [
        ("size=4x4".to_owned(), "cannot fit"),
        ("size=3x3,fleet=3+3+3+1".to_owned(), "cannot fit"),
        (format!("fleet={},touch=none", fleet("1", 26)), "cannot fit"),
        (format!("size=6x6,fleet={}", fleet("4", 9)), "cannot fit"),
        (
            format!("size=8x7,fleet={}", fleet("2", 26)),
            "fits, but is too tight",
        ),
    ] {
        assert_refused(Battleship::from_spec(&format!("classic:{options}")), words);
    }
}

#[test]
fn the_extreme_boards_can_be_drawn() {
    let sixteens = format!("size=16x16,fleet=16{}", "+16".repeat(15));
    for options in [
        "size=1x1,fleet=1",
        "size=1x16,fleet=5+4+3+1,touch=none",
        "size=5x5",
        &sixteens,
    ] {
        let game = game(&format!("classic:{options}"));
        game.check_board(&game.draw(&mut Stream::new(0)).unwrap())
            .unwrap();
    }
}

/// Stored runs name their boards by seed. If these must change, raise `DRAW_VERSION`.
#[test]
fn seeds_give_the_boards_that_they_always_have() {
    let hashes = [
        "torpedo",
        "classic",
        "russian",
        "classic:size=4x4,fleet=4+4+4+4,shape=bent",
    ]
    .map(|spec| {
        let (game, mut hash) = (game(spec), Sha256::new());
        for seed in 0..3000 {
            hash.update(game.draw(&mut Stream::new(seed)).unwrap().to_string());
        }
        String::from_iter(
            hash.finalize()[..6]
                .iter()
                .map(|byte| format!("{byte:02x}")),
        )
    });
    assert_eq!(Battleship::DRAW_VERSION, 1);
    assert_eq!(
        hashes,
        [
            "d5cdf9f4958f",
            "9fb30c6dea8b",
            "054f1757e257",
            "eb25b51bb8c7"
        ]
    );
}
