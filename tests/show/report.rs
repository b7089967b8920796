//! report.html as a file. The browser check compares its figures with the CSV files.

use std::fs;

use super::{SMALL_LAP, assert_has, commands_in, served};
use crate::common::Scratch;

const HEADINGS: [&str; 7] = [
    "Shots needed",
    "Boards solved against shots",
    "Seekers against hiders",
    "Strength against CPU cost",
    "Where each bot shoots first",
    "Where each hider hides",
    "Worst hunts",
];

#[test]
fn a_run_ends_with_the_report_that_report_writes_again() {
    let scratch = Scratch::new();
    for (command, folder) in [("tourney", "t"), ("solo", "s")] {
        let said = scratch.ok(&format!(
            "{command} --game torpedo --bot random --bot parity --rounds 20 --out {folder}"
        ));
        let file = format!("{folder}/report.html");
        assert_has(&said, "report.html");
        let page = scratch.read(&file);
        HEADINGS
            .iter()
            .for_each(|heading| assert_has(&page, heading));
        assert_eq!(page.contains("Head to head"), command == "tourney");
        fs::remove_file(scratch.path(&file)).unwrap();
        scratch.ok(&format!("report {folder}"));
        assert_eq!(scratch.read(&file), page);
    }
    scratch.refused("report nowhere", "nowhere");
}

#[test]
fn the_printed_command_repeats_the_run() {
    let scratch = Scratch::new();
    scratch.write("boards.txt", scratch.ok("boards -n 3"));
    scratch.write(
        "named.toml",
        "[[game]]\nname = \"classic\"\nspec = \"torpedo\"\n",
    );
    let bots = "--bot parity:hider=edges --bot \"it's <b>=random:blunder=0.5\"";
    let runs = [
        format!("tourney --game torpedo {bots} --rounds 4 --seed 9 --summary-only"),
        format!(
            "tourney --game torpedo --bot random {} --rounds 2",
            served("far", "parity")
        ),
        format!("tourney --config named.toml {bots} --rounds 2"),
        format!("solo --game {SMALL_LAP} --bot sweep --hider w=winding --rounds 2 --each-hunt"),
        format!("solo --game torpedo {bots} --boards boards.txt"),
        "solo --game classic:size=4x4,fleet=3 --bot density --exact".to_owned(),
    ];
    for (at, run) in runs.iter().enumerate() {
        scratch.ok(&format!("{run} --out 'first {at}'"));
        let repeat = &commands_in(&scratch.read(&format!("first {at}/report.html")), &run[..4])[0];
        assert_eq!(
            repeat.contains("--config"),
            run.contains("--config"),
            "{repeat}"
        );
        scratch.ok(&format!("{repeat} --out again{at}"));
        let [first, again] = [format!("first {at}"), format!("again{at}")];
        assert_eq!(
            scratch.repeatable_files(&again),
            scratch.repeatable_files(&first),
            "{repeat}"
        );
    }
}

#[test]
fn the_first_worst_hunt_is_the_longest_and_its_command_shows_it() {
    let scratch = Scratch::new();
    scratch.ok("solo --game classic --bot '<i>$x \"=parity' --hider uniform --hider edges --rounds 20 --out=-odd");
    let rows = scratch.csv("-odd/solo.csv");
    let most = rows
        .iter()
        .map(|row| row["max"].parse::<u32>().unwrap())
        .max()
        .unwrap();
    let page = scratch.read("-odd/report.html");
    assert!(!page.contains("<i>$x"));
    let commands = commands_in(&page, "replay");
    assert_eq!(commands.len(), 5);
    assert_has(
        &scratch.ok(&commands[0]),
        &format!("solved the board in {most} shots"),
    );
}

#[test]
fn the_report_does_not_grow_with_the_rounds() {
    let scratch = Scratch::new();
    let [few, many] = [500, 10_000].map(|rounds| {
        scratch.ok(&format!("tourney --game torpedo --bot random --bot again=random --rounds {rounds} --out {rounds}"));
        scratch.read(&format!("{rounds}/report.html")).len()
    });
    assert!(many < few + few / 50, "{few} bytes, then {many}");
}

#[test]
fn the_smallest_runs_show_no_undefined_number() {
    let scratch = Scratch::new();
    scratch.write("one.txt", "a\n");
    let game = "--game classic:size=1x1,fleet=1 --bot random --bot density";
    for (command, extent) in [
        ("tourney", "--rounds 1"),
        ("solo", "--boards one.txt"),
        ("solo", "--exact"),
    ] {
        let game = if extent == "--exact" {
            game.replace("--bot random", "")
        } else {
            game.to_owned()
        };
        let folder = &extent[2..7];
        scratch.ok(&format!("{command} {game} {extent} --out {folder}"));
        let page = scratch.read(&format!("{folder}/report.html"));
        assert_has(&page, "Shots needed");
        assert!(!page.contains("NaN") && !page.contains("inf%"), "{extent}");
    }
}
