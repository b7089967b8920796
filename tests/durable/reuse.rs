//! `--reuse` plays only what is new or has changed, and writes the files of a fresh run.

use std::fs;

use super::{assert_same, copy_over, cut_in_half, edit};
use crate::common::{Scratch, number};

const SHIPS: &str = "--seed 1 --game classic:size=4x4,fleet=3+2";
const REGIONS: &str = "--seed 1 --game lap:size=4x4";
/// The hunts, or the boards, that a fingerprint asks of an outside bot.
const PROBES: usize = 3;

/// A folder with a script for each of the bots `a` to `f`, which keeps all that it is sent.
fn with_scripts() -> Scratch {
    let (scratch, program) = (Scratch::new(), env!("CARGO_BIN_EXE_fogbench"));
    for label in 'a'..='f' {
        let script = format!("tee -a heard-{label}.log | '{program}' serve \"$1\"\n");
        scratch.write(&format!("{label}/bot.sh"), script);
    }
    scratch
}

/// The flags that enter `specs` as outside bots, from `a` on.
fn outside(specs: &[&str]) -> String {
    let flag = |(label, spec)| format!(" --bot '{label}=exec:sh {label}/bot.sh {spec}'");
    ('a'..).zip(specs).map(flag).collect()
}

/// Plays `line` afresh and then reusing `old`, and asserts that both give the same files. Returns
/// what the second said, and leaves only what the bots heard in it.
#[track_caller]
fn reusing(scratch: &Scratch, line: &str) -> String {
    for folder in ["fresh", "new"] {
        let _ = fs::remove_dir_all(scratch.path(folder));
    }
    scratch.ok(&format!("{line} --out fresh"));
    ('a'..='f').for_each(|label| scratch.write(&format!("heard-{label}.log"), ""));
    let said = scratch.run(&format!("{line} --reuse old --out new"));
    assert_eq!(said.code, 0, "{said:#?}");
    assert_same(scratch, "fresh", "new");
    said.stderr
}

/// The hunts and the boards that a bot was asked for, beyond those of its fingerprint.
fn asked(scratch: &Scratch, label: char) -> [usize; 2] {
    let heard = scratch.read(&format!("heard-{label}.log"));
    let hunts = heard
        .lines()
        .filter(|l| l.contains("\"move\"") && l.contains("\"turn\":1,"));
    [hunts.count(), heard.matches("\"hide\"").count()].map(|count| count.saturating_sub(PROBES))
}

#[test]
fn a_sixth_outside_bot_joins_five_and_none_of_their_hunts_is_played_again() {
    let ships = [
        "random",
        "parity",
        "density",
        "hunt-target",
        "posterior",
        "parity:blunder=0.2",
    ];
    let regions = [
        "random",
        "sweep",
        "entropy",
        "sweep:blunder=0.1",
        "sweep:blunder=0.2",
        "sweep:blunder=0.3",
    ];
    for (command, game, specs) in [
        ("tourney", SHIPS, ships),
        ("solo --each-hunt", REGIONS, regions),
    ] {
        let scratch = with_scripts();
        // Each hides for itself unless it is told otherwise, and would give the others new boards.
        let line = |count| {
            let bot = |(label, spec)| {
                format!(
                    "[[bot]]\nlabel = '{label}'\ncommand = 'sh {label}/bot.sh {spec}'\nhider = 'uniform'\n"
                )
            };
            scratch.write(
                "c.toml",
                String::from_iter(('a'..).zip(&specs[..count]).map(bot)),
            );
            format!("{command} {game} --config c.toml --rounds 7")
        };
        scratch.ok(&format!("{} --out old", line(5)));
        let said = reusing(&scratch, &line(6));
        let hunts = Vec::from_iter(('a'..='f').map(|label| asked(&scratch, label)[0]));
        assert_eq!(hunts, [0, 0, 0, 0, 0, 14]);
        for words in [
            "`a`, `b`, `c`, `d`, `e`",
            "`f` is played: it is new",
            "Reused 70 hunts",
        ] {
            assert!(said.contains(words), "{said}");
        }
        let [then, now] = ["old", "new"].map(|run| scratch.csv(&format!("{run}/timing.csv")));
        assert_eq!(then[0]["moves"], now[0]["moves"]);
        assert!(number(&now[0], "cpu_seconds") >= 0.99 * number(&then[0], "cpu_seconds"));
    }
}

#[test]
fn a_changed_bot_further_rounds_and_new_boards_are_played() {
    let scratch = with_scripts();
    let line =
        |specs: &[&str], rounds| format!("tourney {SHIPS}{} --rounds {rounds}", outside(specs));
    let specs = ["parity:hider=edges", "density:hider=edges"];
    scratch.ok(&format!("{} --out old", line(&specs, 4)));
    let both = || [asked(&scratch, 'a'), asked(&scratch, 'b')];

    reusing(&scratch, &line(&specs, 2));
    assert_eq!(both(), [[0, 0]; 2]);
    // One round is two boards, of each of two hiders: no bot hunts its own.
    reusing(&scratch, &line(&specs, 5));
    assert_eq!(both(), [[4, 2]; 2]);

    edit(&scratch, "b/bot.sh", "tee", ": mended; tee");
    let said = reusing(&scratch, &line(&specs, 4));
    assert!(
        said.contains("`b` is played: its file b/bot.sh is not the same"),
        "{said}"
    );
    assert_eq!(both(), [[0, 0], [16, 8]]);

    edit(&scratch, "b/bot.sh", "\"$1\"", "density");
    reusing(&scratch, &line(&specs, 4));
    assert!((1..=8).contains(&asked(&scratch, 'a')[0]), "{:?}", both());
}

#[test]
fn a_watchers_games_and_a_drawn_seed_are_reused() {
    let scratch = with_scripts();
    let bots = outside(&["gambler", "sweep"]);
    let line = format!("tourney {REGIONS}{bots} --rounds 3");
    scratch.ok(&format!("{line} --bot random --out old"));
    reusing(&scratch, &format!("{line} --bot random"));
    assert_eq!([asked(&scratch, 'a')[0], asked(&scratch, 'b')[0]], [0, 0]);
    reusing(&scratch, &format!("{line} --bot entropy --bot random"));
    assert_eq!([asked(&scratch, 'a')[0], asked(&scratch, 'b')[0]], [6, 0]);
    let line = line.replace("--seed 1", "");
    scratch.ok(&format!("{line} --out drawn"));
    scratch.ok(&format!("{line} --reuse drawn --out again"));
    assert_same(&scratch, "drawn", "again");
}

#[test]
fn slow_bots_are_kept_for_reuse_and_quick_ones_cost_no_file() {
    let scratch = Scratch::new();
    let line = format!("tourney {REGIONS} --bot random --bot sweep --rounds 4");
    scratch.ok(&format!("{line} --out quick"));
    assert!(!scratch.path("quick/slow.csv").exists());
    scratch.ok(&format!("{line} --bot gambler --out old"));
    // Its 8 whole hunts, and both sides of 8 games against each of two rivals.
    let line = format!("{line} --bot gambler --bot entropy");
    assert!(reusing(&scratch, &line).contains("Reused 40 hunts"));
    for index in 0..2 {
        let said = scratch.run(&format!("{line} --reuse old --shard {index}/2 --out parts"));
        assert!(said.stderr.contains("Reused 20 hunts"), "{said:#?}");
    }
    scratch.refused(&format!("{line} --reuse parts"), "fogbench merge");
    scratch.ok("merge parts");
    assert_same(&scratch, "fresh", "parts");
    scratch.ok("tourney --config new/run.toml --rounds 1 --out grown");
    let said = scratch.run("tourney --resume --rounds 4 --reuse parts --out grown");
    assert!(said.stderr.contains("Reused 42 hunts"), "{said:#?}");
    assert_same(&scratch, "fresh", "grown");
}

#[test]
fn a_run_from_before_slow_hunts_were_kept_resumes_and_says_what_it_lacks() {
    let scratch = Scratch::new();
    let line = format!("solo {REGIONS} --bot gambler");
    scratch.ok(&format!("{line} --rounds 1 --out old"));
    fs::remove_file(scratch.path("old/slow.csv")).unwrap();
    scratch.edit_tallies("old", |text| {
        let mut tallies: serde_json::Value = text.parse().unwrap();
        tallies["rows"][0]["files"] = serde_json::json!({});
        tallies.to_string()
    });
    scratch.ok("solo --resume --rounds 2 --out old");
    let said = reusing(&scratch, &format!("{line} --rounds 2"));
    assert!(said.contains("did not keep its hunts"), "{said}");
}

#[test]
fn hunts_are_reused_under_hit_again_but_not_across_that_rule() {
    let (scratch, bots) = (with_scripts(), outside(&["parity", "random"]));
    let line = format!("tourney {SHIPS},hit=again {bots} --rounds 5");
    scratch.ok(&format!("{line} --out old"));
    reusing(&scratch, &format!("{line} --bot density"));
    assert_eq!(asked(&scratch, 'a')[0], 0);
    let line = format!("tourney {SHIPS} {bots} --rounds 5 --reuse old");
    scratch.refused(&line, "other games or rules");
}

#[test]
fn a_forfeited_hunt_is_played_again() {
    let scratch = with_scripts();
    // The hunts with some long seeds begin with nonsense, which those of the probe never do.
    let spoil = r#"while read -r line; do
        case $line in *'"seed":'???????????????[0-3][,}]*) echo '{"type":"?"}' ;; *) echo "$line" ;; esac
    done"#;
    edit(&scratch, "a/bot.sh", "tee -a heard-a.log", spoil);
    let line = format!(
        "solo {SHIPS}{} --rounds 6 --keep-going",
        outside(&["parity"])
    );
    scratch.ok(&format!("{line} --out old"));
    let forfeits = scratch.csv("old/failures.csv").len();
    assert!((1..12).contains(&forfeits), "{forfeits}");
    let said = reusing(&scratch, &line);
    assert!(
        said.contains(&format!("Reused {} hunt", 12 - forfeits)),
        "{said}"
    );
}

#[test]
fn a_damaged_or_foreign_folder_is_refused_before_anything_is_written() {
    let scratch = with_scripts();
    let bots = format!("{} --bot random --rounds 3", outside(&["parity"]));
    scratch.ok(&format!("tourney {SHIPS} {bots} --out old"));
    let refused = |flags: &str, words| {
        scratch.refused(&format!("tourney {bots} {flags} --out new"), words);
        assert!(!scratch.path("new").exists());
    };
    refused("--game torpedo --reuse old --seed 2", "leave out --seed");
    scratch.ok(&format!("tourney {SHIPS} --rounds 1 --out shipped"));
    refused(&format!("{SHIPS} --reuse shipped --fair"), "without --fair");
    refused(
        &format!("{SHIPS},touch=none --reuse old"),
        "other games or rules",
    );
    refused(&format!("{SHIPS} --reuse ."), "is no run folder");
    scratch.refused("solo --game torpedo --exact --reuse old", "--reuse");

    let damaged = |damage: &dyn Fn(), words| {
        copy_over(&scratch.path("old"), &scratch.path("bad"));
        damage();
        refused(&format!("{SHIPS} --reuse bad"), words);
    };
    let remove = |file| fs::remove_file(scratch.path(file)).unwrap();
    damaged(
        &|| edit(&scratch, "bad/recorded.csv", "A-", "B-"),
        "has changed",
    );
    damaged(&|| cut_in_half(&scratch, "bad/recorded.csv"), "cut short");
    damaged(&|| remove("bad/recorded.csv"), "recorded.csv");
    damaged(&|| cut_in_half(&scratch, "bad/tallies.json"), "damaged");
    damaged(
        &|| edit(&scratch, "bad/run.toml", "rounds = 3", "rounds = 4"),
        "unfinished",
    );
}
