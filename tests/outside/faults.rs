//! Real processes that misbehave.

use std::fs;

use super::{TINY, exec, expect, noted, puppet, puppet_path, quoted};
use crate::common::{Said, Scratch, number};

/// Plays the puppet in `mode` against `random`.
pub(super) fn tourney(mode: &str, flags: &str) -> (Scratch, Said) {
    let (scratch, bot) = (Scratch::new(), puppet(mode));
    let said = scratch.run(&format!(
        "tourney {TINY} {bot} --bot random --out o {flags}"
    ));
    (scratch, said)
}

#[test]
fn a_program_that_is_missing_or_quits_at_once_is_never_a_pass() {
    let scratch = Scratch::new();
    for command in ["tourney --bot random", "solo", "check"] {
        let said = scratch.run(&format!("{command} {TINY} --bot gone=exec:no-such-bot"));
        expect(&said, 4, &["gone", "cannot start `no-such-bot`"]);
        let said = scratch.run(&format!("{command} {TINY} {}", puppet("quit")));
        expect(&said, 4, &["quit", "exited with code 0"]);
    }
    assert!(!scratch.path("results").exists());
    scratch.refused("solo --bot exec:", "the command is empty");
    scratch.refused("solo --bot 'exec:a \"b'", "quote without its partner");
}

#[test]
fn each_fault_is_a_labelled_forfeit_that_stops_the_run() {
    for (mode, time, words) in [
        ("die", "1min", "exited with code 3"),
        ("die", "1min", "stderr: out of ideas"),
        ("sleep", "20ms", "timed out, with no reply in 20ms"),
        ("spin", "20ms", "timed out"),
        ("spin-later", "100ms", "look for an endless loop"),
        ("sleep-later", "100ms", "look for a wait, a loop"),
        ("blank", "20ms", "timed out"),
        ("deaf", "20ms", "timed out"),
        ("unflushed", "20ms", "flush stdout"),
        ("debug", "1min", "it sent `thinking hard`"),
        ("endless", "1min", "a line of over 1048576 bytes: `xxxx"),
        ("error", "1min", "it reported an error: no\\nway"),
        ("repeat", "1min", "A-1 was already shot, at turn 1"),
        ("wild", "1min", "[0,3] is no legal shot"),
        ("cheat", "1min", "its board `a.a/.../...` is not legal"),
    ] {
        let flags = format!("--move-time {time} --threads 1 --rounds 1000000");
        let (scratch, said) = tourney(mode, &flags);
        expect(&said, 4, &[&format!("`{mode}` keeps failing"), words]);
        let failures = scratch.csv("o/failures.csv");
        assert!(failures.iter().all(|row| row["bot"] == mode));
        assert!(failures.iter().all(|row| row["reason"].len() < 1100));
        let last = scratch.csv("o/standings.csv").pop().unwrap();
        assert_eq!(last["bot"], mode);
        assert!(number(&last, "forfeits") >= 3.0, "{mode}");
    }
}

#[test]
fn a_bot_that_never_reads_cannot_block_a_long_message() {
    let scratch = Scratch::new();
    let (spec, text) = (exec(puppet_path(), "deaf"), "x".repeat(300_000));
    let config = format!("[[bot]]\nlabel = 'deaf'\nspec = {spec:?}\nparams.text = '{text}'");
    scratch.write("c.toml", config);
    let said = scratch.run("solo --config c.toml --start-time 100ms");
    expect(&said, 4, &["deaf", "does not read its input"]);
}

#[test]
fn the_start_has_an_allowance_of_its_own() {
    let (_, said) = tourney("late", "--move-time 200ms --rounds 1");
    expect(&said, 0, &[]);
    let (_, said) = tourney("mute", "--start-time 20ms");
    expect(&said, 4, &["`mute`", "at `hello`", "raise --start-time"]);
}

#[test]
fn a_flood_on_stderr_is_normal_play_and_a_bounded_log() {
    let (scratch, said) = tourney("noisy", "--rounds 2");
    expect(&said, 0, &[]);
    let logs: Vec<_> = fs::read_dir(scratch.path("o/logs")).unwrap().collect();
    let log = fs::read_to_string(logs[0].as_ref().unwrap().path()).unwrap();
    assert_eq!(logs.len(), 1);
    assert!(log.starts_with("nnnn") && log.ends_with("the rest is left out.]\n"));
    assert!(log.len() < (1 << 20) + 100);
}

#[test]
fn a_rare_failure_is_shown_and_the_bot_plays_on() {
    let (scratch, said) = tourney("rare", "--seed 1 --rounds 750 --threads 1");
    expect(
        &said,
        4,
        &["`rare` failed", "stderr: unlucky seed", "replay"],
    );
    let failures = scratch.csv("o/failures.csv").len();
    assert!((1..10).contains(&failures));
    assert_eq!(scratch.csv("o/standings.csv")[0]["games"], "1500");
    // The seed of its fingerprint is unlucky too.
    assert_eq!(noted(&scratch, "pids").len(), 2 + failures);
    let (other, _) = tourney("rare", "--seed 1 --rounds 750 --threads 3");
    assert!(scratch.repeatable_files("o") == other.repeatable_files("o"));
}

#[test]
fn a_path_with_spaces_and_crlf_replies_work() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("my bots")).unwrap();
    let program = scratch.path("my bots/the bot");
    // A copy could still be open for writing in another test's half-started child.
    fs::hard_link(puppet_path(), &program)
        .or_else(|_| link(puppet_path(), &program))
        .unwrap();
    let bot = quoted(&format!("b={}", exec(&program, "crlf")));
    scratch.ok(&format!("solo {TINY} --bot {bot} --rounds 5 --out o"));
    assert_eq!(
        scratch.csv("o/solo.csv")[0]["solved"],
        scratch.csv("o/solo.csv")[0]["hunts"]
    );
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as link;

#[test]
fn a_bot_that_keeps_timing_out_or_dying_is_benched() {
    for (mode, time, starts) in [("sleep", "20ms", 3), ("die", "1min", 20)] {
        let flags = format!("--rounds 300 --threads 1 --keep-going --move-time {time}");
        let (scratch, said) = tourney(mode, &flags);
        expect(&said, 0, &["failed 600 times"]);
        // One more process is spent on its fingerprint.
        assert_eq!(noted(&scratch, "pids").len(), starts + 1);
        assert!(scratch.csv("o/failures.csv")[599]["reason"].contains("benched"));
    }
}

#[cfg(target_os = "linux")]
pub(super) mod linux {
    use std::process::{Child, Stdio};
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// Far longer than anything here needs, but shorter than the puppet's sleep.
    const PATIENCE: Duration = Duration::from_secs(60);

    #[track_caller]
    pub fn eventually(mut condition: impl FnMut() -> bool) {
        let clock = Instant::now();
        while !condition() {
            assert!(clock.elapsed() < PATIENCE);
            sleep(Duration::from_millis(10));
        }
    }

    fn has_survivor(scratch: &Scratch) -> bool {
        noted(scratch, "pids").iter().any(|pid| {
            let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            stat.contains("(puppet") && !stat.contains(") Z")
        })
    }

    /// A run in which two bots are in a long move, each with a child of its own.
    fn stuck_run(scratch: &Scratch) -> Child {
        let bot = puppet("brood");
        let line = format!("solo {TINY} {bot} --move-time 10min --threads 2 --out o");
        let mut command = scratch.command(&line);
        let harness = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        eventually(|| noted(scratch, "pids").len() >= 4);
        harness.unwrap()
    }

    #[test]
    fn a_child_that_keeps_stdout_open_neither_hangs_the_run_nor_survives_it() {
        let (scratch, said) = tourney("wrapper", "--rounds 1 --move-time 10min");
        expect(&said, 4, &["exited with code 3"]);
        eventually(|| !has_survivor(&scratch));
    }

    #[test]
    fn no_bot_outlives_a_harness_that_is_interrupted_or_killed() {
        for (signal, code) in [(Signal::INT, Some(130)), (Signal::KILL, None)] {
            let scratch = Scratch::new();
            let mut harness = stuck_run(&scratch);
            assert!(has_survivor(&scratch));
            kill_process(Pid::from_child(&harness), signal).unwrap();
            eventually(|| harness.try_wait().unwrap().is_some());
            assert_eq!(harness.wait().unwrap().code(), code);
            eventually(|| !has_survivor(&scratch));
        }
    }

    #[test]
    fn an_overloaded_machine_causes_no_forfeit_and_the_bots_cpu_is_counted() {
        let scratch = Scratch::new();
        let flags = "--move-time 50ms --threads 16 --rounds 16 --out o";
        scratch.ok(&format!("solo {TINY} {} {flags}", puppet("think")));
        let timing = &scratch.csv("o/timing.csv")[0];
        // Each move takes 5 ms, but the system counts in steps of 10.
        assert!(
            number(timing, "cpu_seconds") > 0.002 * number(timing, "moves"),
            "{timing:?}"
        );
    }
}
