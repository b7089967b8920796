//! The chart never rules out the truth, and its densities are those of plain counting.

use fogbench::battleship::{Answer, Battleship, Cells, Chart, Sunk, Touch};
use fogbench::{Cell, Game, Stream, View};

use super::game;
use super::naive::{Rules, steps};

fn chart_after(spec: &str, turns: &str) -> Chart {
    let game = game(spec);
    let (mut view, mut chart) = (View::new(&game), Chart::new(&game));
    for (shot, answer) in turns.split(", ").map(|turn| turn.split_once(' ').unwrap()) {
        view.record(shot.parse().unwrap(), game.parse_answer(answer).unwrap())
            .unwrap();
    }
    chart.update(&view);
    chart
}

fn cells(names: &str) -> Cells {
    names
        .split_whitespace()
        .map(|name| name.parse::<Cell>().unwrap())
        .collect()
}

#[test]
fn an_ambiguous_sinking_stays_open_until_another_settles_it() {
    let turns = "a1 hit, c1 hit, b1 sunk 2";
    let chart = chart_after("classic", turns);
    assert_eq!(
        (chart.wrecks(), chart.wounded()),
        (cells("b1"), cells("a1 c1"))
    );
    let chart = chart_after("classic", &format!("{turns}, a2 hit, a3 sunk 3"));
    assert_eq!(chart.wrecks(), cells("a1 a2 a3 b1 c1"));
    assert_eq!(Vec::from_iter(chart.afloat()), [3, 4, 5]);
}

#[test]
fn a_sunk_ship_lies_within_the_hits_made_before_it_sank() {
    let chart = chart_after("classic", "a1 hit, b1 sunk 2, c1 hit");
    assert_eq!(
        (chart.wrecks(), chart.wounded()),
        (cells("a1 b1"), cells("c1"))
    );
}

#[test]
fn the_touch_rule_clears_water() {
    let cleared = |spec, turns| game(spec).cells() - chart_after(spec, turns).open();
    assert_eq!(cleared("classic:fleet=2+1", "a1 sunk 1"), cells("a1"));
    assert_eq!(cleared("torpedo", "a1 sunk"), cells("a1 b1 a2"));
    assert_eq!(cleared("russian", "a1 sunk"), cells("a1 b1 a2 b2"));
    assert_eq!(cleared("russian", "b1 hit"), cells("b1 a2 c2"));
    assert_eq!(
        cleared("classic:touch=corners", "a1 hit, b1 hit"),
        cells("a1 b1 a2 b2")
    );
}

#[test]
fn leads_follow_a_line_while_they_can() {
    let leads = |turns| chart_after("classic", turns).leads();
    assert_eq!(leads("b2 hit, b1 miss"), cells("a2 c2 b3"));
    assert_eq!(leads("b2 hit, b3 hit"), cells("b1 b4"));
    assert_eq!(leads("a1 hit, b1 hit, c1 miss"), cells("a2 b2"));
}

/// The cells of `among` with the highest count above zero.
fn highest(among: Cells, count: impl Fn(Cell) -> usize) -> Cells {
    let counts = Vec::from_iter(among.iter().map(|cell| (cell, count(cell))));
    let most = counts.iter().fold(1, |most, count| count.1.max(most));
    counts
        .iter()
        .filter(|count| count.1 == most)
        .map(|count| count.0)
        .collect()
}

fn check_counts(game: &Battleship, chart: &Chart, is_certain: bool) {
    let (open, wounded) = (chart.open(), chart.wounded());
    let fitting = |length| {
        game.placements(length)
            .iter()
            .copied()
            .filter(|ship| ship.is_within(open | wounded))
    };
    let all = Vec::from_iter(chart.afloat().flat_map(fitting));
    let cover = |ships: &[Cells], cell| ships.iter().filter(|ship| ship.contains(cell)).count();
    assert_eq!(
        chart.densest(open),
        highest(open, |cell| cover(&all, cell)),
        "{game:?} {chart:?}"
    );
    assert_eq!(
        chart.roomy(),
        all.iter().fold(Cells::EMPTY, |roomy, &ship| roomy | ship) & open
    );
    let shelter = |cell| 10 - (game.berth(Cells::of(cell)) & open).len();
    assert_eq!(chart.sheltered(), highest(open, shelter));
    if is_certain {
        let explained =
            |ship: &Cells| match ship.meets(open) && !game.berth(*ship).meets(wounded - *ship) {
                true => (*ship & wounded).len(),
                false => 0,
            };
        let most = all.iter().map(explained).fold(1, usize::max);
        let best = Vec::from_iter(all.iter().copied().filter(|ship| explained(ship) == most));
        let beside = open
            .iter()
            .filter(|&cell| wounded.iter().any(|hit| steps(cell, hit).0 == 1));
        assert_eq!(
            chart.densest_leads(),
            highest(beside.collect(), |cell| cover(&best, cell)),
            "{game:?} {chart:?}"
        );
    }
}

#[test]
fn the_chart_is_true_after_any_shots() {
    let stream = &mut Stream::new(10);
    for round in 0..300 {
        let game = match round % 10 {
            0 => game("classic"),
            // More readings of the sinkings than the chart keeps.
            1 => game("classic:size=6x5,fleet=4+4+3+3+2+2+1,shape=bent,sunk=plain"),
            2 => Rules::playable(stream, 16, 6).1,
            _ => Rules::playable(stream, 8, 8).1,
        };
        let board = game.draw(stream).unwrap();
        let (mut view, mut chart) = (View::new(&game), Chart::new(&game));
        while !game.is_solved(&view) {
            if stream.below(1 + game.size().area() / 20) == 0 {
                chart.update(&view);
                let hits = view.notes().hits();
                let afloat = Vec::from_iter(board.ships().filter(|ship| !ship.is_within(hits)));
                let live = afloat.iter().fold(Cells::EMPTY, |all, &ship| all | ship);
                assert!((live - hits).is_within(chart.roomy()), "{game:?} {view:?}");
                assert!(chart.wrecks().is_within(hits - live));
                assert_eq!(chart.wounded(), hits - chart.wrecks());
                for size in afloat.iter().map(|ship| ship.len()) {
                    let truly = afloat.iter().filter(|ship| ship.len() == size).count();
                    assert!(chart.afloat().filter(|&length| length == size).count() >= truly);
                }
                let tells_wrecks = game.is_named() || game.sunk() == Sunk::Cells;
                let lie_apart = game.touch() != Touch::Any && game.sunk() != Sunk::None;
                let is_certain = tells_wrecks || lie_apart || afloat.len() == game.fleet().len();
                assert!(
                    !is_certain
                        || (chart.wounded() == hits & live
                            && chart.afloat().count() == afloat.len())
                );
                check_counts(&game, &chart, is_certain);
            }
            let shot = view.random_shot(stream).unwrap();
            view.record(shot, game.answer(&board, shot, view.notes()))
                .unwrap();
        }
    }
}

#[test]
fn false_answers_never_lead_to_a_cell_that_was_shot() {
    let stream = &mut Stream::new(11);
    for _ in 0..100 {
        let (_, game) = Rules::playable(stream, 8, 5);
        let (mut view, mut chart) = (View::new(&game), Chart::new(&game));
        while let Some(shot) = view.random_shot(stream) {
            let length = [1, 2, 3, 40, 255][stream.below(5)];
            let answers = [
                Answer::Miss,
                Answer::Hit,
                Answer::Hit,
                Answer::Sunk(None),
                Answer::Sunk(Some(length)),
            ];
            view.record(shot, *stream.pick(&answers).unwrap()).unwrap();
            chart.update(&view);
            let offered = chart.roomy()
                | chart.leads()
                | chart.densest_leads()
                | chart.densest(chart.sheltered());
            assert!(offered.is_within(game.cells() - view.notes().fired()));
        }
    }
}
