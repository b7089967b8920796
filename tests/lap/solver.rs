//! The solver, the prover and the look ahead, against brute force.

use std::collections::BTreeMap;

use fogbench::lap::{Board, Candidates, Lap, Prover, Solver};
use fogbench::{Game, Reasoner, Stream, View};

use super::naive::{self, Labels};
use super::{TWINS, games_up_to, lap, name};

fn fire(view: &mut View<Lap>, board: &Board, stream: &mut Stream) {
    let window = view.random_shot(stream).unwrap();
    view.record(window, board.answer(window).unwrap()).unwrap();
}

fn view_of(game: &Lap, turns: &[(&str, &str)]) -> View<Lap> {
    let mut view = View::new(game);
    for (shot, answer) in turns {
        view.record(
            game.parse_shot(shot).unwrap(),
            game.parse_answer(answer).unwrap(),
        )
        .unwrap();
    }
    view
}

fn sorted_labels(candidates: &Candidates) -> Vec<Labels> {
    let mut all: Vec<Labels> = candidates.boards().iter().map(naive::labels_of).collect();
    all.sort();
    all
}

fn parts(game: &Lap, boards: &[Labels], window: fogbench::lap::Window) -> Vec<Vec<Labels>> {
    let mut parts: BTreeMap<_, Vec<Labels>> = BTreeMap::new();
    for board in boards {
        parts
            .entry(naive::answer(game, board, window))
            .or_default()
            .push(board.clone());
    }
    parts.into_values().collect()
}

#[test]
fn lists_entropies_and_certainty_are_those_of_brute_force() {
    let mut stream = Stream::new(3);
    let extras = [
        "size=4x4,regions=2,claims=exact",
        "size=6x3,regions=3,claims=exact",
    ]
    .map(lap);
    for game in games_up_to(16).into_iter().chain(extras) {
        let mut all = naive::boards(&game);
        all.sort();
        let mut solver = Solver::with_sizes(&game, 100, 100_000);
        for _ in 0..3 {
            let board = naive::board_of(&game, stream.pick(&all).unwrap()).unwrap();
            let (mut view, mut prover, mut left) =
                (View::new(&game), Prover::default(), all.clone());
            loop {
                let what = format!("{} {board} {view:?}", name(&game));
                let is_decided = naive::is_decided(&game, &left);
                assert_eq!(
                    prover.final_claim(&view).unwrap().is_some(),
                    is_decided,
                    "{what}"
                );
                let candidates = solver.candidates(&view);
                assert_eq!(candidates.final_claim().is_some(), is_decided, "{what}");
                if !view.turns().is_empty() {
                    assert_eq!(sorted_labels(candidates), left, "{what}");
                    let listed = Candidates::list(&view, left.len()).unwrap();
                    assert_eq!(sorted_labels(&listed), left, "{what}");
                    assert!(Candidates::list(&view, left.len() - 1).is_none());
                    assert_entropies(&game, &listed, &left);
                }
                if is_decided {
                    break;
                }
                fire(&mut view, &board, &mut stream);
                left.retain(|labels| naive::fits(&view, labels));
            }
        }
    }
}

fn assert_entropies(game: &Lap, candidates: &Candidates, boards: &[Labels]) {
    for &window in game.shots() {
        let parts = parts(game, boards, window);
        let shares = parts
            .iter()
            .map(|part| part.len() as f64 / boards.len() as f64);
        let entropy: f64 = shares.map(|share| -share * share.log2()).sum();
        let split = candidates
            .splits()
            .iter()
            .find(|split| split.window == window);
        assert_eq!(split.map_or(1, |split| split.answers), parts.len());
        assert!((split.map_or(0.0, |split| split.entropy) - entropy).abs() < 1e-3);
    }
    assert!(
        candidates
            .splits()
            .is_sorted_by(|a, b| a.entropy >= b.entropy)
    );
}

#[test]
fn the_search_finds_the_published_number_of_divisions() {
    let view = View::new(&lap("size=6x6,regions=2"));
    assert_eq!(
        Candidates::list(&view, 200_000).unwrap().boards().len(),
        2 * 80_518
    );
}

#[test]
fn the_search_never_loses_the_hidden_board_of_a_large_game() {
    let mut stream = Stream::new(4);
    for options in [
        "",
        "regions=2",
        "size=10x10",
        "size=10x10,regions=2",
        "size=9x10,regions=6",
    ] {
        let game = lap(options);
        for bias in [-4, 0, 3] {
            let (board, mut view) = (game.draw_biased(bias, &mut stream), View::new(&game));
            (0..game.shots().len() * 2 / 5).for_each(|_| fire(&mut view, &board, &mut stream));
            let listed = loop {
                match Candidates::list(&view, 100) {
                    Some(listed) => break listed,
                    None => fire(&mut view, &board, &mut stream),
                }
            };
            assert!(listed.boards().contains(&board), "{board} {view:?}");
            for labels in sorted_labels(&listed) {
                assert!(naive::is_legal(&game, &labels) && naive::fits(&view, &labels));
            }
        }
    }
}

#[test]
fn a_sample_gives_the_chances_of_the_exact_list() {
    let game = lap("size=6x6");
    let view = view_of(&game, &[("C3", "0,2,1,1"), ("A1", "3,1,0,0")]);
    let exact = Candidates::list(&view, 100_000).unwrap();
    let mut solver = Solver::with_sizes(&game, 5000, 100);
    let sample = solver.candidates(&view);
    assert!(!sample.is_complete() && sample.final_claim().is_none());
    for labels in sorted_labels(sample) {
        assert!(naive::is_legal(&game, &labels) && naive::fits(&view, &labels));
    }
    for cell in game.size().cells() {
        assert!((exact.chances(cell).iter().sum::<f64>() - 1.0).abs() < 1e-9);
        for (sampled, exact) in sample.chances(cell).into_iter().zip(exact.chances(cell)) {
            assert!((sampled - exact).abs() < 0.05, "{cell}: {sampled} {exact}");
        }
    }
}

#[test]
fn candidates_depend_on_the_view_alone() {
    let (game, mut stream) = (lap(""), Stream::new(5));
    let fresh = |game| Solver::with_sizes(game, 100, 100);
    let other_game = lap("size=4x4");
    let mut veteran = fresh(&other_game);
    for _ in 0..2 {
        let (board, mut view) = (game.draw(&mut stream).unwrap(), View::new(&game));
        for _ in 0..5 {
            veteran.candidates(&view);
            fire(&mut view, &board, &mut stream);
        }
        assert_eq!(
            veteran.candidates(&view).boards(),
            fresh(&game).candidates(&view).boards()
        );
    }
}

#[test]
fn a_very_rare_answer_still_has_boards_and_chances() {
    for (options, board, shots) in [
        (
            "",
            "44444333/42434313/42433311/42431331/42331111/42322221/42321121/42222111",
            "E7 B6 A7",
        ),
        (
            "size=9x10,regions=6",
            "411111111/411411222/444413222/433313222/466313332/\
             446333222/446332265/456636665/456666565/555555555",
            "B5 H7 D5",
        ),
    ] {
        let game = lap(options);
        let (board, mut view) = (game.parse_board(board).unwrap(), View::new(&game));
        for shot in shots.split(' ') {
            view.fire(&board, game.parse_shot(shot).unwrap()).unwrap();
        }
        // The released bots' moves rest on this.
        assert!(Solver::new(&game).candidates(&view).boards().is_empty());

        let mut reasoner = Reasoner::new(&game).unwrap();
        reasoner.set_effort(0.01);
        assert!(reasoner.outlook(&view).unwrap().margins().is_some());
        for found in reasoner.sample(&view, 20, &mut Stream::new(1)).unwrap() {
            let labels = naive::labels_of(&found);
            assert!(naive::is_legal(&game, &labels) && naive::fits(&view, &labels));
        }
    }
}

#[test]
fn answers_that_no_board_fits_are_reported() {
    let game = lap("");
    let mut solver = Solver::with_sizes(&game, 100, 100);
    let corners = |a, b| [("A1", a), ("G7", a), ("G1", b), ("A7", b)];
    for turns in [
        &[("A1", "4,0,0,0"), ("B1", "0,4,0,0")][..],
        // Too far apart for 16 cells, and bound to cross.
        &corners("4,0,0,0", "0,4,0,0"),
        &["A1", "C1", "E1", "G1", "A3"].map(|shot| (shot, "4,0,0,0")),
    ] {
        let view = view_of(&game, turns);
        let candidates = solver.candidates(&view);
        assert!(candidates.is_impossible(), "{view:?}");
        assert!(candidates.best_claim().is_none() && candidates.plan(1000).is_none());
        assert!(
            candidates
                .greedy_shot(&view)
                .unwrap_err()
                .to_string()
                .contains("no board fits")
        );
        assert!(Prover::default().final_claim(&view).is_err());
    }
}

#[test]
fn twins_are_certain_under_fair_and_a_coin_toss_under_exact() {
    for (claims, chance) in [("fair", 1.0), ("exact", 0.5)] {
        let (game, mut stream) = (lap(&format!("claims={claims}")), Stream::new(6));
        let (board, mut view) = (game.parse_board(TWINS[0]).unwrap(), View::new(&game));
        (0..49).for_each(|_| fire(&mut view, &board, &mut stream));
        let twins = Candidates::list(&view, 10).unwrap();
        assert_eq!(twins.best_claim().unwrap().1, chance);
        for claim in [
            twins.final_claim(),
            Prover::default().final_claim(&view).unwrap(),
        ] {
            assert!(TWINS.contains(&claim.unwrap().to_string().as_str()));
        }
    }
}

/// The fewest shots, summed over `boards`, of all decision trees.
fn fewest_shots(game: &Lap, boards: &[Labels]) -> usize {
    if naive::is_decided(game, boards) {
        return 0;
    }
    let splits = game
        .shots()
        .iter()
        .map(|&window| parts(game, boards, window));
    let cost = |parts: Vec<Vec<Labels>>| {
        parts
            .iter()
            .map(|part| fewest_shots(game, part))
            .sum::<usize>()
    };
    boards.len()
        + splits
            .filter(|parts| parts.len() > 1)
            .map(cost)
            .min()
            .unwrap()
}

#[test]
fn a_plan_with_enough_work_is_optimal() {
    let (game, mut stream, mut beats_greedy) = (lap("size=5x4,regions=2"), Stream::new(8), 0);
    for _ in 0..25 {
        let (board, mut view) = (game.draw(&mut stream).unwrap(), View::new(&game));
        let candidates = loop {
            fire(&mut view, &board, &mut stream);
            if let Some(candidates) = Candidates::list(&view, 20) {
                break candidates;
            }
        };
        let boards = sorted_labels(&candidates);
        let total = |work| {
            let mean = candidates.plan(work).map_or(0.0, |plan| plan.mean_shots);
            (mean * boards.len() as f64).round() as usize
        };
        assert_eq!(total(u64::MAX), fewest_shots(&game, &boards), "{view:?}");
        beats_greedy += usize::from(total(u64::MAX) < total(0));
    }
    assert!(beats_greedy > 0);
}
