//! Chances, their margins and sampled boards, against exact answers.

use std::collections::HashMap;

use fogbench::battleship::Battleship;
use fogbench::lap::{Candidates, Lap};
use fogbench::{Game, Reasoner, Stream, View};

/// A view of `board` after `shots` shots at random.
fn view_of<G: Game>(game: &G, board: &G::Board, shots: usize, stream: &mut Stream) -> View<G> {
    let mut view = View::new(game);
    for _ in 0..shots {
        let shot = view.random_shot(stream).unwrap();
        view.record(shot, game.answer(board, shot, view.notes()))
            .unwrap();
    }
    view
}

fn fits<G: Game>(view: &View<G>, board: &G::Board) -> bool {
    let (game, mut again) = (view.game(), View::new(view.game()));
    for turn in view.turns() {
        again
            .record(turn.shot, game.answer(board, turn.shot, again.notes()))
            .unwrap();
    }
    game.check_board(board).is_ok() && again.turns() == view.turns()
}

#[test]
fn mirror_cells_of_lap_have_the_same_chance() {
    let game = Lap::from_spec("lap").unwrap();
    let mut view = View::new(&game);
    let (shot, answer) = (game.parse_shot("B2"), game.parse_answer("0,2,1,1"));
    view.record(shot.unwrap(), answer.unwrap()).unwrap();
    let outlook = Reasoner::new(&game).unwrap().outlook(&view).unwrap();
    for cell in [3 * 8 + 7, 7 * 8 + 3] {
        let (chance, margin) = (
            outlook.chances()[0][cell],
            outlook.margins().unwrap()[0][cell],
        );
        assert!(
            (chance - 0.49).abs() < 0.03 && margin < 0.03,
            "{chance} ± {margin}"
        );
    }
}

#[test]
fn the_margins_of_lap_cover_the_exact_chances() {
    let (game, mut stream) = (Lap::from_spec("lap:size=6x6").unwrap(), Stream::new(1));
    let mut reasoner = Reasoner::new(&game).unwrap();
    reasoner.set_effort(0.05);
    let (mut covered, mut all) = (0, 0);
    while all < 3000 {
        let view = view_of(&game, &game.draw(&mut stream).unwrap(), 3, &mut stream);
        let outlook = reasoner.outlook(&view).unwrap();
        let Some((margins, exact)) = outlook.margins().zip(Candidates::list(&view, 50_000)) else {
            continue;
        };
        for (at, cell) in game.size().cells().enumerate() {
            for (region, truth) in exact
                .chances(cell)
                .into_iter()
                .enumerate()
                .filter(|(_, truth)| *truth > 0.0)
            {
                let error = (outlook.chances()[region][at] - truth).abs();
                (covered, all) = (covered + u32::from(error <= margins[region][at]), all + 1);
            }
        }
    }
    let share = f64::from(covered) / f64::from(all);
    assert!((0.91..0.99).contains(&share), "{share}");
}

#[test]
fn the_margins_of_battleship_cover_what_mirror_cells_differ_by() {
    let game = Battleship::from_spec("classic:size=14x14,shape=bent").unwrap();
    let outlook = Reasoner::new(&game)
        .unwrap()
        .outlook(&View::new(&game))
        .unwrap();
    let (chances, margins) = (&outlook.chances()[0], &outlook.margins().unwrap()[0]);
    let is_covered = |&at: &usize| {
        (chances[at] - chances[195 - at]).abs() <= margins[at].hypot(margins[195 - at])
    };
    let covered = (0..98).filter(is_covered).count();
    assert!(
        covered >= 88 && margins.iter().all(|&margin| margin < 0.1),
        "{covered}"
    );
}

#[test]
fn a_long_estimate_can_be_stopped() {
    let game = Lap::from_spec("lap").unwrap();
    let mut reasoner = Reasoner::new(&game).unwrap();
    reasoner.stop_when(|| true);
    let error = reasoner.outlook(&View::new(&game)).err().unwrap();
    assert_eq!(error.kind(), fogbench::ErrorKind::Cancelled);
}

#[test]
fn sampled_fleets_fit_the_view_and_are_equally_likely() {
    let mut stream = Stream::new(2);
    for spec in [
        "classic:size=4x4,fleet=3+2+2,sunk=plain",
        "torpedo",
        "classic:size=5x5,fleet=3+2+1,touch=none",
    ] {
        let game = Battleship::from_spec(spec).unwrap();
        let mut reasoner = Reasoner::new(&game).unwrap();
        for _ in 0..6 {
            let shots = game.shots().len() * 3 / 5;
            let view = view_of(&game, &game.draw(&mut stream).unwrap(), shots, &mut stream);
            let layouts = reasoner.outlook(&view).unwrap().boards().unwrap() as f64;
            let mut counts = HashMap::new();
            for board in reasoner.sample(&view, 2000, &mut stream).unwrap() {
                assert!(fits(&view, &board), "{board} in {view:?}");
                *counts.entry(board.to_string()).or_insert(0.0) += 1.0;
            }
            let squares: f64 = counts.values().map(|count| count * count).sum();
            let chi_square = squares * layouts / 2000.0 - 2000.0;
            assert!(
                chi_square < layouts + 5.0 * (2.0 * layouts).sqrt(),
                "{chi_square} of {layouts}"
            );
        }
    }
}

#[test]
fn sampled_divisions_fit_the_view_and_a_false_answer_is_an_error() {
    let (game, mut stream) = (Lap::from_spec("lap").unwrap(), Stream::new(3));
    let (mut reasoner, board) = (
        Reasoner::new(&game).unwrap(),
        game.draw(&mut stream).unwrap(),
    );
    for shots in [0, 5, 25] {
        let view = view_of(&game, &board, shots, &mut stream);
        let boards = reasoner.sample(&view, 50, &mut stream).unwrap();
        assert!(boards.iter().all(|board| fits(&view, board)));
    }
    let mut view = View::new(&game);
    for (shot, answer) in [("A1", "4,0,0,0"), ("B1", "0,4,0,0")] {
        view.record(
            game.parse_shot(shot).unwrap(),
            game.parse_answer(answer).unwrap(),
        )
        .unwrap();
    }
    assert!(reasoner.outlook(&view).is_err() && reasoner.sample(&view, 1, &mut stream).is_err());
}
