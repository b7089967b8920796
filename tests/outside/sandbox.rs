//! `--sandbox`, tried on files and loopback servers that these tests set up.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{TINY, expect, puppet, quoted};
use crate::common::{Said, Scratch, number};

const HELPER: &str = include_str!("../../bots/python/fogbot.py");

fn write_all(scratch: &Scratch, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
        scratch.write(name, text);
    }
}

#[test]
fn without_a_working_bubblewrap_nothing_is_played() {
    let scratch = Scratch::new();
    let run = || {
        let line = format!(
            "tourney {TINY} {} --bot random --sandbox --keep-going",
            puppet("fine")
        );
        let mut command = scratch.command(&line);
        command.env("PATH", scratch.path(""));
        Said::by(command, "")
    };
    expect(
        &run(),
        2,
        &["`bwrap` is not on the PATH", "install bubblewrap"],
    );
    scratch.write(
        "bwrap",
        "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1",
    );
    fs::set_permissions(scratch.path("bwrap"), fs::Permissions::from_mode(0o755)).unwrap();
    expect(
        &run(),
        2,
        &["the sandbox cannot start: bwrap: No permissions"],
    );
    assert!(!scratch.path("results").exists() && !scratch.path("pids").exists());
}

/// The win rate of cheat.py in one `way` against a rival that shoots at random.
fn win_rate(way: &str, flags: &str, shares_boards: bool) -> f64 {
    let (scratch, fogbench) = (Scratch::new(), env!("CARGO_BIN_EXE_fogbench"));
    let rival = "from fogbot import run\nboards = open('boards.txt').read().split()\n\
                 run('r', choose=lambda hunt: hunt.random.choice(hunt.open_shots()),\
                 hide=lambda task: task.random.choice(boards))";
    let config = format!("command = ['python3', 'cheat.py', '{way}', {fogbench:?}]");
    write_all(
        &scratch,
        &[
            ("cheat/cheat.py", include_str!("cheat.py")),
            ("cheat/fogbot.py", HELPER),
            ("cheat/bot.toml", &config),
            ("rival/main.py", rival),
            ("rival/fogbot.py", HELPER),
            (
                "rival/boards.txt",
                &scratch.ok("boards --game torpedo -n 100 --seed 9"),
            ),
        ],
    );
    symlink("../o", scratch.path("cheat/peek")).unwrap();
    let rival = if way == "rival-files" {
        "dir:rival"
    } else {
        "random"
    };
    // It may even run fogbench itself.
    let mut line = format!(
        "tourney --game torpedo --bot cheat=dir:cheat --bot rival={rival} \
         --seed 7345678901234567890 --sandbox-read {} {flags}",
        quoted(fogbench)
    );
    if shares_boards {
        scratch.ok(&format!("{line} --rounds 1 --out plan"));
        line = scratch.on_shared_boards("plan");
    }
    scratch.ok(&format!("{line} --rounds 60 --threads 1 --out o"));
    number(&scratch.csv("o/pairs.csv")[0], "win_rate")
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn each_cheat_works_and_in_a_fair_sandbox_scores_as_its_honest_self() {
    for (way, flags, shares_boards) in [
        ("memory", "--sandbox", true),
        ("own-board", "--sandbox", true),
        ("hiding-seed", "--sandbox", true),
        ("run-files", "", false),
        ("rival-files", "", false),
    ] {
        // With only the other guard up, it wins. Its honest self is its rival's equal.
        let open = win_rate(way, flags, shares_boards);
        let guarded = win_rate(way, "--sandbox", false);
        assert!(open > 0.72, "{way}: {open}");
        assert!((0.38..0.62).contains(&guarded), "{way}: {guarded}");
    }
}

/// Notes in its log each thing that it manages to do.
const PROWLER: &str = r#"
import os, socket, sys
from pathlib import Path
from fogbot import run

def attempt(name, act):
    try:
        if act() is not False:
            print("can", name)
    except OSError:
        pass

def choose(hunt):
    if not hunt.turns:
        for path in ["own.txt", "rival.py", "class/bob/main.py", "c.toml", "o/run.toml", "results/old", "link"]:
            attempt("read " + path, Path(path).read_text)
        for path in ["own.txt", "/new.txt", "/dev/new.txt"]:
            attempt("write " + path, lambda: "sandbox" in hunt.params and Path(path).write_text(""))
        attempt("use scratch", lambda: Path(os.environ["HOME"], "x").write_text("") if "sandbox" in hunt.params else 0)
        attempt("connect", lambda: socket.create_connection(("127.0.0.1", hunt.params["port"])))
        attempt("see the harness", lambda: any(b"tourney" in p.read_bytes() for p in Path("/proc").glob("[0-9]*/cmdline")))
        attempt("see a variable", lambda: "ORGANISERS_SECRET" in os.environ)
    return hunt.open_shots()[0]

run("prowler", choose=choose)
"#;

#[test]
#[ignore = "needs bubblewrap and Python"]
fn a_bot_reads_its_own_folder_and_reaches_nothing_else() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let deeds = |sandbox: bool| {
        let (scratch, port) = (Scratch::new(), server.local_addr().unwrap().port());
        let honest = "import fogbot\nfogbot.run('h', choose=lambda hunt: hunt.open_shots()[0])";
        let mark = if sandbox { ", sandbox = true" } else { "" };
        let config = format!(
            "sandbox = {sandbox}\nbots_from = 'class'\nbot = ['rival=exec:python3 rival.py', \
             {{ label = 'p', command = 'python3 p.py', params = {{ port = {port}{mark} }} }}]"
        );
        write_all(
            &scratch,
            &[
                ("p.py", PROWLER),
                ("fogbot.py", HELPER),
                ("rival.py", honest),
                ("class/bob/main.py", honest),
                ("class/bob/fogbot.py", HELPER),
                ("c.toml", &config),
                ("own.txt", ""),
                ("results/old", ""),
            ],
        );
        symlink("c.toml", scratch.path("link")).unwrap();
        // In a fair run the rounds have new processes, which start once the run's folder is there.
        let mut command = scratch.command(&format!(
            "tourney {TINY} --config c.toml --fair --rounds 1 --out o"
        ));
        command.env("ORGANISERS_SECRET", "1");
        expect(&Said::by(command, ""), 0, &[]);
        scratch.ok("report o --for p");
        let page = scratch.read("o/feedback/p.html");
        let lines = page
            .split(['\n', '>'])
            .filter_map(|line| line.strip_prefix("can "));
        Vec::from_iter(
            lines
                .map(str::to_owned)
                .collect::<std::collections::BTreeSet<_>>(),
        )
    };
    assert_eq!(deeds(false).len(), 11);
    assert_eq!(deeds(true), ["read own.txt", "use scratch"]);
}

#[test]
#[ignore = "needs bubblewrap"]
fn limits_and_failures_are_the_same_in_the_sandbox() {
    for (mode, flags, words) in [
        ("relay", "--move-time 500ms", "timed out"),
        ("runaway", "--memory 40MB", "more than 40MB"),
        ("die", "", "exited with code 3"),
    ] {
        let (_, said) = super::faults::tourney(mode, &format!("--sandbox --rounds 1 {flags}"));
        expect(&said, 4, &[words]);
    }
    let (scratch, said) = super::faults::tourney(
        "think",
        "--sandbox --move-time 50ms --threads 16 --rounds 16",
    );
    expect(&said, 0, &[]);
    // An entrant's own slip is not taken for the sandbox's.
    write_all(
        &scratch,
        &[("eve/bot.toml", "command = 'main.py'"), ("eve/main.py", "")],
    );
    let said = scratch.run(&format!("check {TINY} --bot dir:eve --sandbox"));
    expect(&said, 4, &["put its interpreter in front"]);
    // The sandbox is part of the run.
    assert!(scratch.read("o/run.toml").contains("sandbox = true"));
    scratch.ok("tourney --resume --rounds 17 --out o");
    assert!(!scratch.path("pids").exists());
}
