//! The options that give a turn several shots: `hit=again` and `shots=salvo`.

use fogbench::battleship::{Battleship, Chart, Hit, shoot};
use fogbench::{Game, Match, Move, Result, Seat, Seeker, Strategy, Stream, Tournament, View};

use super::naive::{Rules, ships_of};
use super::{assert_refused, game};
use crate::common::Scratch;

#[test]
fn the_turn_passes_only_at_a_miss() {
    for (hit, movers) in [("again", [0, 0, 0, 1, 1]), ("pass", [0, 1, 0, 1, 0])] {
        let game = game(&format!("classic:size=6x1,fleet=2+1,hit={hit}"));
        let board = game.parse_board("a.bb..").unwrap();
        let mut play = Match::new(&game, board.clone(), board).unwrap();
        for (shot, mover) in ["A1", "C1", "B1", "D1", "E1"].into_iter().zip(movers) {
            assert_eq!(play.mover().map(|seat| seat as usize), Some(mover));
            play.play(Move::Shot(shot.parse().unwrap())).unwrap();
        }
        assert_eq!(play.mover() == Some(Seat::Starter), hit == "again");
    }
}

#[test]
fn the_default_is_left_out_of_the_spec_and_no_preset_changes_it() {
    for (preset, _) in Battleship::presets() {
        assert_eq!(game(preset).hit(), Hit::Pass);
    }
    let scratch = Scratch::new();
    for (hit, spelt) in [("pass", ""), ("again", "hit=again,")] {
        let typed = format!("classic:fleet=2,hit={hit}");
        let spec =
            format!("battleship:fleet=2,{spelt}shape=straight,size=10x10,sunk=length,touch=any");
        assert_eq!(format!("{:?}", game(&typed)), spec);
        scratch.ok(&format!(
            "solo --game {typed} --bot random --rounds 1 --out {hit}"
        ));
        assert!(scratch.read(&format!("{hit}/run.toml")).contains(&spec));
    }
}

/// Shoots at random, and forfeits at one move in so many, which may be in the middle of a turn.
#[derive(Clone)]
struct Clumsy {
    one_in: usize,
}

impl Seeker<Battleship> for Clumsy {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot(
            view.random_shot(stream)
                .filter(|_| stream.below(self.one_in) > 0),
        )
    }
}

#[test]
fn games_derived_from_shared_hunts_are_those_played_turn_by_turn() {
    compare_derived_with_stepped("hit=again", "0");
    compare_derived_with_stepped("shots=salvo", "6");
}

/// Some quick win comes after `fewest` shots of the second seat.
fn compare_derived_with_stepped(order: &str, fewest: &str) {
    let scratch = Scratch::new();
    for (out, watches) in [("derived", false), ("stepped", true)] {
        let strategy = |name, one_in| {
            let bot = Strategy::seeker(name, "", move |_, _| Ok(Clumsy { one_in }));
            if watches { bot.watches_rival() } else { bot }
        };
        let tournament = Tournament::new()
            .with(strategy("clumsy", 12))
            .with(strategy("steady", 200));
        let tournament = tournament
            .bot("clumsy")
            .bot("steady:hider=edges")
            .bot("density");
        let tournament = tournament
            .game(&format!("classic:size=4x3,fleet=3+2+1,{order}"))
            .rounds(300);
        tournament
            .settings(r#"{"share_boards": true}"#)
            .keep_going(true)
            .out(scratch.path(out))
            .run()
            .unwrap();
    }
    let games = scratch.csv("derived/games.csv");
    assert!(games == scratch.csv("stepped/games.csv"));
    for (ending, shots) in [
        ("forfeit", "0"),
        ("forfeit", "5"),
        ("solved", fewest),
        ("solved", "9"),
    ] {
        let mut endings = games
            .iter()
            .map(|game| (&*game["ending"], &*game["second_shots"]));
        assert!(
            endings.any(|seen| seen == (ending, shots)),
            "{ending} {shots}"
        );
    }
}

#[test]
fn a_salvo_has_a_shot_for_each_ship_afloat_when_it_begins() {
    let stream = &mut Stream::new(1);
    for _ in 0..200 {
        let rules = Rules::playable(stream, 6, 5).0;
        let spec = format!("{},shots=salvo", rules.spec());
        if rules.sunk == "none" {
            assert_refused(Battleship::from_spec(&spec), "would tell the sinkings");
            continue;
        }
        let game = game(&spec);
        let boards = [(); 2].map(|()| game.draw(stream).unwrap());
        let mut play = Match::new(&game, boards[0].clone(), boards[1].clone()).unwrap();
        let mut fired = [Vec::new(), Vec::new()];
        'game: for seat in Seat::BOTH.into_iter().cycle() {
            let (own, suffered) = (seat as usize, fired[seat.other() as usize].clone());
            let ships = ships_of(&boards[own]).into_iter();
            for _ in ships.filter(|ship| ship.iter().any(|cell| !suffered.contains(cell))) {
                assert_eq!(play.mover(), Some(seat), "{spec}");
                let shot = play.view(seat).random_shot(stream).unwrap();
                play.play(Move::Shot(shot)).unwrap();
                fired[own].push(shot);
                if boards[1 - own]
                    .occupied()
                    .iter()
                    .all(|it| fired[own].contains(&it))
                {
                    assert_eq!(play.winner(), Some(seat));
                    break 'game;
                }
            }
        }
    }
    assert_refused(
        Battleship::from_spec("salvo:hit=again"),
        "leave one of them out",
    );
}

/// TimothyHadfield/battleship, which shares no code with this, has 65.6% and 13.8.
#[test]
fn the_starter_of_salvo_wins_65_in_100_in_14_turns() {
    const GAMES: u32 = 6000;
    let (game, stream) = (game("salvo"), &mut Stream::new(2));
    let (mut wins, mut turns) = (0, 0);
    for _ in 0..GAMES {
        let [starter, second] = [(); 2].map(|()| game.draw(stream).unwrap());
        let mut play = Match::new(&game, starter, second).unwrap();
        let (mut charts, mut last) = ([(); 2].map(|()| Chart::new(&game)), None);
        while let Some(seat) = play.mover() {
            turns += u32::from(last.replace(seat) != Some(seat) && seat == Seat::Starter);
            // As `density` does.
            let chart = &mut charts[seat as usize];
            chart.update(play.view(seat));
            let lead = chart.densest_leads().first();
            let shot = lead.or_else(|| chart.densest(chart.open()).first());
            play.play(shoot(shot).unwrap()).unwrap();
        }
        wins += u32::from(play.winner() == Some(Seat::Starter));
    }
    let [rate, turns] = [wins, turns].map(|sum| f64::from(sum) / f64::from(GAMES));
    assert!(
        (rate - 0.649).abs() < 0.02 && (turns - 13.9).abs() < 0.2,
        "{rate} {turns}"
    );
}
