//! The option `hit=again`: a hit or a sinking earns another shot.

use fogbench::battleship::{Battleship, Hit, shoot};
use fogbench::{Game, Match, Move, Result, Seat, Seeker, Strategy, Stream, Tournament, View};

use super::game;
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
            .game("classic:size=4x3,fleet=3+2+1,hit=again")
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
        ("solved", "0"),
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
