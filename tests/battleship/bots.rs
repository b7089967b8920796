//! The simple seekers and the `edges` hider, through the command line.

use fogbench::battleship::Chart;
use fogbench::{Game, Stream, View};

use super::game;
use super::naive::Rules;
use crate::common::{Row, Scratch, number};

/// The rows of solo.csv, after checking that every hunt was solved.
#[track_caller]
fn solo(arguments: &str) -> Vec<Row> {
    let scratch = Scratch::new();
    scratch.ok(&format!("solo {arguments} --threads 1 --out run"));
    let rows = scratch.csv("run/solo.csv");
    assert!(rows.iter().all(|row| row["solved"] == row["hunts"]));
    rows
}

fn mean(arguments: &str) -> f64 {
    number(&solo(arguments)[0], "mean_shots")
}

#[test]
fn random_needs_what_chance_says() {
    for (game, ship_cells, cells) in [("torpedo", 10.0, 36.0), ("classic", 17.0, 100.0)] {
        let row = &solo(&format!("--game {game} --bot random --rounds 15000"))[0];
        let gap = number(row, "mean_shots") - ship_cells * (cells + 1.0) / (ship_cells + 1.0);
        assert!(
            gap.abs() < 4.0 * number(row, "sd") / number(row, "hunts").sqrt(),
            "{row:?}"
        );
    }
}

#[test]
fn the_seekers_are_as_strong_as_their_peers() {
    assert!(mean("--game classic --bot hunt-target --rounds 2000") < 59.0);
    assert!(mean("--game classic --bot parity --rounds 2000") < 50.5);
    assert!(mean("--game classic --bot density --rounds 20000") < 44.8);
    assert!(mean("--game torpedo --bot density --rounds 2000") < 24.0);
}

#[test]
fn edges_costs_density_dearly_and_stays_random() {
    assert!(mean("--game classic --bot density --hider edges --rounds 500") > 49.0);
    let boards = Scratch::new().ok("boards --game classic --hider edges -n 200");
    assert!(std::collections::BTreeSet::from_iter(boards.lines()).len() > 190);
}

#[test]
fn no_rules_and_no_foreign_shots_trip_a_bot() {
    let stream = &mut Stream::new(12);
    let extremes = [
        "size=1x1,fleet=1",
        "size=1x16,fleet=5+4+3+1,touch=none",
        "size=16x16,fleet=16+16+9+1",
        "size=16x16,fleet=5+5+4,shape=bent,touch=corners",
        "size=4x4,fleet=4+4+4+4,shape=bent,sunk=plain",
        "size=6x6,fleet=5+4+3+3+2+2+2+1+1,sunk=plain",
    ];
    let random = (0..24).map(|_| Rules::playable(stream, 12, 8).0.spec());
    let specs = extremes
        .iter()
        .map(|options| format!("classic:{options}"))
        .chain(random);
    let games = String::from_iter(
        std::collections::BTreeSet::from_iter(specs)
            .iter()
            .map(|spec| format!(" --game {spec}")),
    );
    let bots = ["random", "hunt-target", "parity", "density"]
        .map(|bot| format!(" --bot {bot} --bot {bot}:blunder=0.4"));
    let rows = solo(&format!(
        "{games}{} --hider uniform --hider edges --rounds 4",
        bots.concat()
    ));
    assert_eq!(rows.len(), games.matches("--game").count() * 8 * 2);
}

#[test]
fn the_opening_book_of_density_changes_no_move() {
    let scratch = Scratch::new();
    // So small a game is soon played wholly from the book, sinkings of either size included.
    let spec = "classic:size=4x3,fleet=3+2";
    scratch.ok(&format!(
        "solo --game {spec} --bot density --rounds 700 --threads 1 --each-hunt --out run"
    ));
    let game = game(spec);
    for hunt in scratch.csv("run/hunts.csv") {
        let (board, mut view) = (game.parse_board(&hunt["board"]).unwrap(), View::new(&game));
        let mut moves = hunt["moves"].as_str();
        while !game.is_solved(&view) {
            let mut chart = Chart::new(&game);
            chart.update(&view);
            let shot = chart
                .densest_leads()
                .first()
                .or(chart.densest(chart.open()).first())
                .unwrap();
            view.record(shot, game.answer(&board, shot, view.notes()))
                .unwrap();
            moves = moves.split_once(&shot.to_string()).expect(&hunt["moves"]).1;
        }
        assert_eq!(view.turns().len().to_string(), hunt["shots"]);
    }
}
