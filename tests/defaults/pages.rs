//! What is stored or shown gives away no seed, secret or path, and replaces nobody's file.

use super::{SHELL_BOT, TINY, edit, expect, seed_of, shell_bot};
use crate::common::{Said, Scratch, snapshot};

/// Asserts that no file below `folder` has any of the `secrets` in its name or its text.
#[track_caller]
fn assert_lacks(scratch: &Scratch, folder: &str, secrets: &[&str]) {
    let files = snapshot(&scratch.path(folder));
    assert!(!files.is_empty());
    for (name, bytes) in files {
        let text = format!("{} {}", name.display(), String::from_utf8_lossy(&bytes));
        let told = secrets.iter().find(|secret| text.contains(**secret));
        assert_eq!(told, None, "{name:?}");
    }
}

#[test]
fn the_values_of_variables_are_in_no_file_and_a_run_still_resumes() {
    let scratch = Scratch::new();
    let needy = "echo \"key $KEY\" >&2; [ \"$KEY\" = hunter2 ] || exit";
    scratch.write("bot/main.sh", shell_bot(needy));
    let config = "bot = ['random', { label = 'a', spec = 'dir:bot', env.KEY = 'hunter2' }]";
    scratch.write("c.toml", config);
    let flags = "--bot random --bot 'exec:env KEY=hunter2 sh bot/main.sh'";
    for (out, bots) in [("o/config", "--config c.toml"), ("o/flags", flags)] {
        scratch.ok(&format!("tourney {TINY} {bots} --rounds 1 --out {out}"));
        scratch.ok(&format!(
            "report {out} --public --for-each --export {out}/paper"
        ));
    }
    scratch.ok("tourney --resume --rounds 2 --out o/config");
    let resume = "tourney --resume --rounds 2 --out o/flags";
    scratch.refused(resume, "its variable KEY is not stored");
    for (value, code) in [("another", 2), ("hunter2", 0)] {
        let mut command = scratch.command(resume);
        command.env("KEY", value);
        expect(&Said::by(command, ""), code, &[]);
    }
    assert_lacks(&scratch, "o", &["hunter2"]);
}

#[test]
fn no_page_to_show_has_the_seed_or_a_path() {
    let scratch = Scratch::new();
    let fault = "[ $cell -lt 1 ] || { echo \"$PWD/main.sh: oops\" >&2; exit 1; }";
    scratch.write("my dean/ann/main.sh", shell_bot(fault));
    scratch.write("my dean/bob/notes.txt", "");
    scratch.write("my dean/boards.txt", "aa./.../...");
    let bots = "--bot 'ann=dir:my dean/ann' --bot 'bob=dir:my dean/bob' --bot 'dir:my dean/ann/' \
                --bot 'random:hider=(listed:file=my dean/boards.txt)'";
    scratch.ok(&format!(
        "tourney {TINY} {bots} --keep-going --rounds 2 --out o"
    ));
    scratch.ok("report o --public --for-each --export o/feedback/paper");
    scratch.write("o/feedback/public.html", scratch.read("o/public.html"));
    scratch.ok("replay o --bot ann --bot 'dir:my dean/ann/' --html o/feedback/game.html");
    assert!(
        scratch
            .read("o/feedback/ann.html")
            .contains("main.sh: oops")
    );
    let (seed, home) = (
        seed_of(&scratch, "o"),
        scratch.path("").display().to_string(),
    );
    assert_lacks(&scratch, "o/feedback", &[&seed, &home, "dean"]);
    for form in ["", "--json"] {
        assert!(
            !scratch
                .ok(&format!("replay o --bot ann {form}"))
                .contains(&seed)
        );
    }
}

#[test]
fn pages_follow_a_run_and_its_boards_are_not_reused_once_shown() {
    let scratch = Scratch::new();
    scratch.write("bot/main.sh", SHELL_BOT);
    let line = format!("tourney {TINY} --bot a=dir:bot --bot random --rounds 2");
    scratch.ok(&format!("{line} --out o"));
    scratch.ok("report o --public");
    scratch.ok(&format!("{line} --reuse o"));
    scratch.ok("report o --for a");
    scratch.ok("tourney --resume --rounds 7 --out o");
    assert!(scratch.read("o/public.html").contains("7 rounds"));
    assert!(scratch.read("o/feedback/a.html").contains("14 games"));
    assert!(!scratch.path("o/feedback/random.html").exists());
    scratch.write("o/public.html", "old");
    scratch.ok("report o");
    assert!(scratch.read("o/public.html").contains("7 rounds"));
    std::fs::rename(scratch.path("o/feedback"), scratch.path("sent")).unwrap();
    scratch.refused(&format!("{line} --reuse o"), "have shown its boards");
}

#[test]
fn only_a_file_that_fogbench_wrote_and_nobody_edited_is_replaced() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot random --bot parity --rounds 2 --out o");
    for (line, file, word) in [
        (
            "replay o --bot random --html paper/game.html",
            "paper/game.html",
            "hunts",
        ),
        ("report o --export paper", "paper/tables.tex", "parity"),
    ] {
        scratch.write(file, "my own");
        let before = snapshot(&scratch.path("paper"));
        scratch.refused(line, file);
        assert!(before == snapshot(&scratch.path("paper")));
        std::fs::remove_file(scratch.path(file)).unwrap();
        scratch.ok(line);
        scratch.write(file, scratch.read(file).replace('\n', "\r\n"));
        scratch.ok(line);
        edit(&scratch, file, word, "edited");
        scratch.refused(line, "move it away");
    }
}

#[test]
fn boards_that_one_run_has_shown_are_not_reused_through_another() {
    for shown in ["first", "second"] {
        let scratch = Scratch::new();
        scratch.write("ann/main.sh", SHELL_BOT);
        let line = format!("tourney {TINY} --bot a=dir:ann --bot random --rounds 2");
        scratch.ok(&format!("{line} --out first"));
        scratch.ok(&format!("{line} --out second --reuse first"));
        scratch.ok(&format!("report {shown} --for a"));
        for run in ["first", "second"] {
            scratch.refused(&format!("{line} --reuse {run}"), "have shown its boards");
        }
    }
}

#[test]
fn no_part_of_a_secret_is_kept_when_it_comes_in_pieces_or_is_cut_off() {
    let scratch = Scratch::new();
    let tell = "printf open- >&2; sleep 0.05; printf 'sesame%596s' x >&2; exit 1";
    scratch.write("ann/main.sh", shell_bot(tell));
    let bot = "--bot 'a=exec:env KEY=open-sesame sh ann/main.sh'";
    scratch.run(&format!(
        "solo {TINY} {bot} --rounds 1 --keep-going --out o"
    ));
    assert_lacks(&scratch, "o", &["open-", "same  "]);
    assert!(scratch.read("o/failures.csv").contains("$KEY"));
}

#[test]
fn a_label_that_only_looks_like_a_path_stays_named_in_public() {
    let scratch = Scratch::new();
    let config = "bot = [{ label = 'Nadir: v2', spec = 'random' }, 'kadir=density:blunder=0|0.1']";
    scratch.write("c.toml", config);
    scratch.ok(&format!(
        "tourney {TINY} --config c.toml --rounds 2 --out o"
    ));
    scratch.ok("report o --public");
    let page = scratch.read("o/public.html");
    assert!(page.contains("Nadir:") && page.contains("kadir") && !page.contains("unnamed"));
}
