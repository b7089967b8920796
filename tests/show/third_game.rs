//! A game without a picture, whose bots can be changed between a run and its replay.

use std::env;
use std::process::Command;

use fogbench::{App, Error, Game, Move, Options, Result, Seeker, Strategy, Stream, View};

use super::{assert_has, commands_in};
use crate::common::{Said, Scratch};

/// Guess a digit.
#[derive(Clone)]
struct Digit;

impl Game for Digit {
    const NAME: &'static str = "digit";
    const SUMMARY: &'static str = "Guess a digit";

    type Board = u8;
    type Shot = u8;
    type Answer = bool;
    type Notes = ();

    fn from_options(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn draw(&self, stream: &mut Stream) -> Result<u8> {
        Ok(stream.below(10) as u8)
    }

    fn check_board(&self, _: &u8) -> Result<()> {
        Ok(())
    }

    fn shots(&self) -> &[u8] {
        &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    }

    fn answer(&self, board: &u8, shot: u8, (): &()) -> bool {
        *board == shot
    }

    fn is_solved(&self, view: &View<Self>) -> bool {
        view.turns().last().is_some_and(|turn| turn.answer)
    }

    fn parse_board(&self, text: &str) -> Result<u8> {
        self.parse_shot(text)
    }

    fn parse_answer(&self, text: &str) -> Result<bool> {
        text.parse().map_err(|_| Error::new("write true or false"))
    }
}

/// Counts up, or down once it has been changed.
#[derive(Clone)]
struct Counter;

impl Seeker<Digit> for Counter {
    fn choose(&mut self, view: &View<Digit>, _: &mut Stream) -> Result<Move<Digit>> {
        let shots = view.turns().len() as u8;
        Ok(Move::Shot(match env::var("MOOD").unwrap().as_str() {
            "changed" => 9 - shots,
            "broken" => 77,
            _ => shots,
        }))
    }
}

#[test]
#[ignore = "the program that the other tests in this file start"]
fn program() {
    if let Ok(line) = env::var("ARGUMENTS") {
        let app = App::new().with(Strategy::seeker("counter", "Counts", |_, _| Ok(Counter)));
        app.run_with(shlex::split(&format!("fogbench {line}")).unwrap());
    }
}

fn run(scratch: &Scratch, mood: &str, line: &str, input: &str) -> Said {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "show::third_game::program", "--ignored"]);
    command
        .current_dir(scratch.path(""))
        .envs([("ARGUMENTS", line), ("MOOD", mood)]);
    let said = Said::by(command, input);
    assert_eq!(said.code, 0, "{line}\n{said:#?}");
    said
}

const TOURNEY: &str = "tourney --game digit --bot a=counter --bot b=counter:blunder=1 --rounds 30";

#[test]
fn it_gets_a_report_a_replay_play_and_advice() {
    let scratch = Scratch::new();
    let usual = |line: &str, input: &str| run(&scratch, "usual", line, input).stdout;
    usual(&format!("{TOURNEY} --out run"), "");
    let page = scratch.read("run/report.html");
    assert!(page.contains("Head to head") && !page.contains("Where each"));
    let worst = &commands_in(&page, "replay")
        .into_iter()
        .find(|line| line.contains("--bot a"))
        .unwrap();
    assert_has(&usual(worst, ""), "9 true");
    usual(&format!("{worst} --html hunt.html"), "");
    assert_has(&scratch.read("hunt.html"), ">8 false</button>");
    let all_digits = "0\n0\nx\n1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    assert_has(
        &usual("play --game digit --board 9 --starter me", all_digits),
        "You win",
    );
    assert_has(
        &usual("advise --game digit", "0 false\nfalse\n"),
        "Next: 2 (says counter)",
    );
    assert_has(
        &run(&scratch, "broken", "play --game digit --starter bot", "").stdout,
        "counter forfeits: 77",
    );
}

#[test]
fn a_changed_bot_gets_a_warning_from_whatever_the_run_has_kept() {
    let scratch = Scratch::new();
    run(&scratch, "usual", &format!("{TOURNEY} --out games"), "");
    run(
        &scratch,
        "usual",
        &format!("{TOURNEY} --summary-only --out sums"),
        "",
    );
    run(
        &scratch,
        "usual",
        "solo --game digit --bot a=counter --rounds 2 --each-hunt --out hunts",
        "",
    );
    let rows = scratch.csv("games/games.csv");
    let won = rows
        .iter()
        .find(|row| row["starter"] == "a" && row["winner"] == "a")
        .unwrap();
    // Stored moves are shown as they were played.
    let stored = |bot| run(&scratch, bot, "replay hunts --bot a", "");
    // The test that plays the command adds its own time.
    let shown = |bot| {
        stored(bot)
            .stdout
            .split("finished in")
            .next()
            .map(str::to_owned)
    };
    assert_eq!(shown("changed"), shown("usual"));
    assert_eq!(stored("changed").stderr, "");
    let listed = commands_in(&scratch.read("sums/report.html"), "replay");
    for (line, warning) in [
        (
            &format!("replay games --bot a --bot b --round {}", won["round"]),
            "games.csv has a win for `a`",
        ),
        (
            listed.iter().find(|line| line.contains("--bot a")).unwrap(),
            "the run has it solved after 10 shots",
        ),
        (
            &"replay sums --bot a --bot b".to_owned(),
            "`a` has changed since the run",
        ),
    ] {
        assert_eq!(run(&scratch, "usual", line, "").stderr, "");
        assert_has(&run(&scratch, "changed", line, "").stderr, warning);
    }
}
