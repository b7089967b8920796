//! Nothing that can remember meets a board twice, in one run or in two.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use fogbench::battleship::{Battleship, shoot};
use fogbench::{
    Criterion, Ending, Hider, Move, Result, Seeker, Strategy, Stream, Tournament, View,
};
use fogbench::{Game, battleship::Board};

use super::{SHELL_BOT, TINY, expect, seed_of};
use crate::common::{Scratch, number};

/// Shoots row by row, and notes each board that it solves or makes.
#[derive(Clone, Default)]
struct Diarist(Arc<Mutex<Vec<String>>>);

impl Seeker<Battleship> for Diarist {
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        shoot(view.open_shots().next())
    }

    fn end(&mut self, view: &View<Battleship>, ending: Ending) {
        if ending == Ending::Solved {
            let ships = format!("{:?}", view.notes().hits());
            self.0.lock().unwrap().push(ships);
        }
    }
}

impl Hider<Battleship> for Diarist {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let board = game.draw(stream)?;
        let ships = format!("{:?}", board.occupied());
        self.0.lock().unwrap().push(ships);
        Ok(board)
    }
}

#[test]
fn a_rust_bot_meets_no_board_twice_not_even_its_own() {
    let diarist = Diarist::default();
    for watches in [false, true] {
        let copy = diarist.clone();
        let make = move |_: &Battleship, _: &_| Ok(copy.clone());
        let seeker = Strategy::seeker("mine", "", make.clone());
        let seeker = if watches {
            seeker.watches_rival()
        } else {
            seeker
        };
        let field = Tournament::new()
            .with(seeker)
            .with(Strategy::hider("own", "", make));
        let field = field
            .game("classic")
            .bot("mine:hider=own")
            .bot("random")
            .rounds(10);
        field.run().unwrap();
        field.solo().unwrap();
        field.compare(&Criterion::default()).unwrap();
    }
    let boards = diarist.0.lock().unwrap();
    assert!(boards.len() > 200);
    assert_eq!(BTreeSet::from_iter(boards.iter()).len(), boards.len());
}

#[test]
fn a_seed_is_drawn_for_a_bot_of_ones_own_and_printed_with_the_way_to_repeat() {
    let scratch = Scratch::new();
    scratch.write("bot/main.sh", SHELL_BOT);
    for command in ["tourney", "solo"] {
        let line = format!("{command} {TINY} --bot a=dir:bot --bot random --rounds 9");
        let [first, second, again] = ["1", "2", "3"].map(|at| format!("{command}{at}"));
        let said = scratch.run(&format!("{line} --out {first}"));
        let flag = format!("--seed {}", seed_of(&scratch, &first));
        expect(&said, 0, &[&format!("To repeat this, add {flag}")]);
        scratch.ok(&format!("{line} --out {second}"));
        assert_ne!(seed_of(&scratch, &first), seed_of(&scratch, &second));
        scratch.ok(&format!("{line} {flag} --out {again}"));
        assert!(scratch.repeatable_files(&first) == scratch.repeatable_files(&again));
    }
    let said = scratch.run(&format!(
        "solo {TINY} --bots-from . --no-sandbox --bot bot --out o"
    ));
    assert!(!format!("{said:?}").contains(&seed_of(&scratch, "o")));
    scratch.ok(&format!("tourney {TINY} --rounds 1 --out shipped"));
    assert_eq!(seed_of(&scratch, "shipped"), "1");
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_keeps_boards_scores_as_its_forgetful_self() {
    let scratch = Scratch::new();
    scratch.write("learner.py", include_str!("learner.py"));
    scratch.write("fogbot.py", include_str!("../../bots/python/fogbot.py"));
    let bot = |place| format!("--game torpedo --bot 'mine=exec:python3 learner.py {place}'");
    scratch.ok(&format!("gate --update {} --rounds 40", bot("nowhere")));
    for (at, place) in ["memory", "file", "file"].into_iter().enumerate() {
        let field = format!("{} --bot random --threads 1 --rounds 100", bot(place));
        scratch.ok(&format!("tourney {field} --out o{at}"));
        // Its true rate is one half. Each bound is over four standard errors away.
        let rate = number(&scratch.csv(&format!("o{at}/pairs.csv"))[0], "win_rate");
        assert!((0.35..0.65).contains(&rate), "{place}: {rate}");
        let said = scratch.run(&format!("compare {field} --json"));
        let rate = &said.stdout.parse::<serde_json::Value>().unwrap()["comparisons"][0]["win_rate"];
        assert!(
            (0.35..0.65).contains(&rate.as_f64().unwrap()),
            "{place}: {rate}"
        );
        let table = scratch.ok(&format!("gate {}", bot(place)));
        assert!(!table.contains("stronger"), "{table}");
    }
    // It does learn, as the same boards show.
    let again = format!("solo {} --seed 1 --rounds 50", bot("file"));
    let [first, second] = ["a", "b"].map(|out| {
        scratch.ok(&format!("{again} --out {out}"));
        number(&scratch.csv(&format!("{out}/solo.csv"))[0], "mean_shots")
    });
    assert!(second < first - 5.0, "{first} {second}");
}
