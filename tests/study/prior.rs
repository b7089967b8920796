use fogbench::battleship::{Battleship, Board};
use fogbench::{Error, Game, Hider, Move, Result, Seeker, Strategy, Stream, Tournament, View};

use crate::common::{Scratch, number};

fn worth(game: &str, hider: &str) -> f64 {
    let found = Tournament::new()
        .game(game)
        .hider(hider)
        .hunts(100)
        .exploit_hider();
    *found.unwrap().worth_interval().start()
}

#[test]
fn knowing_a_hider_saves_shots_in_both_games() {
    assert!(worth("classic", "edges") > 2.0);
    assert!(worth("lap:size=6x6", "blocks") > 0.0);
}

#[test]
fn a_seeker_with_a_prior_solves_other_boards_and_keeps_its_run() {
    let scratch = Scratch::new();
    scratch.write("One.txt", "aaa./..../..../..bb");
    for (game, bot, out) in [
        (
            "classic:size=4x4,fleet=3+2",
            "posterior:prior=(listed:file=One.txt)",
            "ships",
        ),
        ("lap:size=4x4", "entropy:prior=(blocks),blunder=0.2", "lap"),
    ] {
        scratch.ok(&format!(
            "solo --game {game} --bot '{bot}' --rounds 20 --out {out}"
        ));
        scratch.ok(&format!("solo --resume --rounds 30 --out {out}"));
        assert_eq!(scratch.csv(&format!("{out}/solo.csv"))[0]["solved"], "60");
    }
    assert!(
        scratch
            .read("lap/run.toml")
            .contains("prior=(blocks:bias=4)")
    );
}

#[test]
fn the_new_options_leave_no_trace_at_their_defaults() {
    let scratch = Scratch::new();
    scratch.ok("solo --game torpedo --bot a=posterior:prior=uniform --bot b=planner:search=usual --rounds 1 --out run");
    let plan = scratch.read("run/run.toml");
    assert!(
        plan.contains("posterior:blunder=0,hider=uniform\"")
            && !plan.contains("prior")
            && !plan.contains("search")
    );
}

#[derive(Clone)]
struct Habit;

impl Hider<Battleship> for Habit {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        game.parse_board(["aaa./..../..../..bb", "aaa./..../..../bb.."][stream.below(2)])
    }
}

#[test]
fn a_hider_of_ones_own_can_be_expected() {
    let habit = Strategy::hider("habit", "", |_, _| Ok(Habit));
    let tournament = Tournament::new()
        .with(habit)
        .game("classic:size=4x4,fleet=3+2")
        .hider("habit");
    let results = tournament
        .bot("posterior:prior=habit")
        .rounds(20)
        .solo()
        .unwrap();
    assert_eq!(results.matchups()[0].histogram().len() - 1, 6);
}

#[test]
fn an_outside_hider_is_judged_and_bad_input_is_refused() {
    let scratch = Scratch::new();
    let hider = super::served("random:hider=edges");
    let hider = shlex::try_quote(&hider).unwrap();
    let said = scratch.ok(&format!(
        "exploit --game classic:size=6x6,fleet=3+2 --hider {hider} --hunts 200 --json --out out"
    ));
    let (row, json) = (
        &scratch.csv("out/hider.csv")[0],
        serde_json::from_str::<serde_json::Value>(&said).unwrap(),
    );
    assert!(number(row, "worth_low") > 2.0 && json["hider"][0]["worth"] == number(row, "worth"));
    assert!(
        (number(row, "blind_shots") - number(row, "informed_shots") - number(row, "worth")).abs()
            < 1e-5
    );
    scratch.refused(
        "exploit --game torpedo --hider edges --bot density",
        "no option `prior`",
    );
    scratch.refused(
        "solo --game torpedo --bot posterior:prior=nobody",
        "unknown hider",
    );
}

#[derive(Clone)]
struct Breaks;

impl Seeker<Battleship> for Breaks {
    fn choose(&mut self, _: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        Err(Error::new("no idea"))
    }
}

#[test]
fn a_failure_in_the_study_of_a_hider_names_the_board() {
    let breaks = Strategy::seeker("breaks", "", |game, _| fogbench::seeker(game, "density"));
    let breaks = breaks.expecting(10, |_, _, _| Ok(Breaks));
    let study = Tournament::new().with(breaks).game("torpedo").seed(3);
    let error = study.bot("breaks").hider("edges").exploit_hider();
    let error = error.unwrap_err().to_string();
    let board = Scratch::new().ok("boards --game torpedo --hider edges --seed 3 -n 1");
    assert!(error.contains(board.trim()), "{error}");
}
