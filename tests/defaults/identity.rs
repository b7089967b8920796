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
    scratch.write("main.sh", shell_bot(". lib/brain.sh"));
    scratch.write("lib/brain.sh", "");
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
    for file in ["module.sh", "lib/brain.sh"] {
        scratch.write(file, ": new");
        expect(&at_home("solo --resume --out o"), 2, &[file]);
    }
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

#[test]
fn what_a_commands_variable_leads_to_is_part_of_the_bot() {
    for (value, file) in [("secret.txt", "secret.txt"), ("secret", "secret/a.txt")] {
        let scratch = Scratch::new();
        scratch.write("ann/main.sh", SHELL_BOT);
        scratch.write(file, "1");
        let line = solo(&format!("exec:env DATA={value} sh ann/main.sh"));
        scratch.ok(&format!("{line} --out o"));
        assert!(!scratch.read("o/run.toml").contains("secret"));
        expect(&scratch.run(&format!("{line} --reuse o")), 0, &["Reused"]);
        scratch.write(file, "2");
        expect(
            &scratch.run(&format!("{line} --reuse o")),
            0,
            &[PLAYED, "$DATA"],
        );
    }
}

#[test]
fn data_that_are_replaced_during_a_run_or_added_beside_a_diary_are_not_reused() {
    let replace = "[ -e o/run.toml ] && echo 2 > ann/weights.txt";
    for (code, added) in [
        (replace, "other.txt"),
        ("echo 1 >> ann/diary.txt", "ann/book.txt"),
    ] {
        let scratch = Scratch::new();
        scratch.write("ann/main.sh", shell_bot(code));
        scratch.write("ann/weights.txt", "1");
        let line = solo("exec:sh ann/main.sh");
        scratch.ok(&format!("{line} --out o"));
        scratch.ok("solo --resume --rounds 3 --out o");
        std::fs::rename(scratch.path("o"), scratch.path("done")).unwrap();
        scratch.write(added, "new");
        expect(&scratch.run(&format!("{line} --reuse done")), 0, &[PLAYED]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_file_that_takes_our_output_is_no_part_of_a_bot() {
    let scratch = Scratch::new();
    scratch.write("main.sh", SHELL_BOT);
    let mut command = scratch.command(&format!("{} --out o --json", solo("exec:sh main.sh")));
    command.stdout(File::create(scratch.path("said.json")).unwrap());
    assert!(command.output().unwrap().status.success());
    scratch.ok("solo --resume --rounds 3 --out o");
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_entrys_link_is_part_of_it_and_a_run_among_the_entries_is_none() {
    let scratch = Scratch::new();
    scratch.write("class/ann/main.sh", SHELL_BOT);
    let link = scratch.path("class/ann/best");
    std::os::unix::fs::symlink("one", &link).unwrap();
    let line = format!("solo {TINY} --bots-from class --rounds 2 --out class/out --resume");
    scratch.ok(&line);
    scratch.ok(&line);
    std::fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("two", &link).unwrap();
    scratch.refused(&line, "best -> one is missing");
}
