//! A researcher's own Rust bots, entered through the public API.

use std::process::ExitCode;

use fogbench::battleship::Battleship;
use fogbench::{App, Cell, Move, Result, Seeker, Strategy, Stream, View};

use crate::common::Scratch;

/// Shoots row by row, and does what it is given at its third move.
#[derive(Clone)]
struct Faulty(fn() -> Cell);

impl Seeker<Battleship> for Faulty {
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        let done = view.turns().len();
        Ok(Move::Shot(if done == 2 {
            self.0()
        } else {
            Cell::new(done, 0)
        }))
    }
}

fn run(app: App, scratch: &Scratch, out: &str, line: &str) -> ExitCode {
    let out = scratch.path(out);
    let words = ["fogbench"].into_iter().chain(line.split(' '));
    app.run_with(words.chain(["--quiet", "--out", out.to_str().unwrap()]))
}

#[test]
fn a_panic_or_an_illegal_move_is_a_forfeit_with_its_bot_round_and_move() {
    for (fault, reason) in [
        (Faulty(|| panic!("oops")), "oops"),
        (Faulty(|| panic!("oops")), "panicked at tests"),
        (Faulty(|| Cell::new(0, 0)), "A-1 was already shot"),
        (Faulty(|| Cell::new(9, 9)), "J-10 is not a legal shot"),
    ] {
        let scratch = Scratch::new();
        let app = App::new().with(Strategy::seeker("mine", "", move |_, _| Ok(fault.clone())));
        let line = "tourney --game torpedo --bot mine --bot random --rounds 2";
        assert_eq!(run(app, &scratch, "o", line), ExitCode::from(4));
        let failure = &scratch.csv("o/failures.csv")[3];
        let place = ["bot", "round", "turn"].map(|column| &failure[column]);
        assert_eq!(place, ["mine", "1", "3"]);
        assert!(failure["reason"].contains(reason), "{failure:?}");
        assert_eq!(scratch.csv("o/standings.csv")[1]["forfeits"], "4");
    }
}
