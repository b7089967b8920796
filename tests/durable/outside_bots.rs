//! Fingerprints and stored runs with real outside bots.

use std::fs;

use rustix::process::Signal;

use super::faults::Running;
use super::{assert_same, edit};
use crate::common::Scratch;

/// Shoots the cells in turn. It reads its settings from a cache, which no fingerprint covers, and
/// logs to a file that its command names.
const BOT: &str = r#"
first=0 drift=0 version=1 fault=:
. .cache/settings
echo started >> "$1"
read -r hello
echo "{\"name\":\"mine\",\"version\":\"$version\"}"
while read -r line; do
    case $line in *'"last":null'*) first=$((first + drift)) cell=$first; eval "$fault" ;; esac
    echo "{\"shot\":[$((cell % 3)),$((cell / 3 % 3))]}"
    cell=$((cell + 1))
done
"#;
const SETTINGS: &str = ".cache/settings";
const TOURNEY: &str = "tourney --game classic:size=3x3,fleet=2 --seed 1 --threads 1 \
                       --bot random --bot 'mine=exec:sh bot.sh bot.log'";

fn with_bot(settings: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bot.sh", BOT);
    scratch.write(SETTINGS, settings);
    scratch
}

#[test]
fn an_outside_bot_resumes_and_merges_to_the_same_bytes_and_merge_never_starts_it() {
    let scratch = with_bot("");
    scratch.ok(&format!(
        "{TOURNEY} --move-time 100s --rounds 8 --out whole"
    ));
    scratch.ok(&format!(
        "{TOURNEY} --move-time 100s --rounds 3 --out grown"
    ));
    scratch.refused(
        "tourney --resume --move-time 9s --out grown",
        "`move_time` is 9",
    );
    scratch.ok("tourney --resume --rounds 8 --out grown");
    assert_same(&scratch, "whole", "grown");
    for index in 0..2 {
        scratch.ok(&format!(
            "tourney --config whole/run.toml --shard {index}/2 --out halves"
        ));
    }
    fs::remove_file(scratch.path("bot.log")).unwrap();
    scratch.ok("merge halves");
    assert!(!scratch.path("bot.log").exists());
    assert_same(&scratch, "whole", "halves");
    assert_eq!(scratch.csv("halves/recorded.csv").len(), 16);
}

#[test]
fn a_bot_with_other_moves_another_version_or_another_file_is_refused() {
    let scratch = with_bot("");
    scratch.ok(&format!("{TOURNEY} --rounds 2 --out run"));
    let resume = "tourney --resume --start-time 99s --rounds 4 --out run";
    for (settings, words) in [
        (
            "first=4",
            "the seeker `mine` has changed: it plays its probe differently",
        ),
        (
            "fault=exit",
            "the seeker `mine` has changed: it now fails its probe",
        ),
        (
            "version=2",
            "bot `mine`, `version` is \"2\", but the run has \"1\"",
        ),
    ] {
        scratch.write(SETTINGS, settings);
        scratch.refused(resume, words);
    }
    scratch.write(SETTINGS, "");
    scratch.write("bot.sh", format!("{BOT}# tuned\n"));
    scratch.refused(resume, "its file bot.sh is not the same");
    scratch.write("bot.sh", BOT);
    scratch.ok(resume);
    scratch.write(SETTINGS, "fault=exit");
    scratch.ok("tourney --resume --keep-going --rounds 5 --out run");
}

#[test]
fn the_default_move_time_may_be_spelt_out() {
    let scratch = with_bot("");
    scratch.ok(&format!("{TOURNEY} --rounds 2 --out whole"));
    scratch.ok(&format!("{TOURNEY} --rounds 1 --out grown"));
    scratch.refused(
        "tourney --resume --move-time 99s --out grown",
        "`move_time` is 99.0, but the run has 10.0",
    );
    scratch.ok("tourney --resume --move-time 10s --rounds 2 --out grown");
    assert_same(&scratch, "whole", "grown");
    for shard in ["0/2 --move-time 10s", "1/2"] {
        scratch.ok(&format!(
            "{TOURNEY} --rounds 2 --out halves --shard {shard}"
        ));
    }
    scratch.ok("merge halves");
    assert_same(&scratch, "whole", "halves");
}

#[test]
fn a_bot_that_cannot_start_has_no_other_version() {
    let scratch = with_bot("");
    let lenient = format!("{TOURNEY} --keep-going --rounds 3");
    scratch.ok(&format!("{TOURNEY} --rounds 1 --out run"));
    scratch.ok(&format!("{lenient} --shard 0/2 --out good-first"));
    scratch.write(SETTINGS, "exit");
    scratch.ok(&format!("{lenient} --resume --out run"));
    scratch.refused(
        &format!("{lenient} --shard 1/2 --out good-first"),
        "it now fails its probe",
    );
    // The first shard settles who is absent.
    scratch.ok(&format!("{lenient} --shard 0/3 --out broken-first"));
    for (version, index) in [(1, 1), (2, 2)] {
        scratch.write(SETTINGS, format!("version={version}"));
        scratch.ok(&format!("{lenient} --shard {index}/3 --out broken-first"));
    }
    let merged = scratch.ok("merge --keep-going broken-first");
    assert!(merged.contains("unranked: mine"), "{merged}");
}

#[test]
fn a_merge_takes_keep_going_from_the_config() {
    let scratch = with_bot("fault=exit");
    scratch.write("lenient.toml", "keep_going = true");
    scratch.write("strict.toml", "rounds = 3");
    let shard = "--rounds 3 --shard 0/1 --out run";
    scratch.ok(&format!("{TOURNEY} --config lenient.toml {shard}"));
    scratch.refused("merge run --config lost.toml", "lost.toml");
    assert_eq!(scratch.run("merge run --config strict.toml").code, 4);
    scratch.ok("merge run --config lenient.toml");
}

#[test]
fn shards_that_met_two_versions_of_a_bot_are_not_merged() {
    // It declares no version at first, and fails its probe.
    let scratch = with_bot("echo '{\"name\":\"mine\"}'; read -r hello; exit");
    let lenient = format!("{TOURNEY} --keep-going --rounds 3");
    scratch.ok(&format!("{lenient} --shard 0/3 --out broken-first"));
    for (version, index) in [(1, 1), (2, 2)] {
        scratch.write(SETTINGS, format!("version={version}"));
        scratch.ok(&format!("{lenient} --shard {index}/3 --out broken-first"));
    }
    scratch.refused(
        "merge broken-first",
        "`version` is \"2\", but the run has \"1\"",
    );
    fs::remove_dir_all(scratch.path("broken-first/shards/2-of-3")).unwrap();
    scratch.write(SETTINGS, "");
    scratch.ok(&format!("{lenient} --shard 2/3 --out broken-first"));
    scratch.ok("merge --keep-going broken-first");
}

#[test]
fn a_repeated_run_warns_of_a_changed_bot_and_refuses_another_draw() {
    let scratch = with_bot("");
    scratch.ok(&format!("{TOURNEY} --rounds 1 --out run"));
    let repeat = "tourney --config run/run.toml";
    for (settings, warning) in [
        ("", None),
        (
            "first=4",
            Some("the seeker `mine` has changed: it plays its probe differently"),
        ),
        (
            "version=2",
            Some("`mine` has changed: its version is 2, but was 1"),
        ),
    ] {
        scratch.write(SETTINGS, settings);
        let said = scratch.run(repeat);
        assert_eq!(said.code, 0, "{said:#?}");
        assert_eq!(
            said.stderr.contains("may not repeat"),
            warning.is_some(),
            "{said:#?}"
        );
        assert!(
            said.stderr.contains(warning.unwrap_or_default()),
            "{said:#?}"
        );
    }
    edit(&scratch, "run/run.toml", "draw = ", "draw = 9");
    scratch.refused(repeat, "of the draw, but this fogbench has");
}

#[test]
fn two_hiders_cannot_share_a_name() {
    let scratch = Scratch::new();
    let bot = |label: &str, seeker: &str| {
        let program = shlex::try_quote(env!("CARGO_BIN_EXE_fogbench")).unwrap();
        let bot = format!("{label}=exec:{program} serve {seeker}");
        format!("--bot {}", shlex::try_quote(&bot).unwrap())
    };
    let tourney = format!(
        "tourney --game torpedo --rounds 1 {}",
        bot("edges", "random")
    );
    scratch.ok(&format!("{tourney} --bot parity:hider=edges --out run"));
    scratch.ok("tourney --resume --rounds 2 --out run");
    scratch.refused(
        &format!("{tourney} {}", bot("edges (own)", "parity")),
        "two different hiders are called `edges (own)`",
    );
}

#[test]
fn a_bot_that_does_not_repeat_resumes_and_shards_and_its_first_rounds_stand() {
    let scratch = with_bot("first=$(cat starts); echo $((first + 1)) > starts; drift=1");
    scratch.write("starts", "0");
    scratch.ok(&format!("{TOURNEY} --rounds 3 --out run"));
    let first = scratch.read("run/recorded.csv");
    scratch.ok("tourney --resume --rounds 6 --out run");
    assert!(scratch.read("run/recorded.csv").starts_with(&first));
    let play = |index| {
        scratch.ok(&format!(
            "{TOURNEY} --rounds 6 --shard {index}/2 --out halves"
        ))
    };
    play(0);
    let first = scratch.read("halves/shards/0-of-2/recorded.csv");
    play(1);
    play(0);
    scratch.ok("merge halves");
    assert!(scratch.read("halves/recorded.csv").starts_with(&first));
}

#[test]
fn a_run_stopped_by_a_broken_bot_keeps_its_rounds_and_can_be_finished() {
    let scratch = with_bot("fault=exit");
    let said = scratch.run(&format!("{TOURNEY} --rounds 100 --out run"));
    assert_eq!(said.code, 4);
    let first = scratch.read("run/games.csv");
    assert!((7..200).contains(&first.lines().count()));
    let command = said.stderr.lines().last().unwrap().split_once("fogbench ");
    scratch.ok(command.unwrap().1);
    assert!(scratch.read("run/games.csv").starts_with(&first));
    assert_eq!(scratch.csv("run/games.csv").len(), 200);
}

#[test]
fn an_interrupt_does_not_wait_for_a_probe() {
    let scratch = with_bot("");
    scratch.ok(&format!("{TOURNEY} --move-time 1000s --rounds 2 --out run"));
    scratch.write(SETTINGS, "fault='touch thinking; read -r never'");
    let mut run = Running::start(scratch.command("tourney --resume --out run"));
    run.wait_until(|| scratch.path("thinking").exists());
    let (status, stderr) = run.end_by(Signal::INT);
    assert_eq!(status.code(), Some(130));
    assert!(
        stderr.contains("fogbench tourney --resume --out run"),
        "{stderr}"
    );
}
