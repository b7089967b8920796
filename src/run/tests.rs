//! The runner against the two-player loop, with bots that end their hunts in every possible way.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use fogbench_games::battleship::Battleship;
use fogbench_games::lap::Lap;
use fogbench_games::{
    Catalogue, Ending, Game, Hider, Move, PreparedSeeker, Result, RoundSeeds, Seat, Seeker,
    SeekerInstance, Setting, Strategy, Stream, View, bail,
};

use super::any_field::AnyField;
use super::batch::Batch;
use super::field::Field;
use super::lineup::Mode;
use super::tally::Tally;

/// Shoots at random, and now and then claims, repeats a shot, gives up or panics.
#[derive(Clone)]
struct Erratic(usize);

impl<G: Game> Seeker<G> for Erratic {
    fn choose(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        match (stream.below(self.0), view.random_shot(stream)) {
            (0, _) => Ok(Move::Shot(view.game().shots()[0])),
            (1, _) => bail!("gave up"),
            (2, _) => panic!("lost its head"),
            (3, _) | (_, None) => Ok(Move::claim(view.game().draw(stream)?)),
            (_, Some(shot)) => Ok(Move::Shot(shot)),
        }
    }
}

impl<G: Game> Hider<G> for Erratic {
    fn hide(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        match stream.below(self.0) {
            0 => bail!("gave up"),
            1 => panic!("lost its head"),
            _ => game.draw(stream),
        }
    }
}

const BOTS: [&str; 4] = [
    "erratic:calm=12",
    "erratic:calm=40",
    "erratic:calm=40,hider=erratic",
    "erratic:calm=25,blunder=0.5,hider=erratic",
];

fn field<G: Game>(rules: &str, watches: bool) -> Arc<Field<G>> {
    let seeker = Strategy::seeker("erratic", "", |_, options| options.get("calm").map(Erratic))
        .setting(Setting::whole("calm", "", 4..=100, 4));
    let seeker = if watches {
        seeker.watches_rival()
    } else {
        seeker
    };
    let catalogue = Catalogue::new([
        seeker,
        Strategy::hider("erratic", "", |_, _| Ok(Erratic(9))),
    ]);
    let game = G::from_spec(rules).unwrap();
    let mut field = Field::new(&game, rules, Mode::Tourney);
    for bot in BOTS {
        let (seeker, hider) = catalogue.seeker(&game, &bot.parse().unwrap()).unwrap();
        let hider = field.add_hider(&hider.name, catalogue.hider(&game, &hider).unwrap());
        field.add_bot(bot, seeker, Some(hider));
    }
    Arc::new(field)
}

fn play<G: Game>(field: &Arc<Field<G>>, rounds: std::ops::Range<u64>) -> Batch {
    let mut worker = Arc::clone(field).worker(3);
    worker.play_batch(rounds, &AtomicBool::new(false)).unwrap()
}

/// Checks that both paths give the same games, and returns the kinds of game that came up.
fn compare_paths<G: Game>(rules: &str) -> HashSet<(u8, Ending)> {
    let reused = play(&field::<G>(rules, false), 0..150).verdicts;
    assert_eq!(play(&field::<G>(rules, true), 0..150).verdicts, reused);
    let verdicts = reused.iter().flatten().flatten();
    verdicts.map(|v| (v.winner as u8, v.ending)).collect()
}

#[test]
fn reused_hunts_give_the_games_of_the_two_player_loop() {
    assert_eq!(
        compare_paths::<Battleship>("classic:size=3x3,fleet=2").len(),
        4
    );
    assert_eq!(compare_paths::<Lap>("lap:size=3x2,regions=2").len(), 6);
}

#[test]
fn tallies_add_up_in_any_order_and_any_cut() {
    let field = field::<Battleship>("classic:size=3x3,fleet=2", false);
    let tally = |rounds| {
        let mut tally = Tally::new(&field.lineup);
        tally.absorb(&field.lineup, &play(&field, rounds));
        tally
    };
    let mut pieces = tally(700..900);
    for rounds in [1..700, 0..1] {
        pieces.add(&tally(rounds));
    }
    assert_eq!(pieces, tally(0..900));
    let failures = &pieces.failures[BOTS[0]];
    assert!(failures.count > 1000 && failures.listed.len() == 1000);
}

#[test]
fn a_panic_is_a_failure_that_gives_its_message() {
    let batch = play(&field::<Battleship>("torpedo", false), 0..20);
    let mut reasons = batch.failures.iter().map(|(_, failure)| &failure.reason);
    assert!(reasons.any(|r| r.starts_with("panicked") && r.ends_with("lost its head")));
}

/// Shoots in reading order, and writes down everything that it is given.
#[derive(Clone)]
struct Witness(Arc<Mutex<Vec<String>>>);

impl Seeker<Battleship> for Witness {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let open: Vec<_> = view.open_shots().collect();
        let (notes, rival) = (view.notes(), view.rival().is_some());
        let inputs = format!("{view:?} {notes:?} {open:?} {rival} {}", stream.bits());
        self.0.lock().unwrap().push(inputs);
        Ok(Move::Shot(open[0]))
    }
}

#[test]
fn boards_with_equal_answers_so_far_give_a_seeker_identical_inputs() {
    let game = Battleship::from_spec("classic:size=3x3,fleet=2").unwrap();
    let [first, second] = [".../.../aa.", ".../.../.aa"].map(|board| {
        let witness = Witness(Arc::default());
        let mut seeker = SeekerInstance::new(&PreparedSeeker {
            profile: Default::default(),
            prototype: Arc::new(witness.clone()),
        });
        let seed = RoundSeeds::of(1, 0).seeker(Seat::Starter);
        let board = game.parse_board(board).unwrap();
        seeker.hunt(&board, &mut View::new(&game), seed);
        witness.0.lock().unwrap().clone()
    });
    // The boards first answer differently at the seventh shot.
    assert_eq!(first[..7], second[..7]);
    assert_ne!(first[7], second[7]);
}
