//! A bot pays for all its own time and memory, and for none of the machine's troubles.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::faults::linux::eventually;
use super::faults::tourney;
use super::{TINY, exec, expect, noted, puppet, puppet_path, quoted};
use crate::common::{Said, Scratch, number};

/// Shoots row by row, and leaves the sums to child processes. `$pause` is run before each move.
const SHELL_BOT: &str = r#"
pause=${1:-:}
read -r hello
echo '{"name":"sh"}'
while read -r line; do
    eval "$pause"
    turn=$(echo "$line" | cut -d, -f2 | cut -d: -f2)
    echo "{\"shot\":[$(expr \( "$turn" - 1 \) % 3),$(expr \( "$turn" - 1 \) / 3)]}"
done
"#;

fn shell_bot(scratch: &Scratch, pause: &str) -> String {
    scratch.write("bot/main.sh", SHELL_BOT);
    let bot = format!("sh=exec:sh bot/main.sh {}", quoted(pause));
    format!("--bot {}", quoted(&bot))
}

#[test]
fn short_lived_children_on_a_crowded_machine_cause_no_forfeit() {
    let scratch = Scratch::new();
    let bot = shell_bot(&scratch, ":");
    scratch.ok(&format!(
        "solo {TINY} {bot} --move-time 50ms --threads 16 --rounds 16"
    ));
}

#[test]
fn the_work_of_threads_and_children_counts_though_they_have_ended() {
    for (mode, time) in [("relay", "500ms"), ("crowd", "250ms")] {
        let (_, said) = tourney(mode, &format!("--move-time {time} --rounds 1"));
        expect(&said, 4, &["timed out"]);
    }
    let scratch = Scratch::new();
    let bot = shell_bot(
        &scratch,
        "for _ in $(seq 3000); do /bin/echo; done > /dev/null",
    );
    let said = scratch.run(&format!("solo {TINY} {bot} --move-time 200ms --rounds 1"));
    expect(&said, 4, &["timed out"]);
}

#[test]
fn work_between_moves_is_paid_for() {
    let scratch = Scratch::new();
    // While its rival sleeps, it thinks on.
    let bots = format!("--bot ponder {}", shell_bot(&scratch, "sleep 0.2"));
    let config = format!(
        "[[bot]]\nlabel = 'ponder'\nspec = {:?}\nmove_time = '30ms'\n",
        exec(puppet_path(), "ponder")
    );
    scratch.write("c.toml", config);
    let line = format!("solo {TINY} --config c.toml {bots} --threads 1 --rounds 1000 --out o");
    let mut harness = scratch
        .command(&line)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let has_failed = || std::fs::read_to_string(scratch.path("o/unfinished/checkpoint"));
    eventually(|| has_failed().is_ok_and(|text| text.contains("working between its moves")));
    harness.kill().and_then(|()| harness.wait()).unwrap();
}

#[test]
fn a_job_that_is_stopped_and_continued_forfeits_nothing() {
    let scratch = Scratch::new();
    let flags = "--move-time 100ms --threads 2 --rounds 20 --out o";
    let mut command = scratch.command(&format!("solo {TINY} {} {flags}", puppet("think")));
    let mut harness = command.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| scratch.path("o/unfinished/checkpoint").exists());
    let bots = noted(&scratch, "pids").into_iter();
    let bots = Vec::from_iter(bots.map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()));
    let signal = |pids: &[Pid], signal| pids.iter().for_each(|&pid| _ = kill_process(pid, signal));
    // The harness wakes first, and finds its bots still stopped.
    let groups = [&[Pid::from_child(&harness)][..], &bots];
    groups.iter().for_each(|pids| signal(pids, Signal::STOP));
    for pids in groups {
        sleep(Duration::from_millis(400));
        signal(pids, Signal::CONT);
    }
    assert!(harness.wait().unwrap().success());
}

#[test]
fn a_stopped_child_does_not_stop_the_clock_for_long() {
    let scratch = Scratch::new();
    let mut check = scratch.command(&format!(
        "check {TINY} {} --move-time 50ms",
        puppet("idler")
    ));
    let mut harness = check.stdout(Stdio::null()).spawn().unwrap();
    eventually(|| harness.try_wait().unwrap().is_some());
    assert_eq!(harness.wait().unwrap().code(), Some(4));
}

#[test]
#[ignore = "needs a C compiler"]
fn children_of_which_the_system_keeps_no_account_are_paid_for_by_the_clock() {
    let scratch = Scratch::new();
    scratch.ok("new c bot");
    let work = "sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDWAIT}, NULL);
        for (int i = 0; i < 1000; i++, wait(NULL)) if (!fork()) { while (clock() < 1000); _exit(0); }
        Cell cells[MAX_CELLS],";
    let source = scratch
        .read("bot/main.c")
        .replace("Cell cells[MAX_CELLS],", work);
    let headers = "#include <signal.h>\n#include <sys/wait.h>\n#include <time.h>\n";
    scratch.write("bot/main.c", headers.to_owned() + &source);
    let said = scratch.run(&format!("check {TINY} --bot dir:bot --move-time 500ms"));
    expect(&said, 4, &["timed out"]);
}

#[test]
fn the_end_of_a_hunt_has_a_limit_of_its_own() {
    let (_, said) = tourney("slow-end", "--move-time 50ms --rounds 1");
    expect(&said, 0, &[]);
    let (_, said) = tourney("slow-end", "--end-time 50ms --rounds 1");
    expect(
        &said,
        4,
        &["over the last hunt's `end`", "raise --end-time"],
    );
    let (_, said) = tourney(
        "slow-after-end",
        "--move-time 50ms --end-time 10min --rounds 1",
    );
    expect(&said, 4, &["no reply in 50ms", "raise --move-time"]);
}

#[test]
fn a_bot_forfeits_at_its_memory_limit_and_its_peak_is_shown() {
    for mode in ["runaway", "leak"] {
        let (_, said) = tourney(mode, "--memory 40MB --rounds 10 --threads 1");
        expect(&said, 4, &["more than 40MB of memory", "raise --memory"]);
    }
    let (scratch, said) = tourney("leak", "--rounds 5 --threads 1");
    expect(&said, 0, &[]);
    let timing = scratch.csv("o/timing.csv");
    let (peak, moves) = (
        number(&timing[0], "peak_memory_mb"),
        number(&timing[0], "moves"),
    );
    assert!((moves - 15.0..moves + 40.0).contains(&peak), "{timing:?}");
    assert_eq!(timing[1]["peak_memory_mb"], "");
    let said = scratch.run(&format!("check {TINY} {} --memory 1GB", puppet("fine")));
    expect(
        &said,
        0,
        &["ok    memory", "MB at the peak, of 1GB allowed"],
    );
    scratch.refused(
        "tourney --resume --out o --memory 1GB",
        "`memory_mb` is 1024",
    );
    scratch.refused("solo --memory 512", "give a size with its unit");
}

#[test]
fn a_shortage_of_files_is_never_a_forfeit() {
    let scratch = Scratch::new();
    let bot = |at| {
        format!(
            "--bot {}",
            quoted(&format!(
                "p{at}={}",
                exec(puppet_path(), &format!("fine {at}"))
            ))
        )
    };
    let bots = Vec::from_iter((0..6).map(bot)).join(" ");
    let with_files = |files: u32, out: &str| {
        let line =
            format!("tourney {TINY} {bots} --threads 8 --rounds 40 --keep-going --out {out}");
        let fogbench = quoted(env!("CARGO_BIN_EXE_fogbench"));
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -n {files}; exec {fogbench} {line}")]);
        command.current_dir(scratch.path(""));
        Said::by(command, "")
    };
    expect(&with_files(64, "o"), 0, &["leaves room for 1 of 8 threads"]);
    let standings = scratch.csv("o/standings.csv");
    assert!(
        standings
            .iter()
            .all(|row| row["forfeits"] == "0" && row["rank"] == "1")
    );
    let said = with_files(20, "none");
    expect(&said, 2, &["the machine has no room to start", "ulimit -n"]);
}

#[test]
fn rounds_that_were_finished_behind_a_stalled_one_are_kept() {
    let scratch = Scratch::new();
    // The first hunt of the run stalls, whichever round that is in, and each hunt is noted.
    let pause = r#"case $line in *'"turn":1,'*) [ -e o/run.toml ] && echo >> hunts &&
                   [ ! -e resumed ] && mkdir stalled 2> /dev/null && sleep 120;; esac"#;
    let line = format!(
        "solo {TINY} {} --move-time 10min --seed 1 --rounds 12",
        shell_bot(&scratch, pause)
    );
    let mut command = scratch.command(&format!("{line} --threads 2 --out o"));
    let mut harness = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let kept = || std::fs::read_to_string(scratch.path("o/unfinished/ahead")).unwrap_or_default();
    eventually(|| kept().contains(r#""end":12}"#));
    kill_process(Pid::from_child(&harness), Signal::TERM).unwrap();
    assert_eq!(harness.wait().unwrap().code(), Some(130));
    scratch.write("hunts", "");
    scratch.write("resumed", "");
    scratch.ok("solo --resume --out o");
    // Two hunts of the stalled round, and three for the fingerprint.
    assert_eq!(noted(&scratch, "hunts").len(), 2 + 3);
    scratch.ok(&format!("{line} --out whole"));
    assert!(scratch.repeatable_files("o") == scratch.repeatable_files("whole"));
}
