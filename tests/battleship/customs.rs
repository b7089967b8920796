//! Answers that tell more or less than usual: `sunk=none`, `sunk=cells` and `named=yes`.

use std::collections::{BTreeMap, BTreeSet};

use fogbench::battleship::{Battleship, Posterior};
use fogbench::{Cell, Game, Stream, View};

use super::naive::{Rules, Ship};
use super::{assert_refused, game};
use crate::common::{Scratch, number};

/// Every combination of the options that bear on a hunt, each on two small boards.
fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for sunk in ["length", "plain", "none", "cells"] {
        for named in ["no", "yes"] {
            for touch in ["any", "corners", "none"] {
                for shape in ["straight", "bent"] {
                    let width = if touch == "any" { 3 } else { 4 };
                    all.extend([vec![1, 2, 2], vec![2, 3]].map(|fleet| Rules {
                        width,
                        height: 3,
                        fleet,
                        touch,
                        shape,
                        sunk,
                        named,
                    }));
                }
            }
        }
    }
    all
}

/// The layouts by their answer to the last of `shots`.
fn piles<'a>(
    rules: &Rules,
    layouts: &[&'a Vec<Ship>],
    shots: &[Cell],
) -> BTreeMap<String, Vec<&'a Vec<Ship>>> {
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for &layout in layouts {
        piles
            .entry(rules.answer(layout, shots))
            .or_default()
            .push(layout);
    }
    piles
}

fn count_on(layouts: &[&Vec<Ship>], cell: Cell) -> usize {
    let ships = layouts.iter().copied().flatten();
    ships.filter(|ship| ship.contains(&cell)).count()
}

#[test]
fn chances_and_counts_are_those_of_brute_force() {
    let stream = &mut Stream::new(1);
    for rules in all_rules() {
        let (game, all) = (game(&rules.spec()), rules.layouts(10_000).unwrap());
        // One for all hunts, so that it must also take turns back.
        let mut posterior = Posterior::new(&game);
        let mut heard = BTreeSet::new();
        for _ in 0..6 {
            let (truth, mut left) = (stream.pick(&all).unwrap(), Vec::from_iter(&all));
            let (mut view, mut shots) = (View::new(&game), Vec::new());
            while !game.is_solved(&view) {
                let chances = posterior.chances(&view, stream).unwrap();
                assert_eq!(
                    chances.layouts(),
                    Some(left.len() as u128),
                    "{game:?} {view:?}"
                );
                for cell in game.size().cells() {
                    let chance = count_on(&left, cell) as f64 / left.len() as f64;
                    assert_eq!(chances.of(cell), chance, "{game:?} {view:?} {cell}");
                }
                let shot = view.random_shot(stream).unwrap();
                shots.push(shot);
                let mut piles = piles(&rules, &left, &shots);
                heard.extend(piles.keys().cloned());
                // A person may name equal ships in any order.
                for answer in heard
                    .iter()
                    .filter(|_| rules.named == "no" || rules.fleet.len() == 2)
                {
                    let mut told = view.clone();
                    told.record(shot, game.parse_answer(answer).unwrap())
                        .unwrap();
                    let fits = posterior.chances(&told, stream).is_some();
                    assert_eq!(fits, piles.contains_key(answer), "{game:?} {told:?}");
                }
                let answer = rules.answer(truth, &shots);
                view.record(shot, game.parse_answer(&answer).unwrap())
                    .unwrap();
                left = piles.remove(&answer).unwrap();
            }
        }
    }
}

/// The shots that `layouts` still need together, if each is the best of those that `offer` makes.
fn shots_needed(
    rules: &Rules,
    layouts: &[&Vec<Ship>],
    shots: &[Cell],
    offer: fn(Vec<(usize, Cell)>) -> Vec<Cell>,
) -> usize {
    let cells = BTreeSet::from_iter(layouts.iter().copied().flatten().flatten().copied());
    let open = cells.into_iter().filter(|cell| !shots.contains(cell));
    let counts = open.map(|cell| (count_on(layouts, cell), cell));
    let totals = offer(counts.collect()).into_iter().map(|shot| {
        let shots = [shots, &[shot]].concat();
        let piles = piles(rules, layouts, &shots).into_values();
        layouts.len()
            + piles
                .map(|pile| shots_needed(rules, &pile, &shots, offer))
                .sum::<usize>()
    });
    totals.min().unwrap_or(0)
}

#[track_caller]
fn check_exact_means(bot: &str, all: &[Rules], offer: fn(Vec<(usize, Cell)>) -> Vec<Cell>) {
    let scratch = Scratch::new();
    let games = String::from_iter(all.iter().map(|rules| format!(" --game {}", rules.spec())));
    scratch.ok(&format!(
        "solo{games} --bot {bot} --exact --threads 1 --out run"
    ));
    let rows = scratch.csv("run/solo.csv");
    assert_eq!(rows.len(), all.len());
    for (rules, row) in all.iter().zip(rows) {
        let layouts = rules.layouts(10_000).unwrap();
        let total = shots_needed(rules, &Vec::from_iter(&layouts), &[], offer);
        assert_eq!(number(&row, "hunts"), layouts.len() as f64, "{rules:?}");
        let found = number(&row, "mean_shots") * layouts.len() as f64;
        assert_eq!(found.round(), total as f64, "{rules:?}");
    }
}

#[test]
fn the_exact_mean_of_posterior_is_that_of_brute_force() {
    check_exact_means("posterior", &all_rules(), |counts| {
        let likeliest = counts.into_iter().rev().max_by_key(|count| count.0);
        Vec::from_iter(likeliest.map(|count| count.1))
    });
}

#[test]
fn planner_is_optimal_in_tiny_games() {
    let touching = all_rules().into_iter().filter(|rules| rules.touch == "any");
    let tiny = touching.map(|rules| Rules { height: 2, ..rules });
    check_exact_means("planner", &Vec::from_iter(tiny), |counts| {
        counts.into_iter().map(|count| count.1).collect()
    });
}

#[test]
fn every_shipped_bot_plays_under_every_kind_of_answer() {
    let (scratch, mut games) = (Scratch::new(), String::new());
    for options in [
        "sunk=none",
        "sunk=none,touch=none,shape=bent",
        "sunk=none,named=yes,hit=again",
        "sunk=cells,shape=bent",
        "sunk=cells,named=yes,shots=salvo",
        "sunk=plain,named=yes,touch=corners",
    ] {
        games += &format!(" --game classic:size=6x5,fleet=3+2+2+1,{options}");
    }
    let bots = "random hunt-target parity:hider=stepwise density:hider=edges \
                posterior:hider=evasive planner:effort=50 minimax:hider=minimax learner";
    let bots = String::from_iter(bots.split(' ').map(|bot| format!(" --bot {bot}")));
    scratch.ok(&format!(
        "tourney{games}{bots} --series 2 --rounds 1 --out run"
    ));
    let games = scratch.csv("run/games.csv");
    assert!(games.len() >= 6 * 28 * 2);
    assert!(games.iter().all(|game| game["ending"] == "solved"));
}

#[test]
fn answers_are_read_as_people_say_them() {
    for (spec, texts, read) in [
        (
            "hasbro",
            &["hit ship 0", "Hit, carrier!", "h ship0"][..],
            "hit ship 0",
        ),
        (
            "hasbro",
            &["sunk battleship", "sunk 4 ship 1", "s ship 1"],
            "sunk 4 ship 1",
        ),
        (
            "hasbro:sunk=plain",
            &["sunk submarine", "sunk 3 ship 3"],
            "sunk ship 3",
        ),
        ("hasbro:sunk=none", &["sunk destroyer"], "hit ship 4"),
        ("popgym", &["hit", "sunk", "sunk 3"], "hit"),
        (
            "classic:sunk=cells",
            &[
                "sunk b2 b3 b4",
                "sunk B4-B2",
                "süllyedt: b2,b3,b4",
                "убил Б2+Б4",
            ],
            "sunk B-2+B-3+B-4",
        ),
        ("torpedo:sunk=cells", &["s b1 a2 b2"], "sunk B-1+A-2+B-2"),
        (
            "hasbro:sunk=cells",
            &["sunk a1 b1 destroyer"],
            "sunk A-1+B-1 ship 4",
        ),
    ] {
        for text in texts {
            assert_eq!(
                game(spec).parse_answer(text).unwrap().to_string(),
                read,
                "{text}"
            );
        }
    }
}

#[test]
fn an_answer_that_lacks_what_the_rules_tell_is_refused() {
    for (spec, text, words) in [
        ("hasbro", "hit", "must name a ship from 0 to 4"),
        ("hasbro", "hit ship 5", "as in hit ship 0 and sunk 5 ship 0"),
        ("hasbro", "sunk 3 carrier", "names no ship of this fleet"),
        ("hasbro:fleet=3+2", "hit carrier", "is no answer"),
        ("classic", "hit ship 0", "is no answer"),
        ("classic", "sunk b2 b3", "is no answer"),
        ("popgym", "boom", "write miss or hit"),
        (
            "classic:sunk=cells",
            "sunk",
            "as in sunk A-1+B-1+C-1+D-1+E-1",
        ),
        ("classic:sunk=cells", "sunk 2", "must give the cells"),
        ("classic:sunk=cells", "sunk a1 b2", "must give the cells"),
        ("classic:sunk=cells", "sunk j1 k1", "must give the cells"),
        (
            "hasbro:sunk=cells",
            "sunk a1 b1 carrier",
            "must give the cells",
        ),
    ] {
        assert_refused(game(spec).parse_answer(text), words);
    }
}

#[test]
fn the_presets_are_classic_with_their_options() {
    for (preset, options) in [
        ("hasbro", "named=yes"),
        ("salvo", "shots=salvo"),
        ("popgym", "fleet=4+3+3+2,sunk=none"),
    ] {
        let specs = [preset.to_owned(), format!("classic:{options}")];
        let [short, long] = specs.map(|spec| format!("{:?}", Battleship::from_spec(&spec)));
        assert_eq!(short, long);
    }
}

#[test]
fn stepwise_draws_each_ship_evenly_from_the_places_that_are_left() {
    let share = |rules: &str, board: &str| {
        let boards = Scratch::new().ok(&format!(
            "boards --game classic:{rules} --hider stepwise -n 6000 --seed 1"
        ));
        boards.lines().filter(|line| line == &board).count() as f64 / 6000.0
    };
    // Of the triple's 4 places, an end leaves 2 to the single, and the others 1. Uniform has 1/6.
    assert!((share("size=6x1,fleet=3+1,touch=none", ".aaa.b") - 0.25).abs() < 0.02);
    // A pair in the middle leaves no place, and the fleet is begun again.
    assert!((share("size=4x1,fleet=2+1,touch=none", "aa.b") - 0.5).abs() < 0.02);
}
