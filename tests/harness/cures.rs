//! An error names its cure, and the commands in errors and in the help run as printed.

use std::fs;

use crate::common::Scratch;

/// The commands that `text` prints on lines of their own, without the program's name.
fn commands(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim);
    lines
        .filter_map(|line| line.strip_prefix("fogbench "))
        .collect()
}

#[test]
fn an_unquoted_command_gets_its_quotes() {
    let scratch = Scratch::new();
    scratch.refused(
        "solo --bot mine=exec:python3 t.py 3 --rounds 1",
        "bot: 'mine=exec:python3 t.py 3'",
    );
    scratch.refused("check --bot exec:python3 -u t.py", "'exec:python3 -u t.py'");
    assert!(
        !scratch
            .run("solo --bot density t.py")
            .stderr
            .contains("quote")
    );
}

#[test]
fn a_strategy_of_another_game_names_that_game() {
    let scratch = Scratch::new();
    for line in [
        "play --bot entropy",
        "advise --bot Entropy",
        "boards --hider winding",
    ] {
        scratch.refused(line, "try --game lap");
    }
    scratch.refused("solo --game lap --bot density", "try --game torpedo");
    for line in ["play --bot zebra", "play --bot winding"] {
        assert!(!scratch.run(line).stderr.contains("try --game"), "{line}");
    }
}

#[test]
fn replay_without_a_bot_lists_the_labels() {
    let scratch = Scratch::new();
    scratch.ok("tourney --game torpedo --bot a=random --bot parity --rounds 1 --out o");
    scratch.refused("replay o", "in torpedo: a, parity");
}

#[test]
fn a_missing_baseline_gets_the_command_that_writes_it() {
    let scratch = Scratch::new();
    let gate = "gate --baseline 'my b.csv' --game torpedo --bot 'a b=parity' --rounds 40";
    let said = scratch.run(gate);
    scratch.ok(commands(&said.stderr)[0]);
    let rows = scratch.csv("my b.csv");
    assert_eq!(rows.len(), 1);
    assert_eq!([&rows[0]["game"], &rows[0]["bot"]], ["torpedo", "parity"]);
    scratch.ok(gate);
    scratch.refused(
        &format!("{gate} --game classic"),
        "b.csv' --game classic --bot",
    );
}

#[test]
fn missing_shards_get_the_commands_that_play_them() {
    for has_only_shards in [false, true] {
        let scratch = Scratch::new();
        let run = "tourney --game torpedo --bot random --bot parity --rounds 6";
        scratch.ok(&format!("{run} --shard 1/3 --out 'my run'"));
        if has_only_shards {
            fs::remove_file(scratch.path("my run/run.toml")).unwrap();
        }
        let said = scratch.run("merge 'my run'");
        assert_eq!(commands(&said.stderr).len(), 2, "{said:#?}");
        for command in commands(&said.stderr) {
            scratch.ok(command);
        }
        scratch.ok("merge 'my run'");
    }
}

#[cfg(unix)]
#[test]
fn a_help_example_that_reads_a_file_follows_one_that_makes_it() {
    for (command, file) in [
        ("tourney", "results/long"),
        ("solo", "my-boards.txt"),
        ("advise", "moves.txt"),
    ] {
        let scratch = Scratch::new();
        let help = scratch.ok(&format!("{command} --help"));
        let lines: Vec<&str> = help.lines().filter(|line| line.contains(file)).collect();
        assert_eq!(lines.len(), 2, "{help}");
        let script = format!("fogbench() {{ \"$0\" \"$@\"; }}\n{}", lines.join("\n"));
        let mut shell = std::process::Command::new("sh");
        shell.args(["-ec", &script, env!("CARGO_BIN_EXE_fogbench")]);
        let output = shell.current_dir(scratch.path("")).output().unwrap();
        assert!(output.status.success(), "{script}\n{output:?}");
    }
}
