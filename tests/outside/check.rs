//! `fogbench check`

use super::{TINY, expect, puppet};
use crate::common::{Said, Scratch};

fn check(mode: &str) -> Said {
    Scratch::new().run(&format!("check {TINY} {}", puppet(mode)))
}

#[test]
fn a_sound_bot_passes_every_step() {
    let said = check("spy-all");
    expect(&said, 0, &["version v7", "10 solved", "Passed."]);
    for step in ["handshake", "hunts", "watching", "hiding", "repeats"] {
        expect(&said, 0, &[&format!("ok    {step}")]);
    }
    expect(&check("fine"), 0, &["skip  hiding", "speed"]);
}

#[test]
fn a_failure_comes_with_the_exchange_the_stderr_and_a_cure() {
    let shown = [
        "FAIL  hunts      hunt 1, turn 2",
        "its stderr may say why",
        "stderr: out of ideas",
        r#"< {"shot":[0,0]}"#,
        r#"> {"type":"move","turn":2"#,
    ];
    expect(&check("die"), 4, &shown);
    expect(&check("debug"), 4, &["< thinking hard", "to stderr"]);
    expect(&check("cheat"), 4, &["FAIL  hiding"]);
}

#[test]
fn a_bot_that_does_not_repeat_is_warned_of() {
    expect(&check("fickle"), 0, &["warn  repeats", "turn 1"]);
}

#[test]
fn checking_nothing_is_no_pass() {
    let scratch = Scratch::new();
    scratch.refused("check", "no outside bot");
    scratch.refused("check --bot density", "no outside bot");
    let declined = scratch.run(&format!("check --game lap {}", puppet("picky")));
    expect(&declined, 2, &["declined", "skip  handshake  it declines"]);
}
