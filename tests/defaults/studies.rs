//! `exploit` and `analyse`.

use std::collections::BTreeSet;
use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use fogbench::battleship::{Battleship, shoot};
use fogbench::lap::Lap;
use fogbench::{
    Analysis, CancelHandle, Cell, Ending, Error, ErrorKind, Event, Exploit, Game, HiderExploit,
    Move, Result, Seeker, Strategy, Stream, Tournament, View,
};

use crate::common::{Scratch, number};

const SMALL: &str = "classic:size=5x5,fleet=3+2";
/// One more than all the shots there are.
const UNSOLVED: f64 = 26.0;
/// The hunts that the test of memory and the first look at a seeker stay below.
const PRELUDE: u64 = 100;

type Rule = dyn Fn(&View<Battleship>, &mut Stream) -> Result<Option<Cell>> + Send + Sync;
type Ships = BTreeSet<String>;

/// Shoots by a rule, and notes the ships of each board that it solves.
#[derive(Clone)]
struct Ruled {
    rule: Arc<Rule>,
    solved: Arc<Mutex<Vec<Ships>>>,
}

impl Seeker<Battleship> for Ruled {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        shoot((self.rule)(view, stream)?)
    }

    fn end(&mut self, view: &View<Battleship>, ending: Ending) {
        if ending == Ending::Solved {
            self.solved.lock().unwrap().push(hits(view));
        }
    }
}

fn hits(view: &View<Battleship>) -> Ships {
    let hits = view
        .turns()
        .iter()
        .filter(|turn| turn.answer.to_string() != "miss");
    hits.map(|turn| turn.shot.to_string()).collect()
}

/// A study in which `mine` shoots by `rule`, and notes its boards in `solved`.
fn noting(
    solved: &Arc<Mutex<Vec<Ships>>>,
    rule: impl Fn(&View<Battleship>, &mut Stream) -> Result<Option<Cell>> + Send + Sync + 'static,
) -> Tournament {
    let (rule, solved) = (Arc::new(rule) as _, Arc::clone(solved));
    let bot = Ruled { rule, solved };
    let mine = Strategy::seeker("mine", "", move |_: &Battleship, _| Ok(bot.clone()));
    Tournament::new().game(SMALL).with(mine)
}

/// A study in which `mine` shoots at random, unless a board in `solved` fits the answers.
fn remembering(solved: &Arc<Mutex<Vec<Ships>>>) -> Tournament {
    let known = Arc::clone(solved);
    noting(solved, move |view, stream| {
        let (known, found) = (known.lock().unwrap(), hits(view));
        let shots = Ships::from_iter(view.turns().iter().map(|turn| turn.shot.to_string()));
        let ships = known.iter().rfind(|&ships| ships & &shots == found);
        let is_ship = |cell: &Cell| ships.is_some_and(|ships| ships.contains(&cell.to_string()));
        Ok(view.open_shots().find(is_ship).or(view.random_shot(stream)))
    })
}

/// A study in which `mine` shoots row by row, and fails at the first move of this `hunt`.
fn failing_in(hunt: u64) -> Tournament {
    let hunts = AtomicU64::new(0);
    noting(&Arc::default(), move |view, _| {
        match view.turns().is_empty() && hunts.fetch_add(1, Ordering::SeqCst) + 1 == hunt {
            true => Err(Error::new("no luck in /home/me")),
            false => Ok(view.open_shots().next()),
        }
    })
}

/// Cancels `study` at its first news of progress.
fn cancelled(study: Tournament) -> Tournament {
    let handle = CancelHandle::new();
    study.cancel_with(&handle).observe(move |event| {
        if matches!(event, Event::Played { rounds: 1.., .. }) {
            handle.cancel();
        }
    })
}

#[track_caller]
fn assert_remembers(refusal: &Error) {
    assert_eq!(refusal.kind(), ErrorKind::BadInput, "{refusal}");
    assert!(
        refusal.to_string().contains("`mine` remembers boards"),
        "{refusal}"
    );
}

#[test]
fn a_bot_that_remembers_is_refused_wherever_it_would_meet_a_board_again() {
    // One memory for all, so that each but the first has met boards in an earlier study.
    let (solved, scratch) = (Arc::default(), Scratch::new());
    let study = || remembering(&solved).seed(1).out(scratch.path("out"));
    for _ in 0..2 {
        assert_remembers(&study().bot("mine").exploit().unwrap_err());
    }
    assert_remembers(
        &study()
            .bot("density")
            .against("mine")
            .analyse()
            .unwrap_err(),
    );
    assert_remembers(&study().bot("mine").check_forgets().unwrap_err());
    assert!(!scratch.path("out").exists());
}

#[test]
fn a_bot_that_remembers_is_refused_against_listed_boards() {
    let scratch = Scratch::new();
    scratch.write("few.txt", "aaa../...../bb.../...../.....\n");
    let listed = format!("listed:file=({})", scratch.path("few.txt").display());
    let mine = || remembering(&Arc::default()).bot("mine");
    let solo = || mine().hider(&listed).rounds(5);
    assert_remembers(&solo().out(scratch.path("out")).solo().unwrap_err());
    assert!(!scratch.path("out").exists());
    assert_remembers(&mine().hider(&listed).check_forgets().unwrap_err());
    let rival = format!("density:hider=({listed})");
    assert_remembers(&mine().bot(rival).rounds(5).run().unwrap_err());

    let warnings = Arc::new(Mutex::new(String::new()));
    let heard = Arc::clone(&warnings);
    let lenient = solo().keep_going(true).observe(move |event| {
        if let Event::Warning(text) = event {
            heard.lock().unwrap().push_str(text);
        }
    });
    lenient.solo().unwrap();
    assert!(warnings.lock().unwrap().contains("`mine` remembers boards"));

    let forgetful = noting(&Arc::default(), |view, stream| Ok(view.random_shot(stream)));
    forgetful
        .bot("mine")
        .hider(&listed)
        .rounds(5)
        .solo()
        .unwrap();
}

#[test]
fn a_bot_that_forgets_is_studied_though_it_does_not_repeat_from_its_seed() {
    let own_chance = Mutex::new(Stream::new(7));
    let study = noting(&Arc::default(), move |view, _| {
        Ok(view.random_shot(&mut own_chance.lock().unwrap()))
    });
    let study = study.bot("mine");
    for _ in 0..20 {
        study.check_forgets().unwrap();
    }
    assert!(!study.hunts(100).exploit().unwrap().is_partial());
}

#[test]
fn an_analysed_bot_meets_new_boards_each_time_unless_a_seed_is_given() {
    let boards = |seed: Option<u64>| {
        let solved = Arc::default();
        let study = remembering(&solved).bot("mine").rounds(3).samples(2);
        let found = seed
            .into_iter()
            .fold(study, Tournament::seed)
            .analyse()
            .unwrap();
        (
            found.seed(),
            BTreeSet::from_iter(solved.lock().unwrap().clone()),
        )
    };
    let first = boards(None);
    assert_ne!(first.1, boards(None).1);
    assert_eq!(first, boards(Some(first.0)));
    let shipped = Tournament::new().game(SMALL).bot("density").exploit();
    assert_eq!(shipped.unwrap().seed(), 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_any_work() {
    let scratch = Scratch::new();
    scratch.write("results", "");
    let mut outs = vec!["", "--out results/a/b"];
    if cfg!(target_os = "linux") {
        outs.push("--out /proc/fogbench/a");
    }
    for study in [
        "exploit --bot density",
        "exploit --hider edges",
        "analyse --bot parity",
    ] {
        for out in &outs {
            let said = scratch.run(&format!("{study} --game {SMALL} {out}"));
            assert_eq!(
                (said.code, said.stderr.lines().count()),
                (2, 1),
                "{said:#?}"
            );
            assert!(said.stderr.contains("cannot write results to"), "{said:#?}");
        }
    }
}

#[test]
fn bad_input_leaves_no_folder() {
    let scratch = Scratch::new();
    for out in ["", "--out a/b/c"] {
        scratch.refused(
            &format!("exploit --bot parity --exact {out}"),
            "uses chance",
        );
        scratch.refused(&format!("analyse --bot nobody {out}"), "unknown bot");
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn findings_outlive_a_failure_to_write_them() {
    let scratch = Scratch::new();
    let (study, out) = (
        || Tournament::new().game(SMALL).bot("density"),
        scratch.path("out"),
    );
    let block = move |_: Event<'_>| fs::write(&out, "").unwrap();
    let error = study()
        .out(scratch.path("out"))
        .observe(block)
        .exploit()
        .unwrap_err();
    let kept = error.findings::<Exploit>().unwrap();
    assert_eq!((error.kind(), kept.folder()), (ErrorKind::BadInput, None));
    assert_eq!(kept.records(), study().exploit().unwrap().records());
}

#[test]
fn a_late_failure_of_a_search_keeps_its_boards_and_is_the_worst_of_them() {
    let scratch = Scratch::new();
    let study = failing_in(PRELUDE + 400).bot("mine").hunts(100_000);
    let error = study.out(scratch.path("out")).exploit().unwrap_err();
    let found = error.findings::<Exploit>().unwrap();
    assert_eq!(error.kind(), ErrorKind::BotBroke);
    assert_eq!((found.boards().len(), found.worst_shots()), (20, UNSOLVED));
    assert!(error.to_string().contains(found.boards()[0].board()));
    let row = &scratch.csv("out/exploit.csv")[0];
    assert_eq!(
        (&*row["partial"], number(row, "worst_solve_rate")),
        ("1", 0.0)
    );
    assert!(
        (0.99..1.0).contains(&number(row, "uniform_solve_rate")),
        "{row:?}"
    );
    let page = scratch.read("out/report.html");
    assert!(page.contains("Partial") && !page.contains("/home/me") && !page.contains("replay-1"));
    assert!(scratch.read("out/worst.txt").starts_with("# Partial"));
    scratch.ok(&format!(
        "solo --game {SMALL} --bot density --boards out/worst.txt"
    ));
}

#[test]
fn a_late_failure_of_a_walk_gives_the_board_and_no_mean_of_a_skewed_sample() {
    let moves = AtomicU64::new(0);
    let study = noting(&Arc::default(), move |view, _| {
        assert!(
            moves.fetch_add(1, Ordering::SeqCst) < 25 * PRELUDE,
            "worn out"
        );
        Ok(view.open_shots().next())
    });
    let error = study.bot("mine").exploit().unwrap_err();
    let found = error.findings::<Exploit>().unwrap();
    assert_eq!(
        (error.kind(), found.worst_shots()),
        (ErrorKind::BotBroke, UNSOLVED)
    );
    assert!(found.is_partial() && !found.is_exact() && found.uniform_shots().is_nan());
    assert_eq!(found.boards().len(), 20);
}

#[test]
fn an_analysis_keeps_its_hunts_and_charges_the_one_that_failed() {
    let scratch = Scratch::new();
    let study = failing_in(5).bot("mine").samples(8).threads(1);
    let error = study.out(scratch.path("out")).analyse().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BotBroke);
    assert!(error.findings::<Analysis>().unwrap().is_partial());
    let all = scratch.csv("out/analysis.csv").pop().unwrap();
    let figures = ["hunts", "solve_rate", "against_solve_rate", "partial"];
    assert_eq!(
        figures.map(|column| number(&all, column)),
        [5.0, 0.8, 1.0, 1.0]
    );
    let last = scratch.csv("out/moves.csv").pop().unwrap();
    let charged = number(&last, "expected_shots") + number(&last, "shots_lost");
    assert_eq!(
        (&*last["move"], &*last["round"], charged),
        ("forfeit", "2", UNSOLVED)
    );
}

#[test]
fn a_failure_of_the_reference_keeps_the_hunts_and_is_no_gain_for_the_bot() {
    let study = failing_in(PRELUDE + 100).bot("density").against("mine");
    let error = study.samples(2).analyse().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BotBroke);
    let (_, totals) = error.findings::<Analysis>().unwrap().records()[0].to_csv();
    assert!(
        totals
            .lines()
            .last()
            .unwrap()
            .contains(",1.000000,1.000000,"),
        "{totals}"
    );
}

#[test]
fn a_cancelled_study_keeps_what_it_has_finished() {
    let scratch = Scratch::new();
    let study = |out| cancelled(Tournament::new().game(SMALL).out(scratch.path(out)));
    let searched = study("search").bot("parity").exploit().unwrap_err();
    let found = searched.findings::<Exploit>().unwrap();
    // What the search saw of a seeker that uses chance was chosen for its luck.
    assert!(found.boards().len() == 20 && found.worst_shots().is_nan());
    assert!((5.0..25.0).contains(&found.uniform_shots()));
    let hidden = study("hider").hider("edges").exploit_hider().unwrap_err();
    assert!(hidden.findings::<HiderExploit>().unwrap().is_partial());
    let analysed = study("analysis").bot("parity").analyse().unwrap_err();
    let tables = analysed.findings::<Analysis>().unwrap().records();
    assert!(
        tables
            .iter()
            .all(|rows| rows.to_csv().1.lines().count() > 1)
    );
    for (error, out, file, whole) in [
        (searched, "search", "exploit", 2e6),
        (hidden, "hider", "hider", 100.0),
        (analysed, "analysis", "analysis", 200.0),
    ] {
        assert_eq!(error.kind(), ErrorKind::Cancelled);
        let row = &scratch.csv(&format!("{out}/{file}.csv"))[0];
        assert!(
            row["partial"] == "1" && (1.0..whole).contains(&number(row, "hunts")),
            "{row:?}"
        );
        assert!(
            scratch
                .read(&format!("{out}/report.html"))
                .contains("Partial")
        );
    }
}

/// Sends Ctrl-C to a `study` once it is at work and `meddle` is done, and returns its exit code and
/// stdout. It waits longer each time, until the study has had something to show.
#[cfg(unix)]
fn interrupted(study: &str, meddle: fn(&Scratch)) -> (i32, String, Scratch) {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let attempt = |doublings: u32| {
        let scratch = Scratch::new();
        let mut command = scratch.command(&format!("{study} --out out"));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut status = BufReader::new(child.stderr.as_mut().unwrap());
        status.read_line(&mut String::new()).unwrap();
        meddle(&scratch);
        std::thread::sleep(std::time::Duration::from_millis(100 << doublings));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        (output.status.code().unwrap(), said, scratch)
    };
    (0..8)
        .map(attempt)
        .find(|(_, said, _)| !said.is_empty())
        .unwrap()
}

#[test]
#[cfg(unix)]
fn the_command_shows_its_findings_after_ctrl_c_and_after_a_failed_write() {
    let search = "exploit --game classic --bot density --hunts 10000000000";
    for study in [search, "analyse --game classic --bot parity --rounds 10000"] {
        let (code, said, scratch) = interrupted(study, |_| ());
        assert!(code == 130 && said.contains("Partial"), "{code}: {said}");
        assert!(scratch.read("out/report.html").contains("Partial"));
    }
    let (code, said, _) = interrupted(search, |scratch| scratch.write("out", ""));
    assert_eq!((code, said.matches(" shots\n").count()), (2, 20), "{said}");
}

/// Claims one board at once.
#[derive(Clone)]
struct Guesser;

impl Seeker<Lap> for Guesser {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        view.game()
            .parse_board("1122/1122/1122/1122")
            .map(Move::claim)
    }
}

#[test]
fn an_unsolved_hunt_costs_one_more_than_all_shots_and_the_share_solved_is_shown() {
    let (scratch, guesser) = (
        Scratch::new(),
        Strategy::seeker("mine", "", |_, _| Ok(Guesser)),
    );
    let study = Tournament::new()
        .game("lap:size=4x4,regions=2")
        .with::<Lap>(guesser);
    study
        .bot("mine")
        .out(scratch.path("out"))
        .exploit()
        .unwrap();
    let row = &scratch.csv("out/exploit.csv")[0];
    let columns = [
        "worst_shots",
        "worst_solve_rate",
        "uniform_shots",
        "uniform_solve_rate",
    ];
    assert_eq!(
        columns.map(|column| &*row[column]),
        ["10.000000", "0.000000", "9.857143", "0.014286"]
    );
    assert!(scratch.read("out/report.html").contains("1.4%"));
    assert!(
        scratch
            .ok(&format!("exploit --game {SMALL} --bot density"))
            .contains("100.0%")
    );
}

#[test]
fn no_page_shows_its_folder_or_a_labelled_command() {
    let scratch = Scratch::new();
    let (program, out) = (env!("CARGO_BIN_EXE_fogbench"), scratch.path("private"));
    let served = format!(
        "mine=exec:{} serve parity",
        shlex::try_quote(program).unwrap()
    );
    let study = |name| {
        Tournament::new()
            .game(SMALL)
            .bot(&served)
            .out(out.join(name))
    };
    study("worst").hunts(100).exploit().unwrap();
    study("lost").rounds(2).samples(8).analyse().unwrap();
    for (name, bytes) in crate::common::snapshot(&out) {
        let text = String::from_utf8(bytes).unwrap();
        assert!(
            !text.contains("private") && !text.contains(program),
            "{name:?}"
        );
    }
}

/// Shoots at random, unless a board that it has solved fits. With an argument, it keeps them there.
const REMEMBERS: &str = r#"
import json, sys
from pathlib import Path
from fogbot import run

file = Path(sys.argv[1]) if sys.argv[1:] else None
solved = []

def known():
    return [*map(json.loads, file.read_text().splitlines())] if file and file.exists() else solved

def choose(hunt):
    for ships in reversed(known()):
        if all((list(turn.shot) in ships) == (turn.answer != "miss") for turn in hunt.turns):
            return next(cell for cell in hunt.open_shots() if list(cell) in ships)
    return hunt.random.choice(hunt.open_shots())

def end(hunt, ending):
    ships = [list(turn.shot) for turn in hunt.turns if turn.answer != "miss"]
    if ending == "solved" and file:
        with file.open("a") as lines:
            print(json.dumps(ships), file=lines)
    elif ending == "solved":
        solved.append(ships)

run("remembers", choose=choose, end=end)
"#;

#[test]
#[ignore = "needs python3"]
fn a_program_that_remembers_in_its_process_or_in_a_file_is_refused() {
    let scratch = Scratch::new();
    scratch.write("fogbot.py", include_str!("../../bots/python/fogbot.py"));
    scratch.write("bot.py", REMEMBERS);
    for bot in ["'exec:python3 bot.py'", "'exec:python3 bot.py boards.txt'"] {
        scratch.refused(&format!("exploit --bot {bot}"), "remembers boards");
        scratch.refused(
            &format!("analyse --bot density --against {bot}"),
            "remembers boards",
        );
        let said = scratch.ok(&format!("check --game torpedo --bot {bot}"));
        assert!(
            said.contains("warn  forgets    no, it plays a board better"),
            "{said}"
        );
    }
    assert!(!scratch.path("results").exists());
}
