//! The frozen seekers and the default rounds of the built-in games.

use fogbench::battleship::Battleship;
use fogbench::{Ending, Game, Stream, hunt};
use fogbench_bots::{battleship, lap};
use fogbench_games::{BoxedSeeker, Catalogue};

/// The `frozen` seeker's shots on `board`, once for each of four seeds.
fn shots<G: Game>(catalogue: fn() -> Catalogue<G>, game: &str, board: &str) -> [usize; 4] {
    let game = G::from_spec(game).unwrap();
    let board = game.parse_board(board).unwrap();
    let seeker = Catalogue::new(catalogue().frozen).seeker(&game, &"frozen".parse().unwrap());
    let mut frozen = BoxedSeeker(seeker.unwrap().0.prototype.copy());
    [1, 2, 3, 4].map(|seed| {
        let (ending, view) = hunt(&game, &mut frozen, &board, &mut Stream::new(seed)).unwrap();
        assert_eq!(ending, Ending::Solved);
        view.turns().len()
    })
}

/// These counts are a record of the first release, and are never to be brought up to date.
#[test]
fn the_frozen_seekers_play_as_they_always_have() {
    let torpedo = "aa.b../a...c./..dd../e....f/....../..g...";
    let classic = "aaaaa...../b........./b..ccc..../b..d....../b..d....../\
                       ...d....../........../........../........../........ee";
    let lap = "44331111/43333111/43313311/43311312/43221112/43222222/43242222/44444442";
    assert_eq!(
        shots(battleship::catalogue, "torpedo", torpedo),
        [23, 21, 22, 24]
    );
    assert_eq!(
        shots(battleship::catalogue, "classic", classic),
        [55, 62, 59, 60]
    );
    assert_eq!(shots(lap::catalogue, "lap", lap), [34; 4]);
}

#[test]
fn the_frozen_battleship_seeker_finishes_where_sinkings_are_ambiguous() {
    let spec = "battleship:size=4x4,fleet=4+3+2+2+1,touch=any,shape=bent,sunk=plain";
    let (game, mut stream) = (Battleship::from_spec(spec).unwrap(), Stream::new(1));
    for _ in 0..20 {
        let board = game.draw(&mut stream).unwrap().to_string();
        assert!(
            shots(battleship::catalogue, spec, &board)
                .iter()
                .all(|&n| n >= 12)
        );
    }
}

#[test]
fn a_large_bent_fleet_gets_fewer_default_rounds_than_the_presets() {
    for (spec, rounds) in [
        ("torpedo", 20_000),
        ("classic", 20_000),
        ("russian", 200),
        ("torpedo:fleet=5+4+3+2+1", 2000),
        ("torpedo:fleet=5+5+4+4,touch=none", 2000),
        ("torpedo:fleet=5+4+3+2+1,shape=straight", 20_000),
    ] {
        let game = Battleship::from_spec(spec).unwrap();
        assert_eq!(
            (battleship::catalogue().default_rounds)(&game),
            rounds,
            "{spec}"
        );
    }
}
