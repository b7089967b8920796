//! Programs in series.

use serde_json::Value;

use super::{TINY, exec, noted, puppet, quoted};
use crate::common::{Scratch, number};

fn heard(scratch: &Scratch) -> Vec<Value> {
    let lines = noted(scratch, "heard");
    Vec::from_iter(lines.iter().map(|line| serde_json::from_str(line).unwrap()))
}

fn play(mode: &str, flags: &str) -> Scratch {
    let (scratch, bot) = (Scratch::new(), puppet(mode));
    scratch.ok(&format!(
        "tourney {TINY} {bot} --bot random --seed 3 --threads 1 --out run {flags}"
    ));
    scratch
}

#[test]
fn each_series_has_a_new_process_that_hides_seeks_and_hears_who_won() {
    let scratch = play("spy-all", "--bot parity --series 5 --rounds 2");
    let messages = heard(&scratch);
    let series = Vec::from_iter(messages.split(|it| it["type"] == "hello").skip(1));
    assert_eq!((series.len(), noted(&scratch, "farewells").len()), (4, 4));
    let hellos = messages.iter().filter(|it| it["type"] == "hello");
    assert!(hellos.clone().all(|hello| hello["series"] == 5));
    for messages in series {
        let kinds = messages.iter().filter(|it| it["type"] != "move");
        let kinds = Vec::from_iter(kinds.map(|it| it["type"].as_str().unwrap()));
        assert_eq!(kinds, ["hide", "end"].repeat(5));
    }
    let told = messages.iter().filter_map(|it| it["won"].as_bool());
    let mut games = scratch.csv("run/games.csv");
    games.retain(|game| game["starter"] == "spy-all" || game["second"] == "spy-all");
    assert!(told.eq(games.iter().map(|game| game["winner"] == "spy-all")));
    assert!(!noted(&scratch, "heard").concat().contains("random"));
}

#[test]
fn only_a_watcher_hears_of_the_rivals_shots() {
    let messages = heard(&play("spy-end", "--series 4 --rounds 1"));
    assert_eq!(
        messages.iter().filter(|it| it["won"].is_boolean()).count(),
        4
    );
    assert!(messages.iter().all(|it| it.get("rival").is_none()));
}

#[test]
fn a_crash_costs_that_game_and_the_process_and_can_be_replayed() {
    let scratch = play("spy-frail", "--series 40 --rounds 1 --keep-going");
    let (failures, games) = (
        scratch.csv("run/failures.csv"),
        scratch.csv("run/games.csv"),
    );
    let forfeits = games.iter().filter(|game| game["ending"] == "forfeit");
    assert!(
        forfeits
            .map(|it| &it["number"])
            .eq(failures.iter().map(|it| &it["number"]))
    );
    assert!((4..20).contains(&failures.len()), "{}", failures.len());
    let restarts = failures.iter().filter(|it| it["number"] != "39").count();
    assert_eq!(noted(&scratch, "pids").len(), 1 + restarts);
    for game in &games[..12] {
        let line = format!(
            "replay run --bot random --bot spy-frail --number {}",
            game["number"]
        );
        let said = scratch.run(&line);
        assert!(
            said.stdout.contains(&format!("{} wins", game["winner"])),
            "{said:#?}"
        );
        assert_eq!(said.stderr, "");
    }
    assert_eq!(noted(&scratch, "pids").len(), 1 + restarts);
}

#[test]
fn an_illegal_board_loses_its_game_and_a_bench_lasts_one_series() {
    let scratch = play("cheat", "--series 30 --rounds 2 --keep-going");
    assert_eq!(
        number(&scratch.csv("run/standings.csv")[1], "forfeits"),
        60.0
    );
    assert_eq!(noted(&scratch, "pids").len(), 2 * 20);
    let shown = scratch.ok("replay run --bot random --bot cheat --round 1 --number 3");
    assert!(shown.contains("cheat made no legal board"), "{shown}");
}

#[test]
fn a_served_learner_plays_as_it_does_within() {
    let (scratch, fogbench) = (Scratch::new(), env!("CARGO_BIN_EXE_fogbench"));
    let served = quoted(&format!(
        "learner={}",
        exec(fogbench.as_ref(), "serve learner")
    ));
    let line =
        "tourney --game classic:size=5x5,fleet=3+2 --series 8 --rounds 2 --seed 4 --bot density";
    scratch.ok(&format!("{line} --bot learner --out within"));
    scratch.ok(&format!("{line} --bot {served} --out served"));
    assert_eq!(
        scratch.read("within/games.csv"),
        scratch.read("served/games.csv")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_sample_learner_gains_on_a_fixed_rival() {
    let scratch = Scratch::new();
    let script = quoted(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/bots/python/habits.py"
    ));
    let bot = quoted(&format!("habits=exec:python3 -B {script}"));
    let wins = |series: u32| {
        let (rounds, rival) = (200 / series, "--bot density:hider=edges");
        let size = format!("--series {series} --rounds {rounds} --seed 1 --out {series}");
        scratch.ok(&format!(
            "tourney --game classic --bot {bot} {rival} {size}"
        ));
        number(&scratch.csv(&format!("{series}/pairs.csv"))[0], "wins")
    };
    assert!(wins(50) > wins(2) + 30.0);
}
