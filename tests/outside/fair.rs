//! Fair runs, in which no bot meets a board twice.

use std::collections::{HashMap, HashSet};

use super::{TINY, exec, expect, noted, puppet, puppet_path, quoted};
use crate::common::{Row, Scratch, number};

const SECRET: &str = "--seed 7345678901234567890";

fn standing(scratch: &Scratch, run: &str, bot: &str) -> Row {
    let mut rows = scratch.csv(&format!("{run}/standings.csv")).into_iter();
    rows.find(|row| row["bot"] == bot).unwrap()
}

#[test]
fn a_bot_that_remembers_boards_gains_nothing_unless_a_stored_run_shares_them() {
    let (scratch, cheat) = (Scratch::new(), puppet("recalls"));
    let line = format!("tourney --game torpedo {cheat} --bot density --bot parity --threads 1");
    let said = scratch.run(&format!("{line} {SECRET} --rounds 40 --out fair"));
    assert!(!said.stderr.contains("warning"), "{said:#?}");
    assert!(number(&standing(&scratch, "fair", "recalls"), "win_rate") < 0.15);
    let again = scratch.on_shared_boards("fair");
    scratch.ok(&format!("{again} --threads 1 --out open"));
    assert_eq!(standing(&scratch, "open", "recalls")["rank"], "1");

    let said = scratch.run(&format!("check --game torpedo {cheat}"));
    expect(&said, 0, &["warn  forgets    no, it plays a board better"]);
    let line = format!("compare --game torpedo {cheat} --bot density --threads 1 --rounds 40");
    expect(&scratch.run(&line), 1, &["To repeat this, add --seed"]);
}

#[test]
fn no_program_meets_a_board_twice_or_one_that_it_owned_or_was_sent_the_seed_of() {
    let scratch = Scratch::new();
    let served = exec(env!("CARGO_BIN_EXE_fogbench").as_ref(), "serve random");
    let [a, b] = ["a", "b"].map(|label| quoted(&format!("{label}={served}")));
    let bots = format!("--bot {a} --bot {b} {} --bot parity", puppet("recalls"));
    scratch.ok(&format!(
        "tourney --game torpedo {bots} {SECRET} --rounds 5 --out o"
    ));
    // `serve` hides as `uniform` does, so a seed that was used twice would show as one board.
    let mut dealt = HashMap::new();
    let mut met = HashSet::new();
    for row in scratch.csv("o/recorded.csv") {
        assert_ne!(row["bot"], row["hider"]);
        assert!(
            met.insert((row["bot"].clone(), row["board"].clone())),
            "{row:?}"
        );
        let game = if row["rival"].is_empty() {
            ""
        } else {
            &row["bot"]
        };
        let deal = [
            &row["round"],
            &row["seat"],
            &row["hider"],
            game,
            &row["rival"],
        ]
        .join(" ");
        assert_eq!(
            *dealt.entry(row["board"].clone()).or_insert(deal.clone()),
            deal
        );
    }
    // In each round: two boards of each hider, and two for each of the watcher's six games.
    assert_eq!(dealt.len(), 5 * (2 * 3 + 2 * 6));
    scratch.refused(
        "replay o --round 0 --bot a --hider a",
        "no bot of yours hunts its own boards",
    );
}

#[test]
fn a_fingerprint_shows_no_process_a_board_twice() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "solo {TINY} {} --rounds 1 --threads 1 --out o",
        puppet("spy")
    ));
    let heard = noted(&scratch, "heard");
    for process in heard.split(|line| line.contains("hello")) {
        assert_eq!(process.iter().collect::<HashSet<_>>().len(), process.len());
    }
    assert_eq!(noted(&scratch, "pids").len(), 2);
}

#[test]
fn a_fair_run_has_a_secret_seed_and_resumes_shards_and_replays() {
    let scratch = Scratch::new();
    let line = format!(
        "tourney {TINY} {} --bot parity:hider=edges --bot random --fair",
        puppet("spy-all")
    );
    scratch.ok(&format!("{line} --rounds 3 --threads 1 --out grown"));
    scratch.ok("tourney --resume --rounds 8 --threads 3 --out grown");
    scratch.ok("tourney --config grown/run.toml --out whole");
    assert!(scratch.repeatable_files("grown") == scratch.repeatable_files("whole"));

    let shard = |at| {
        scratch
            .command(&format!("{line} --rounds 8 -q --shard {at}/3 --out parts"))
            .spawn()
    };
    for mut shard in [shard(0).unwrap(), shard(1).unwrap()] {
        assert!(shard.wait().unwrap().success());
    }
    assert!(shard(2).unwrap().wait().unwrap().success());
    scratch.ok("merge parts");
    scratch.ok("tourney --config parts/run.toml --out unsplit");
    assert!(scratch.repeatable_files("parts") == scratch.repeatable_files("unsplit"));
    assert_ne!(
        scratch.read("parts/run.toml"),
        scratch.read("whole/run.toml")
    );

    for game in scratch
        .csv("whole/games.csv")
        .iter()
        .filter(|game| game["round"] == "5")
    {
        let bots = format!("--bot {} --bot {}", game["starter"], game["second"]);
        let said = scratch.run(&format!("replay whole --round 5 {bots}"));
        expect(&said, 0, &[&format!("{} wins", game["winner"])]);
        assert_eq!(said.stderr, "");
    }
    scratch.refused(
        "solo --game torpedo --exact --fair",
        "`fair` draws secret boards",
    );
}

#[test]
fn a_fair_game_of_built_in_watchers_or_with_a_failed_board_replays() {
    let scratch = Scratch::new();
    scratch
        .ok("tourney --game lap:size=4x4 --bot gambler --bot random --fair --rounds 4 --out lap");
    for game in scratch.csv("lap/games.csv") {
        let bots = format!("--bot {} --bot {}", game["starter"], game["second"]);
        let said = scratch.run(&format!("replay lap --round {} {bots}", game["round"]));
        assert_eq!((said.code, &*said.stderr), (0, ""));
    }
    let bots = format!(
        "{} --bot w={}",
        puppet("cheat"),
        quoted(&exec(puppet_path(), "spy-all"))
    );
    scratch.ok(&format!(
        "tourney {TINY} {bots} --fair --keep-going --rounds 2 --out o"
    ));
    for bots in ["--bot w --bot cheat", "--bot cheat --bot w"] {
        let said = scratch.run(&format!("replay o --round 1 {bots}"));
        expect(&said, 0, &["w wins: cheat made no legal board"]);
    }
}

#[test]
fn the_intervals_of_fair_runs_cover_the_truth_as_often_as_they_claim() {
    // These twins watch, and so play each game on boards of its own.
    let covers = |&seed: &u64| {
        let tournament = fogbench::Tournament::new().game("lap:size=4x4");
        let tournament = tournament.bot("a=gambler").bot("b=gambler");
        let results = tournament
            .fair(true)
            .seed(seed)
            .rounds(30)
            .threads(1)
            .run()
            .unwrap();
        results.pairings()[0].win_interval().contains(&0.5)
    };
    let covered = (0..300).filter(covers).count();
    assert!((274..=296).contains(&covered), "{covered}");
}
