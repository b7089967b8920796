//! Bots outside a tournament: built from a spec, stepped by hand, and held to the contract.

use std::sync::atomic::{AtomicUsize, Ordering};

use fogbench::battleship::{Battleship, Board, shoot};
use fogbench::lap::Lap;
use fogbench::{Cell, Stream, View, check_contract};
use fogbench::{Ending, ErrorKind, Game, Hider, Match, Move, Result, Seat, Seeker, Strategy};

use super::{TINY, ruled};
use crate::common::Scratch;

#[test]
fn shipped_seekers_stepped_by_hand_play_the_game_of_a_tournament() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game classic --bot density --bot posterior --rounds 1 --out o");
    let game = Battleship::from_spec("classic").unwrap();
    // The first is the one that the starter shoots at.
    let boards = scratch.ok("boards --game classic -n 2");
    let mut boards = boards.lines().map(|line| game.parse_board(line).unwrap());
    let (second, starter) = (boards.next().unwrap(), boards.next().unwrap());
    let mut play = Match::new(&game, starter, second).unwrap();
    let names = ["density", "posterior"];
    let mut seekers = names.map(|name| fogbench::seeker(&game, name).unwrap());
    seekers.iter_mut().for_each(Seeker::begin);
    while let Some(seat) = play.mover() {
        let choice = seekers[seat as usize].choose(play.view(seat), &mut Stream::new(0));
        play.play(choice.unwrap()).unwrap();
    }
    let (row, winner) = (&scratch.csv("o/games.csv")[0], play.winner().unwrap());
    assert_eq!(row["winner"], names[winner as usize]);
    let shots = [Seat::Starter, Seat::Second].map(|seat| play.view(seat).turns().len().to_string());
    assert_eq!([&*row["starter_shots"], &*row["second_shots"]], shots);
    let endings = [winner, winner.other()].map(|seat| play.ending(seat));
    assert_eq!(endings, [Ending::Solved, Ending::Unfinished]);
}

#[test]
fn a_match_refuses_what_is_not_legal_and_shows_the_rival_only_on_request() {
    let game = Lap::from_spec("lap:size=4x4").unwrap();
    let texts = ["1122/1122/3344/3344", "1111/2222/3333/4444"];
    let [blocks, stripes] = texts.map(|text| game.parse_board(text).unwrap());
    let larger = Lap::from_spec("lap")
        .unwrap()
        .draw(&mut Stream::new(1))
        .unwrap();
    assert!(Match::new(&game, blocks.clone(), larger.clone()).is_err());

    let mut play = Match::new(&game, blocks.clone(), stripes.clone()).unwrap();
    let shot = || Move::Shot(game.shots()[0]);
    play.play(shot()).unwrap();
    play.show_rival(Seat::Second);
    play.play(shot()).unwrap();
    assert!(play.play(shot()).is_err() && play.play(Move::claim(larger)).is_err());
    assert_eq!(play.mover(), Some(Seat::Starter));
    play.play(Move::Shot(game.shots()[1])).unwrap();
    let rival = play.view(Seat::Second).rival().unwrap();
    assert_eq!(rival.view().turns(), play.view(Seat::Starter).turns());
    assert!(*rival.own_board() == stripes && play.view(Seat::Starter).rival().is_none());

    play.play(Move::claim(stripes)).unwrap();
    assert_eq!(
        (play.winner(), play.ending(Seat::Second)),
        (Some(Seat::Starter), Ending::WrongClaim)
    );
    assert!(play.mover().is_none() && play.play(Move::claim(blocks)).is_err());
}

#[test]
fn an_unknown_spec_names_the_choices() {
    let game = Battleship::from_spec(TINY).unwrap();
    let seeker = fogbench::seeker(&game, "densty").err().unwrap();
    assert!(
        seeker.to_string().contains("did you mean `density`"),
        "{seeker}"
    );
    let hider = fogbench::hider(&game, "evasive:effort=0").err().unwrap();
    assert!(hider.to_string().contains("from 1 to 1000"), "{hider}");
}

/// Makes each board from its count of boards, not from the stream.
#[derive(Clone)]
struct Counting(u64);

impl Hider<Battleship> for Counting {
    fn hide(&mut self, game: &Battleship, _: &mut Stream) -> Result<Board> {
        self.0 += 1;
        game.draw(&mut Stream::new(self.0))
    }
}

/// Shoots in reading order, whatever it has queued.
#[derive(Clone)]
struct Queueing(Vec<Cell>);

impl Seeker<Battleship> for Queueing {
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        shoot(view.open_shots().next())
    }

    fn queued(&self) -> &[Cell] {
        &self.0
    }
}

/// With the first `count` cells in its queue, or the last if it `lies`.
fn queueing(count: usize, lies: bool) -> Strategy<Battleship> {
    Strategy::seeker("queueing", "", move |game: &Battleship, _| {
        let first = if lies { game.shots().len() - count } else { 0 };
        Ok(Queueing(game.shots()[first..][..count].to_vec()))
    })
}

#[test]
fn the_contract_test_passes_a_sound_bot_and_names_each_breach() {
    let game = Battleship::from_spec(TINY).unwrap();
    check_contract(&game, &ruled("scan", |view| view.open_shots().next())).unwrap();

    check_contract(&game, &queueing(3, false)).unwrap();
    let hunts = AtomicUsize::new(0);
    let remembering = ruled("remembering", move |view| {
        let number = hunts.fetch_add(usize::from(view.turns().is_empty()), Ordering::SeqCst);
        view.open_shots().nth(number % view.open_shots().count())
    });
    let by_count = ruled("by-count", |view| {
        Some(view.game().shots()[view.turns().len()])
    });
    let shy = ruled("shy", |view| {
        view.open_shots().find(|_| view.rival().is_none())
    });
    for (strategy, breach) in [
        (remembering, "depend on an earlier hunt"),
        (by_count, "was already shot"),
        (queueing(3, true), "has `queued`"),
        (shy.watches_rival(), "against a rival"),
        (ruled("wild", |_| panic!("lost its head")), "lost its head"),
        (
            Strategy::hider("counting", "", |_, _| Ok(Counting(0))),
            "it made ",
        ),
    ] {
        let error = check_contract(&game, &strategy).unwrap_err();
        assert!(error.to_string().contains(breach), "{error}");
        assert_eq!(error.kind(), ErrorKind::BotBroke);
    }
}
