//! A plain `gate` checks today's bot, and no update lowers a row unasked.

use std::fs;

use super::{SHELL_BOT, TINY, edit, expect, shell_bot};
use crate::common::{Said, Scratch};

const BASELINE: &str = "results/baseline.csv";

fn with_config() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bot/main.sh", SHELL_BOT);
    let config = "[[bot]]\nlabel = 'mine'\nspec = 'exec:sh bot/main.sh'\nparams.play = 'strong'\n\
                  env.KEY = 'hunter2'\n[[bot]]\nlabel = 'soft'\nspec = 'density:blunder=0'";
    scratch.write("c.toml", config);
    scratch
}

#[test]
fn a_plain_check_runs_each_bot_as_its_config_says_today() {
    let scratch = with_config();
    scratch.ok(&format!("gate --update {TINY} --config c.toml --rounds 2"));
    assert!(!scratch.read(BASELINE).contains("hunter2"));
    let hello = "read -r hello\necho \"$KEY $hello\" > heard.log";
    edit(&scratch, "bot/main.sh", "read -r hello", hello);
    edit(&scratch, "c.toml", "strong", "weak");
    for line in [
        "gate",
        "gate --bot mine",
        "gate --bot 'mine=exec:sh bot/main.sh'",
        "gate --update --lower --bot mine",
    ] {
        scratch.write("heard.log", "");
        scratch.run(line);
        let heard = scratch.read("heard.log");
        assert!(
            heard.starts_with("hunter2") && heard.contains("weak"),
            "{line}"
        );
    }
    assert_eq!(scratch.csv(BASELINE)[0]["bot_config"], "c.toml");

    scratch.ok("gate --update --bot soft --rounds 200");
    edit(&scratch, "c.toml", "blunder=0", "blunder=1");
    expect(&scratch.run("gate --bot soft"), 1, &["WEAKER"]);
    edit(&scratch, "c.toml", "'soft'", "'renamed'");
    scratch.refused("gate", "no such bot");
    scratch.refused(
        "gate --update --config c.toml --bot other=mine",
        "under that label",
    );
    fs::remove_file(scratch.path("c.toml")).unwrap();
    scratch.refused("gate", "c.toml");
}

#[test]
fn an_update_lowers_a_row_only_when_told_to() {
    let scratch = Scratch::new();
    scratch.ok("gate --update --game torpedo --bot a=density --rounds 50");
    let (before, weaker) = (
        scratch.read(BASELINE),
        "gate --update --bot a=density:blunder=0.3",
    );
    for rounds in ["", "--rounds 1"] {
        expect(
            &scratch.run(&format!("{weaker} {rounds}")),
            1,
            &["add --lower"],
        );
        assert_eq!(scratch.read(BASELINE), before);
    }
    for seed in 1..6 {
        scratch.ok(&format!("gate --update --bot a --rounds 1 --seed {seed}"));
        scratch.write(BASELINE, &before);
    }
    scratch.ok(&format!("{weaker} --lower"));
    assert_eq!(scratch.csv(BASELINE)[0]["bot"], "density:blunder=0.3");
}

#[test]
fn a_baseline_takes_the_values_of_a_commands_variables_from_the_environment() {
    let scratch = Scratch::new();
    scratch.write("bot/main.sh", shell_bot("[ \"$KEY\" = hunter2 ] || exit"));
    let update = |label, value| {
        format!(
            "gate --update {TINY} --rounds 2 --bot '{label}=exec:env KEY={value} sh bot/main.sh'"
        )
    };
    scratch.ok(&update("a", "hunter2"));
    assert!(!scratch.read(BASELINE).contains("hunter2"));
    scratch.refused("gate", "its variable KEY is not stored");
    let mut command = scratch.command("gate");
    command.env("KEY", "hunter2");
    expect(&Said::by(command, ""), 0, &["add --seed"]);
    let mut command = scratch.command("gate");
    command.env("KEY", "meant for another program");
    expect(&Said::by(command, ""), 2, &["KEY has another value"]);
    scratch.refused(&update("b", "other"), "differ only in variables");
}
