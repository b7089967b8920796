use fogbench::lap::Lap;
use fogbench::{Game, Stream, Tournament};

fn worst(game: &str, bot: &str, hunts: u64) -> [f64; 2] {
    let found = Tournament::new()
        .game(game)
        .bot(bot)
        .hunts(hunts)
        .seed(31)
        .exploit()
        .unwrap();
    [found.uniform_shots(), found.worst_shots()]
}

#[test]
fn no_board_is_nearly_as_bad_for_minimax_as_for_a_seeker_without_chance() {
    for (game, rival, lead) in [
        ("torpedo", "density", 4.0),
        ("classic:size=7x7,fleet=4+3+2", "density", 6.0),
    ] {
        let ([_, own], [_, other]) = (worst(game, "minimax", 4000), worst(game, rival, 4000));
        assert!(own < other - lead, "{game}: {own} against {other}");
    }
}

#[test]
fn the_worst_known_lap_board_of_entropy_is_easier_for_minimax() {
    let game = Lap::from_spec("lap").unwrap();
    let board = game
        .parse_board("22443311/22243311/22443311/24443111/22243311/22243331/24243111/44443331")
        .unwrap();
    let mean = |spec, hunts: u64| {
        let mut seeker = fogbench::seeker(&game, spec).unwrap();
        let hunt =
            |seed| fogbench::hunt(&game, &mut seeker, &board, &mut Stream::new(seed)).unwrap();
        (0..hunts)
            .map(hunt)
            .map(|(_, view)| view.turns().len())
            .sum::<usize>() as f64
            / hunts as f64
    };
    let (own, other) = (mean("minimax", 20), mean("entropy", 1));
    assert!(own < other - 2.0, "{own} against {other}");
}

#[test]
#[ignore = "takes two minutes"]
fn minimax_keeps_its_bounds_in_the_presets() {
    for (game, hunts, most) in [
        ("torpedo", 300_000, [23.9, 25.0]),
        ("classic", 60_000, [47.0, 51.0]),
    ] {
        let found = worst(game, "minimax", hunts);
        assert!(
            found[0] <= most[0] && found[1] <= most[1],
            "{game}: {found:?}"
        );
    }
}

#[test]
fn the_hider_costs_the_planner_more_than_uniform_boards_do() {
    for (game, rounds) in [("torpedo", 10_000), ("classic", 1000)] {
        let tournament = Tournament::new()
            .game(game)
            .bot("planner:effort=0")
            .rounds(rounds);
        let results = tournament.hider("uniform").hider("minimax").solo().unwrap();
        let [uniform, own] = [0, 1].map(|at| results.matchups()[at].shots_interval());
        assert!(
            own.start() > uniform.end(),
            "{game}: {own:?} against {uniform:?}"
        );
    }
}

#[test]
fn a_solved_game_is_played_as_well_from_the_middle_of_a_hunt() {
    let itself = Tournament::new()
        .game("classic:size=4x4,fleet=3")
        .bot("minimax")
        .against("minimax");
    let found = itself.rounds(1500).samples(8).analyse().unwrap();
    for (phase, [_, low, high]) in super::phases(&found) {
        assert!((low..=high).contains(&0.0), "{phase}: {low} to {high}");
    }
}
