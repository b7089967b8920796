//! A bot is all of its folder, and nothing that it writes there.

use std::fs::File;

use fogbench::battleship::Battleship;
use fogbench::{Strategy, Tournament};

use super::{SHELL_BOT, TINY, expect, shell_bot};
use crate::common::Scratch;

const PLAYED: &str = "`a` is played";

fn solo(bot: &str) -> String {
    format!("solo {TINY} --bot 'a={bot}' --rounds 2")
}

#[test]
fn a_change_anywhere_in_a_bots_folder_is_a_change_to_the_bot() {
    for bot in ["dir:ann", "exec:sh ann/main.sh"] {
        for file in ["ann/lib/brain.sh", "ann/data/weights.txt", "ann/new.txt"] {
            let scratch = Scratch::new();
            scratch.write("ann/main.sh", SHELL_BOT);
            scratch.write("ann/lib/brain.sh", "1");
            scratch.write("ann/data/weights.txt", "1");
            scratch.ok(&format!("{} --out o", solo(bot)));
            scratch.write(file, "2");
            scratch.refused("solo --resume --rounds 3 --out o", file);
            let said = scratch.run(&format!("{} --reuse o", solo(bot)));
            expect(&said, 0, &[PLAYED, file]);
        }
    }
}

#[test]
fn caches_results_and_what_a_bot_writes_are_no_part_of_it() {
    let scratch = Scratch::new();
    // It writes only once the run has begun, so no probe shows that.
    let diary = "[ -e o/run.toml ] && echo $turn >> diary.txt && echo $turn > notes/$$.txt";
    scratch.write("main.sh", shell_bot(diary));
    scratch.write("diary.txt", "");
    scratch.write("notes/old.txt", "");
    let line = solo("exec:sh main.sh");
    scratch.ok(&format!("{line} --out o"));
    scratch.ok(&line);
    for file in [
        "__pycache__/a.pyc",
        ".git/HEAD",
        "out.log",
        "venv/pyvenv.cfg",
    ] {
        scratch.write(file, "new");
    }
    scratch.ok("solo --resume --rounds 3 --out o");
    expect(
        &scratch.run(&format!("{line} --reuse o")),
        0,
        &["Reused 4 hunts"],
    );
}

#[test]
fn a_huge_file_is_known_by_its_size_and_date() {
    let scratch = Scratch::new();
    scratch.write("ann/main.sh", SHELL_BOT);
    // It takes no room on the disk, but would take minutes to read.
    let data = File::create(scratch.path("ann/data.bin")).unwrap();
    data.set_len(1 << 34).unwrap();
    scratch.ok(&format!("{} --out o", solo("dir:ann")));
    scratch.ok("solo --resume --rounds 3 --out o");
    data.set_len(1 << 33).unwrap();
    scratch.refused("solo --resume --out o", "ann/data.bin is not the same");
}

#[test]
fn a_bot_in_the_home_folder_is_its_code_there_and_is_never_reused() {
    let scratch = Scratch::new();
    scratch.write("main.sh", SHELL_BOT);
    scratch.write("letters/private.txt", "");
    let at_home = |line: &str| {
        let mut command = scratch.command(line);
        command.env("HOME", scratch.path(""));
        crate::common::Said::by(command, "")
    };
    let line = solo("exec:sh main.sh");
    expect(&at_home(&format!("{line} --out o")), 0, &[]);
    assert!(!scratch.read("o/run.toml").contains("private"));
    expect(
        &at_home(&format!("{line} --reuse o")),
        0,
        &[PLAYED, "one of its own"],
    );
    expect(&at_home("solo --resume --rounds 3 --out o"), 0, &[]);
    scratch.write("module.sh", "new");
    expect(&at_home("solo --resume --out o"), 2, &["module.sh is new"]);
}

#[test]
fn a_rust_bot_goes_on_only_under_its_version() {
    let scratch = Scratch::new();
    let run = |version: &str| {
        let mine = Strategy::seeker("mine", "", |game: &Battleship, _| {
            fogbench::seeker(game, "parity")
        });
        let field = Tournament::new()
            .with(mine.version(version))
            .game("torpedo");
        field
            .bot("mine")
            .rounds(1)
            .out(scratch.path("o"))
            .resume(true)
            .solo()
    };
    run("1").and(run("1")).unwrap();
    assert!(
        run("2")
            .unwrap_err()
            .to_string()
            .contains("its version is not the same")
    );
}
