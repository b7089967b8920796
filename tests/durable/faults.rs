//! Kills, signals, torn writes and full disks. The tests wait for events, never for a set time to
//! suffice, so a busy machine only makes them slower.

use std::fs;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use fogbench::Stream;
use rustix::process::{Pid, Signal, kill_process};

use super::{FIELD, assert_same, copy_over, cut_in_half, edit, snapshot};
use crate::common::Scratch;

const ENDLESS: &str = "tourney --game classic:size=4x4,fleet=2 --bot random --bot parity \
                       --threads 1 --rounds 1000000000";

/// A process that does not outlive its test.
pub struct Running(Child);

impl Running {
    pub fn start(mut command: Command) -> Self {
        Self(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    /// Waits until `has_happened`, or the process has ended.
    #[track_caller]
    pub fn wait_until(&mut self, mut has_happened: impl FnMut() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !has_happened() && self.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "nothing happened");
            sleep(Duration::from_millis(2));
        }
    }

    pub fn signal(&mut self, signal: Signal) {
        if self.0.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.0), signal).unwrap();
        }
    }

    /// Sends `signal`, and returns how the process ended and what it wrote to stderr.
    pub fn end_by(mut self, signal: Signal) -> (ExitStatus, String) {
        self.signal(signal);
        self.wait_until(|| false);
        let mut stderr = String::new();
        let mut pipe = self.0.stderr.take().unwrap();
        pipe.read_to_string(&mut stderr).unwrap();
        (self.0.wait().unwrap(), stderr)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn checkpoint(scratch: &Scratch, folder: &str) -> Option<Vec<u8>> {
    fs::read(scratch.path(folder).join("unfinished/checkpoint")).ok()
}

fn size(scratch: &Scratch, file: &str) -> u64 {
    fs::metadata(scratch.path(file)).map_or(0, |metadata| metadata.len())
}

/// The command `line`, started by a shell that has first run `prelude`.
fn after(scratch: &Scratch, prelude: &str, line: &str) -> Command {
    let (plain, mut shell) = (scratch.command(line), Command::new("sh"));
    shell.args(["-c", &format!("{prelude}; exec \"$@\""), "sh"]);
    shell.arg(plain.get_program()).args(plain.get_args());
    shell.current_dir(scratch.path(""));
    shell
}

#[test]
fn killed_at_fifty_random_moments_a_run_ends_with_the_bytes_of_an_unbroken_one() {
    let (scratch, mut dice) = (Scratch::new(), Stream::new(50));
    let field = "--game classic --game torpedo --bot density --bot random --threads 2";
    let (mut rounds, mut kills, mut with_checkpoint) = (2000, 0, 0);
    while kills < 50 {
        let line = format!("tourney {field} --resume --rounds {rounds} --out run");
        let mut run = Running::start(scratch.command(&line));
        // Some kills fall in the start, and some after one or two new checkpoints.
        for _ in 0..dice.below(3) {
            let last = checkpoint(&scratch, "run");
            run.wait_until(|| checkpoint(&scratch, "run").is_some_and(|new| Some(new) != last));
        }
        sleep(Duration::from_micros(dice.below(20_000) as u64));
        let (status, stderr) = run.end_by(Signal::KILL);
        assert!(!stderr.contains("warning"), "{stderr}");
        if status.signal().is_some() {
            kills += 1;
            with_checkpoint += u32::from(checkpoint(&scratch, "run").is_some());
        } else {
            // However fast the machine, the run lasts; and extending it gets killed too.
            assert!(status.success(), "{stderr}");
            rounds += 2000;
        }
    }
    assert!(with_checkpoint > 0);
    scratch.ok(&format!("tourney --resume --rounds {rounds} --out run"));
    scratch.ok(&format!("tourney {field} --rounds {rounds} --out whole"));
    assert_same(&scratch, "whole", "run");
    let names = |folder| snapshot(&scratch.path(folder)).into_keys();
    assert!(names("run").eq(names("whole")));
}

#[test]
fn an_interrupt_keeps_what_was_played_and_prints_the_command_to_go_on() {
    let scratch = Scratch::new();
    let (mut line, mut kept) = (format!("{ENDLESS} --out 'my run'"), 0);
    for signal in [Signal::INT, Signal::TERM] {
        let mut run = Running::start(scratch.command(&line));
        let before = size(&scratch, "my run/games.csv");
        run.wait_until(|| size(&scratch, "my run/games.csv") > before + 1000);
        run.wait_until(|| checkpoint(&scratch, "my run").is_some());
        scratch.refused("tourney --resume --out 'my run'", "in use by another");
        scratch.refused(&format!("{ENDLESS} --out 'my run'"), "is not empty");
        let (status, stderr) = run.end_by(signal);
        assert_eq!(status.code(), Some(130), "{stderr}");
        line = stderr
            .lines()
            .last()
            .unwrap()
            .split_once("fogbench ")
            .unwrap()
            .1
            .to_owned();
        assert_eq!(line, "tourney --resume --out 'my run'");
        assert!(size(&scratch, "my run/games.csv") > kept);
        kept = size(&scratch, "my run/games.csv");
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let scratch = Scratch::new();
    let line = format!("{ENDLESS} --summary-only --out run");
    let mut run = Running::start(after(&scratch, "trap '' HUP", &line));
    run.wait_until(|| scratch.path("run/unfinished").exists());
    run.signal(Signal::HUP);
    for _ in 0..2 {
        let last = checkpoint(&scratch, "run");
        run.wait_until(|| checkpoint(&scratch, "run").is_some_and(|new| Some(new) != last));
    }
    assert_eq!(run.end_by(Signal::KILL).0.signal(), Some(9));
}

/// Runs `line` with no file allowed past `kilobytes`, which fails a write as a full disk does.
fn on_a_small_disk(scratch: &Scratch, kilobytes: u64, line: &str) -> String {
    let prelude = format!("trap '' XFSZ; ulimit -f {}", 2 * kilobytes);
    let output = after(scratch, &prelude, line).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{stderr}");
    assert!(stderr.contains("cannot write run/"), "{stderr}");
    stderr
}

#[test]
fn a_full_disk_is_a_clear_error_and_loses_nothing() {
    let scratch = Scratch::new();
    let line = format!("tourney {FIELD} --rounds 1000");
    scratch.ok(&format!("{line} --out whole"));
    on_a_small_disk(&scratch, 0, &format!("{line} --out run"));
    let stderr = on_a_small_disk(&scratch, 100, &format!("{line} --out run"));
    assert!(
        stderr.contains("fogbench tourney --resume --out run"),
        "{stderr}"
    );
    on_a_small_disk(&scratch, 1, "tourney --resume --out run");
    on_a_small_disk(&scratch, 200, "tourney --resume --out run");
    let kept = scratch.read("run/games.csv");
    assert!(kept.len() > 1000 && scratch.read("whole/games.csv").starts_with(&kept));
    let said = scratch.run("tourney --resume --out run");
    assert!(
        said.stderr.contains("rounds more") && !said.stderr.contains("warning"),
        "{said:?}"
    );
    assert_same(&scratch, "whole", "run");
}

#[test]
fn an_edited_plan_never_costs_an_unfinished_run_its_rounds() {
    let scratch = Scratch::new();
    on_a_small_disk(
        &scratch,
        40,
        &format!("tourney {FIELD} --rounds 1000 --out run"),
    );
    let plan = scratch.read("run/run.toml");
    for (old, new) in [
        ("seed = 6", "seed = 7"),
        ("label = \"random", "label = \"other"),
    ] {
        edit(&scratch, "run/run.toml", old, new);
        let before = snapshot(&scratch.path("run"));
        scratch.refused("tourney --resume --out run", "put the original back");
        assert!(before == snapshot(&scratch.path("run")));
        scratch.write("run/run.toml", &plan);
    }
}

#[test]
fn a_merge_that_fills_the_disk_leaves_the_shards_as_they_were() {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "tourney {FIELD} --rounds 300 --shard 0/1 --out run"
    ));
    let before = snapshot(&scratch.path("run"));
    on_a_small_disk(&scratch, 20, "merge run");
    assert!(before == snapshot(&scratch.path("run")));
}

#[test]
fn any_file_cut_in_half_costs_only_rounds() {
    let scratch = Scratch::new();
    scratch.ok(&format!("tourney {FIELD} --rounds 1000 --out whole"));
    // Stopped in mid-extension, so that the second game's rows are set aside.
    scratch.ok(&format!("tourney {FIELD} --rounds 100 --out run"));
    on_a_small_disk(&scratch, 150, "tourney --resume --rounds 1000 --out run");
    let files = snapshot(&scratch.path("run")).into_keys();
    let files: Vec<String> = files.map(|path| path.display().to_string()).collect();
    assert!(files.contains(&"unfinished/game-1-games.csv".to_owned()));
    let is_written_late =
        |file: &&String| file.starts_with("unfinished") || file.ends_with("games.csv");
    for file in files.iter().filter(is_written_late) {
        copy_over(&scratch.path("run"), &scratch.path("torn"));
        cut_in_half(&scratch, &format!("torn/{file}"));
        scratch.ok("tourney --resume --out torn");
        assert_same(&scratch, "whole", "torn");
        fs::remove_dir_all(scratch.path("torn")).unwrap();
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_any_play() {
    let scratch = Scratch::new();
    scratch.write("file", "mine");
    for out in ["file", "file/run"] {
        scratch.refused(&format!("{ENDLESS} --out {out}"), "cannot write results to");
    }
    assert_eq!(scratch.read("file"), "mine");
    // Permissions do not bind root.
    if !rustix::process::geteuid().is_root() {
        let line = format!("{ENDLESS} --out shut");
        let output = after(&scratch, "mkdir -m 555 shut", &line)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to shut"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_billion_rounds_start_at_once_and_memory_and_open_files_stay_flat() {
    let scratch = Scratch::new();
    // Long labels make many bytes of rows out of little play.
    let line = ENDLESS.replace("--bot random", &format!("--bot {}=random", "r".repeat(200)));
    let line = line.replace("--bot parity", &format!("--bot {}=parity", "p".repeat(200)));
    let mut run = Running::start(scratch.command(&format!("{line} --out run")));
    let process = format!("/proc/{}", run.0.id());
    let [early, late] = [2, 100].map(|megabytes| {
        run.wait_until(|| size(&scratch, "run/games.csv") > megabytes << 20);
        let status = fs::read_to_string(format!("{process}/status")).unwrap();
        let peak = status
            .split_once("VmHWM:")
            .unwrap()
            .1
            .split_whitespace()
            .next();
        let files = fs::read_dir(format!("{process}/fd")).unwrap().count();
        (peak.unwrap().parse::<u64>().unwrap() >> 10, files)
    });
    // The slack is for the blocks that wait to be written, and a checkpoint being written.
    assert!(
        late.0 <= early.0 + 24 && late.1 <= early.1 + 2,
        "{early:?} {late:?}"
    );
}
