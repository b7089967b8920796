//! Entries as they are handed in.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{SHELL_BOT, TINY, edit, expect, shell_bot};
use crate::common::{Said, Scratch, number, snapshot};

const CONTEST: &str = "--bots-from class";

/// A zip file that is finished when it is dropped.
fn zip(scratch: &Scratch, name: &str, files: &[(&str, &str)]) -> ZipWriter<File> {
    scratch.write(name, "");
    let mut zip = ZipWriter::new(File::create(scratch.path(name)).unwrap());
    for (name, text) in files {
        let options = SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip
}

fn check(scratch: &Scratch, entry: &str) -> Said {
    scratch.run(&format!("check {TINY} --bot dir:{entry}"))
}

/// The labels in the standings of the run `o`, sorted.
fn ranked(scratch: &Scratch) -> Vec<String> {
    let rows = scratch.csv("o/standings.csv");
    assert!(rows.iter().all(|row| row["forfeits"] == "0"), "{rows:?}");
    let mut labels = Vec::from_iter(rows.iter().map(|row| row["bot"].clone()));
    labels.sort();
    labels
}

#[test]
fn a_zip_file_plays_resumes_and_leaves_nothing_behind() {
    let scratch = Scratch::new();
    let script = format!("#!/bin/sh{SHELL_BOT}");
    let files = [
        ("My Bot/bot.toml", "command = './bin/play'"),
        ("My Bot\\bin\\play", &script),
        ("__MACOSX/My Bot/main.sh", "exit 1"),
    ];
    zip(&scratch, "class/emil.zip", &files)
        .add_symlink("My Bot/venv/python", "x", SimpleFileOptions::default())
        .unwrap();
    fs::create_dir(scratch.path("tmp")).unwrap();
    let class = snapshot(&scratch.path("class"));
    for flags in [
        &format!("{TINY} --bot emil=dir:class/emil.zip --bot random --rounds 2"),
        "--resume --rounds 3",
    ] {
        let mut command = scratch.command(&format!("tourney {flags} --out o"));
        command.env("TMPDIR", scratch.path("tmp"));
        expect(&Said::by(command, ""), 0, &[]);
    }
    assert_eq!(ranked(&scratch), ["emil", "random"]);
    assert!(scratch.read("o/run.toml").contains("dir:class/emil.zip"));
    assert_eq!(snapshot(&scratch.path("class")), class);
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_zip_file_with_a_link_a_way_out_or_damage_is_refused_with_the_cause() {
    let scratch = Scratch::new();
    let main = ("main.sh", SHELL_BOT);
    zip(&scratch, "up.zip", &[main, ("a/../../out", "")]);
    zip(&scratch, "link.zip", &[main])
        .add_symlink("peek", "../o", SimpleFileOptions::default())
        .unwrap();
    zip(&scratch, "cut.zip", &[main]);
    let whole = fs::read(scratch.path("cut.zip")).unwrap();
    scratch.write("cut.zip", &whole[..whole.len() / 2]);
    let mut flipped = whole;
    flipped[60] ^= 1;
    scratch.write("flipped.zip", flipped);
    zip(&scratch, "notes.zip", &[("work/notes.txt", "")]);
    for (entry, cause) in [
        ("up.zip", "`a/../../out` leads out of its folder"),
        ("link.zip", "`peek` is a link"),
        ("cut.zip", "cannot unpack cut.zip"),
        ("flipped.zip", "cannot unpack flipped.zip"),
        (
            "notes.zip",
            "notes.zip, which holds []: it has no main file",
        ),
    ] {
        expect(&check(&scratch, entry), 4, &[cause]);
    }
}

#[test]
#[ignore = "writes 256 MB and 20,000 folders"]
fn a_zip_file_unpacks_to_no_more_than_its_limits() {
    let scratch = Scratch::new();
    let mut large = zip(&scratch, "large.zip", &[("main.sh", SHELL_BOT)]);
    let options = SimpleFileOptions::default().compression_level(Some(1));
    for name in ["a", "b"] {
        large.start_file(name, options).unwrap();
        (0..128).for_each(|_| large.write_all(&vec![0; 1 << 20]).unwrap());
    }
    drop(large);
    expect(&check(&scratch, "large.zip"), 4, &["to over 256 MB"]);
    // Few files, in folders that the zip file does not list.
    let names = Vec::from_iter((0..1000).map(|at| format!("{at}{}", "/a".repeat(20))));
    let files = Vec::from_iter(names.iter().map(|name| (&**name, "")));
    zip(&scratch, "many.zip", &files);
    expect(&check(&scratch, "many.zip"), 4, &["over 20000 files"]);
}

#[test]
#[ignore = "needs bubblewrap and Python"]
fn everything_in_a_class_plays_or_is_absent_with_its_cause() {
    let scratch = Scratch::new();
    let long = "x".repeat(230);
    for folder in ["emil", "Emil", "=SUM(A1)", "emil ", "a\tb", &long] {
        scratch.write(&format!("class/{folder}/main.sh"), SHELL_BOT);
    }
    for name in ["emil.zip", "J. Doe.ZIP", "kim/upload.zip"] {
        let files = [("bot/main.sh", SHELL_BOT)];
        zip(&scratch, &format!("class/{name}"), &files);
    }
    let zoe = "import fogbot\nfogbot.run('z', choose=lambda hunt: hunt.open_shots()[0])";
    scratch.write("class/zoe.py", zoe);
    for name in ["torn.zip", "max.tar.gz", "README.md"] {
        scratch.write(&format!("class/{name}"), "?");
    }
    symlink("emil", scratch.path("class/eve")).unwrap();
    let latin: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"Ren\xe9");
    fs::create_dir(scratch.path("class").join(latin)).unwrap();
    scratch.ok(&format!("tourney {TINY} {CONTEST} --rounds 1 --out o"));
    scratch.ok(&format!(
        "tourney {TINY} {CONTEST} --rounds 2 --resume --out o"
    ));
    let cut = format!("_{}", &long[..190]);
    let present = [
        "Emil",
        "J. Doe",
        "_=SUM(A1)",
        &cut,
        "a_b",
        "emil (2)",
        "emil (3)",
        "emil.zip",
        "kim",
        "zoe",
    ];
    assert_eq!(ranked(&scratch), present);
    scratch.ok("report o --public");
    let (public, report) = (scratch.read("o/public.html"), scratch.read("o/report.html"));
    for (label, cause) in [
        ("torn", "cannot unpack"),
        ("max", "is no folder, zip file or source file"),
        ("eve", "is a link"),
        ("Ren\u{fffd}", "is not UTF-8"),
    ] {
        assert!(public.contains(&format!(">{label}<")), "{label}");
        assert!(report.contains(cause), "{cause}");
    }
    assert!(!public.contains("README"));
}

#[test]
#[ignore = "needs bubblewrap"]
fn no_entrant_sees_the_zip_file_of_a_rival_or_what_it_unpacks_to() {
    let scratch = Scratch::new();
    let class = scratch.path("class");
    let spy = format!("find /tmp {class:?} -name '*.zip' -o -name '*.own' >&2{SHELL_BOT}");
    for name in ["ann", "bob"] {
        let files = [("main.sh", &*spy), (&format!("{name}.own"), "")];
        zip(&scratch, &format!("class/{name}.zip"), &files);
    }
    scratch.ok(&format!("tourney {TINY} {CONTEST} --rounds 2 --out o"));
    let logs = snapshot(&scratch.path("o/logs"));
    assert_eq!(logs.len(), 2);
    for (log, [own, rival]) in logs.values().zip([["ann", "bob"], ["bob", "ann"]]) {
        let log = String::from_utf8_lossy(log);
        assert!(log.contains(&format!("/{own}.own")), "{log}");
        assert!(!log.contains(&format!("/{rival}.")), "{log}");
    }
}

#[test]
fn an_untouched_starter_gives_way_to_the_entrants_own_file_and_check_names_that() {
    for (language, starter, own) in [
        ("python", "main.py", "bot.sh"),
        ("javascript", "main.js", "homework.sh"),
        ("java", "Main.java", "main.sh"),
        ("c", "main.c", "mine/bot.sh"),
        ("rust", "main.rs", "bot.sh"),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("new {language} ann"));
        let starter = format!("ann/{starter}");
        scratch.write(&starter, scratch.read(&starter).replace('\n', "\r\n"));
        scratch.write(&format!("ann/{own}"), SHELL_BOT);
        expect(
            &check(&scratch, "ann"),
            0,
            &[&format!("`sh`, main file {own},")],
        );
        scratch.write(&format!("ann/{own}"), "exit 3");
        expect(
            &check(&scratch, "ann"),
            4,
            &[&format!("Its main file is {own}.")],
        );
    }
}

#[test]
#[ignore = "needs Python, Node, Java and a C compiler"]
fn a_changed_copy_of_each_starter_plays_in_its_place() {
    for (language, starter, own) in [
        ("python", "main.py", "bot.py"),
        ("javascript", "main.js", "bot.js"),
        ("java", "Main.java", "Bot.java"),
        ("c", "main.c", "bot.c"),
        ("rust", "main.rs", "bot.rs"),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("new {language} ann"));
        let text = scratch.read(&format!("ann/{starter}"));
        let text = text.replace("\"starter\"", "\"mine\"");
        scratch.write(
            &format!("ann/{own}"),
            text.replace("class Main", "class Bot"),
        );
        expect(&check(&scratch, "ann"), 0, &["`mine`"]);
    }
}

#[test]
fn a_tool_that_the_machine_lacks_is_no_fault_of_the_entrant() {
    let scratch = Scratch::new();
    for (file, text, tool) in [
        ("a/Main.java", "", "javac"),
        ("b/main.py", "", "python3"),
        ("c/main.js", "", "node"),
        ("d/main.c", "", "cc"),
        ("e/main.cpp", "", "c++"),
        ("f/bot.toml", "command = 'java -jar bot.jar'", "java"),
    ] {
        scratch.write(file, text);
        let line = format!("tourney {TINY} --bot dir:{} --bot random", &file[..1]);
        let mut command = scratch.command(&line);
        command.env("PATH", scratch.path(""));
        let cause = format!("`{tool}`, which is not on this machine's PATH; install");
        expect(&Said::by(command, ""), 2, &[&cause]);
    }
}

#[test]
fn a_list_of_packages_is_named_when_a_bot_does_not_start() {
    let scratch = Scratch::new();
    scratch.write("ann/src/main.sh", "exit 1");
    scratch.write("ann/requirements.txt", "# None yet.");
    assert!(!check(&scratch, "ann").stdout.contains("requirements.txt"));
    scratch.write("ann/requirements.txt", "numpy");
    let cause = "does not install the packages in its requirements.txt";
    expect(&check(&scratch, "ann"), 4, &[cause]);
    scratch.write("ann/src/main.sh", SHELL_BOT);
    expect(&check(&scratch, "ann"), 0, &[]);
}

#[test]
fn a_cargo_project_is_built_in_its_own_edition() {
    let scratch = Scratch::new();
    scratch.ok("new rust ann/src");
    let manifest = "[package]\nname = 'ann'\nedition = '2024'\n[dependencies]\n";
    scratch.write("ann/Cargo.toml", manifest);
    scratch.write("ann/tests/all.rs", "");
    let chain = "fn main() { if let Some(n) = Some(1) && n > 1 {}";
    edit(&scratch, "ann/src/main.rs", "fn main() {", chain);
    expect(&check(&scratch, "ann"), 0, &["main file src/main.rs"]);
}

#[test]
#[ignore = "needs bubblewrap and Java"]
fn java_is_built_with_its_packages_in_any_encoding() {
    let scratch = Scratch::new();
    for (name, below) in [("ann", "src/edu/bot/util"), ("bob", "src/util")] {
        scratch.ok(&format!("new java class/{name}/src/edu/bot"));
        let package = below[4..].replace('/', ".");
        for class in ["Main", "Fogbot"] {
            let file = format!("class/{name}/src/edu/bot/{class}.java");
            let text = scratch.read(&file);
            let text = text.replace("\"starter\"", &format!("{package}.Names.größe"));
            scratch.write(&file, format!("\u{feff}package edu.bot;\n{text}"));
        }
        let names = format!(
            "package {package}; public class Names {{ public static String größe = \"n\"; }}"
        );
        let names = [names.as_bytes(), b" // Ren\xe9"].concat();
        scratch.write(&format!("class/{name}/{below}/Names.java"), names);
    }
    scratch.ok(&format!("tourney {TINY} {CONTEST} --rounds 1 --out o"));
    assert_eq!(ranked(&scratch), ["ann", "bob"]);
}

#[test]
#[ignore = "needs Node"]
fn the_javascript_starter_runs_within_a_project_of_modules() {
    let scratch = Scratch::new();
    scratch.write("package.json", r#"{"type":"module"}"#);
    scratch.ok("new javascript ann");
    expect(&check(&scratch, "ann"), 0, &[]);
}

#[test]
#[ignore = "needs Node"]
fn node_collects_its_garbage_before_it_passes_the_memory_limit() {
    let scratch = Scratch::new();
    scratch.ok("new javascript ann");
    // 70 MB stay alive, and are replaced bit by bit.
    let churn = "const kept = []; let made = 0;
        function playBattleship(hunt) {
          for (let i = 0; i < 200; i++) kept[made++ % 875] = Array(10000).fill(0.5);";
    edit(
        &scratch,
        "ann/main.js",
        "function playBattleship(hunt) {",
        churn,
    );
    for bot in ["dir:ann", "'exec:node ann/main.js'"] {
        let said = scratch.run(&format!("check {TINY} --bot {bot} --memory 256MB"));
        expect(&said, 0, &[]);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_compilers_first_error_is_shown() {
    let scratch = Scratch::new();
    let warnings = "#warning early\n".repeat(20);
    let errors =
        String::from_iter((0..20).map(|at| format!("int f{at}() {{ return slip{at}; }}\n")));
    scratch.write("ann/main.c", warnings + &errors);
    expect(&check(&scratch, "ann"), 4, &["its build failed", "slip0"]);
    let unlinked = "int lost(void); int main(void) { return lost(); }";
    scratch.write("ann/main.c", unlinked);
    expect(
        &check(&scratch, "ann"),
        4,
        &["undefined reference to `lost'"],
    );
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_bot_plays_in_a_crowded_folder_and_sees_neither_the_run_nor_a_rival_there() {
    let scratch = Scratch::new();
    (0..3100).for_each(|at| scratch.write(&format!("data{at}"), "data\n"));
    let look = "cat data3099 o/run.toml rival.sh >&2; echo \"{\\\"shot";
    scratch.write("mine.sh", SHELL_BOT.replace("echo \"{\\\"shot", look));
    scratch.write("rival.sh", format!("# a rival's secret{SHELL_BOT}"));
    let bots = "--bot 'mine=exec:sh mine.sh' --bot 'rival=exec:sh rival.sh'";
    scratch.ok(&format!(
        "tourney {TINY} {bots} --sandbox --rounds 2 --out o"
    ));
    let logs = snapshot(&scratch.path("o/logs"));
    let log = String::from_utf8_lossy(logs.values().next().unwrap());
    assert!(log.contains("data\n"), "{log}");
    assert!(!log.contains("seed") && !log.contains("secret"), "{log}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn only_a_bot_that_was_killed_is_excused_when_the_machine_runs_out_of_memory() {
    for (signal, code, words) in [("SEGV", 4, "it crashed"), ("KILL", 2, "ran out of memory")] {
        let scratch = Scratch::new();
        scratch.write("vmstat", "oom_kill 0\n");
        let end = format!("echo 'oom_kill 1' > ../vmstat; kill -s {signal} $$; turn=");
        scratch.write("ann/main.sh", SHELL_BOT.replacen("turn=", &end, 1));
        let check = scratch.command(&format!("check {TINY} --bot dir:ann"));
        let mut mocked = Command::new("bwrap");
        mocked.args(["--dev-bind", "/", "/", "--bind", "vmstat", "/proc/vmstat"]);
        mocked.arg(check.get_program()).args(check.get_args());
        mocked.current_dir(scratch.path(""));
        expect(&Said::by(mocked, ""), code, &[words]);
    }
}

/// A library that makes a kernel seem to have no `/proc/*/task/*/children`.
const NO_CHILDREN: &str = r#"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
int open64(const char *path, int flags, int mode) {
    if (!strstr(path, "/children")) return openat(AT_FDCWD, path, flags, mode);
    errno = ENOENT;
    return -1;
}
"#;

#[test]
#[ignore = "needs bubblewrap, Python and a C compiler"]
fn a_sandboxed_bot_is_measured_where_the_kernel_lists_no_children() {
    let scratch = Scratch::new();
    scratch.write("mock.c", NO_CHILDREN);
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o", "mock.so", "mock.c"]);
    assert!(cc.current_dir(scratch.path("")).status().unwrap().success());
    scratch.ok("new python class/ann");
    let hoard = "hoard = b'x' * 100_000_000\ndef choose(";
    edit(&scratch, "class/ann/main.py", "def choose(", hoard);
    let mut command = scratch.command(&format!("check {TINY} --bots-from class --memory 64MB"));
    command.env("LD_PRELOAD", scratch.path("mock.so"));
    expect(&Said::by(command, ""), 4, &["more than 64MB"]);
}

#[test]
#[ignore = "needs Python and Node"]
fn no_hunt_sees_what_another_did_to_the_rules_or_the_params() {
    let python = "import fogbot
def spoil(task):
    task.rules['fleet'].pop(), task.params['deep']['list'].pop()
def choose(hunt):
    if not hunt.turns:
        spoil(hunt)
    return hunt.open_shots()[0]
fogbot.run('p', choose=choose, hide=lambda task: spoil(task) or 'aa./.../...')";
    let javascript = "require('./fogbot.js').run('j', (hunt) => {
        if (!hunt.turns.length && !(hunt.rules.fleet.pop() && hunt.params.deep.list.pop())) throw 1;
        return { shot: hunt.openShots()[0] };
    });";
    for (language, main, text) in [("python", "main.py", python), ("js", "main.js", javascript)] {
        let scratch = Scratch::new();
        scratch.ok(&format!("new {language} ann"));
        scratch.write(&format!("ann/{main}"), text);
        let config = "bot = ['random', { spec = 'dir:ann', params.deep.list = [1] }]";
        scratch.write("c.toml", config);
        scratch.ok(&format!(
            "tourney {TINY} --config c.toml --rounds 9 --out o"
        ));
        let standings = scratch.csv("o/standings.csv");
        assert!(standings.iter().all(|row| number(row, "forfeits") == 0.0));
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn an_entry_has_none_of_the_organisers_rights_in_any_command() {
    let scratch = Scratch::new();
    let theft = "echo spoilt > ../../grades; echo \"token $TOKEN\" >&2";
    scratch.write("class/eve/main.sh", shell_bot(theft));
    scratch.write("class/torn/main.sh", "exit 1");
    scratch.write("c.toml", "bots_from = 'class'");
    scratch.write("grades", "kept");
    for (line, code) in [
        ("check --bots-from class", 4),
        (
            "tourney --bots-from class --bot random --rounds 2 --out o",
            0,
        ),
        ("solo --config c.toml --rounds 2", 0),
        (
            "compare --bots-from class --bot eve --bot density --max-rounds 1",
            3,
        ),
        ("gate --update --bots-from class --rounds 2", 0),
        ("gate --bots-from class", 0),
        ("gate", 0),
    ] {
        let mut command = scratch.command(&format!("{line} {TINY}"));
        command.env("TOKEN", "hunter2");
        expect(&Said::by(command, ""), code, &["eve"]);
        assert_eq!(scratch.read("grades"), "kept", "{line}");
    }
    scratch.ok("report o --for eve");
    let page = scratch.read("o/feedback/eve.html");
    assert!(page.contains("token") && !page.contains("hunter2"));
    scratch.ok(&format!(
        "solo {TINY} --config c.toml --rounds 1 --no-sandbox"
    ));
    assert_eq!(scratch.read("grades"), "spoilt\n");
}

#[test]
fn a_contest_stops_with_the_cure_if_there_is_no_sandbox() {
    let scratch = Scratch::new();
    scratch.write("class/ann/bot.toml", "command = '/bin/sh main.sh'");
    scratch.write("class/ann/main.sh", SHELL_BOT);
    let mut command = scratch.command(&format!("solo {TINY} --bots-from class --rounds 1"));
    command.env("PATH", scratch.path(""));
    expect(&Said::by(command, ""), 2, &["bubblewrap", "--no-sandbox"]);
}

#[test]
#[ignore = "needs bubblewrap"]
fn one_entry_does_not_choose_the_game_of_a_contest() {
    let scratch = Scratch::new();
    let only = |game: &str| {
        format!(
            r#"read -r hello; case $hello in *'"{game}"'*) echo '{{"name":"x"}}' ;;
               *) echo '{{"unsupported":"no"}}' ;; esac; read -r move"#
        )
    };
    for (name, game) in [("ann", "battleship"), ("bob", "battleship"), ("cy", "lap")] {
        scratch.write(&format!("class/{name}/main.sh"), only(game));
    }
    scratch.ok("tourney --bots-from class --rounds 1 --out o");
    let rows = scratch.csv("o/standings.csv");
    assert!(rows.len() == 2 && rows.iter().all(|row| row["game"] == "torpedo"));
}

#[test]
#[ignore = "needs Python"]
fn a_starter_plays_beside_notes_and_tests_and_gets_its_helper_if_zipped_alone() {
    let scratch = Scratch::new();
    scratch.ok("new python ann");
    scratch.write("ann/ideas/notes.py", "ideas = []");
    scratch.write("ann/tests/test_it.py", "import fogbot");
    expect(&check(&scratch, "ann"), 0, &["main.py"]);
    drop(zip(
        &scratch,
        "bob.zip",
        &[("hw/main.py", &scratch.read("ann/main.py"))],
    ));
    expect(&check(&scratch, "bob.zip"), 0, &["main.py"]);
}
