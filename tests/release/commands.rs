//! The commands, their flags, the exit codes and the baseline's columns.

use super::run;
use crate::common::Scratch;

const FIELD: &str = "--game=a+ --bot=a+";
const LIMITS: &str = "--move-time=50ms --start-time=2s";
const PACE: &str = "--rounds=1 --seed=1 --threads=1 --quiet -q";
const FOLDER: &str = "--config=a --out=a --resume --keep-going";

/// What each command takes. A `+` marks a flag that may be repeated.
const ARGUMENTS: [(&str, &[&str]); 15] = [
    (
        "tourney",
        &[FIELD, LIMITS, PACE, FOLDER, "--summary-only --shard=0/2"],
    ),
    (
        "solo",
        &[
            FIELD,
            LIMITS,
            PACE,
            FOLDER,
            "--hider=a+ --boards=a --exact --each-hunt",
        ],
    ),
    (
        "compare",
        &[
            FIELD,
            LIMITS,
            PACE,
            "--config=a --elo0=-1.5 --elo1=1.5 --alpha=0.1 --beta=0.1 --max-rounds=1",
        ],
    ),
    (
        "gate",
        &[
            FIELD,
            LIMITS,
            PACE,
            "--baseline=a --update --hider=a+ --slow",
        ],
    ),
    ("merge", &["DIR --keep-going"]),
    ("check", &[FIELD, LIMITS, "--config=a --seed=1"]),
    ("serve", &["NAME"]),
    ("report", &["DIR"]),
    (
        "replay",
        &["DIR --round=0 --bot=a+ --game=a --hider=a --seat=0 --seat=1 --html=a.html"],
    ),
    (
        "play",
        &[
            LIMITS,
            "--game=a --bot=a --board=a --starter=me --starter=bot --seed=1",
        ],
    ),
    ("advise", &[LIMITS, "FILE --game=a --bot=a --seed=1"]),
    ("bots", &["--game=a+"]),
    ("boards", &[LIMITS, "--game=a --hider=a -n=1 --seed=1"]),
    ("count", &["--game=a+"]),
    ("completions", &["bash elvish fish powershell zsh"]),
];

#[test]
fn every_command_takes_its_released_arguments() {
    let scratch = Scratch::new();
    // What comes before `--help` is parsed, but nothing is done.
    let parses = |line: String| scratch.run(&format!("{line} --help")).code == 0;
    for (command, arguments) in ARGUMENTS {
        scratch.ok(&format!("help {command}"));
        scratch.ok(&format!("{command} -h"));
        assert!(!parses(format!("{command} --no-such-flag")));
        for argument in arguments.join(" ").split(' ') {
            let times = if argument.ends_with('+') { 2 } else { 1 };
            let words = format!(" {}", argument.trim_end_matches('+')).repeat(times);
            assert!(parses(format!("{command}{words}")), "{command}{words}");
            // A switch that came to take a value would swallow the word after it.
            if argument.starts_with("--") && !argument.contains('=') {
                let line = format!("{command} {argument}=true");
                assert!(!parses(line.clone()), "{line}");
            }
        }
    }
    for flag in ["-V", "--version"] {
        assert!(scratch.ok(flag).starts_with("fogbench "));
    }
    for flag in ["-h", "--help", "help"] {
        scratch.ok(flag);
    }
}

/// The code of an interrupted run, 130, is held by `durable::faults`.
#[test]
fn exit_codes_keep_their_meaning() {
    let scratch = Scratch::new();
    let broken = "--bot random --bot 'exec:fogbench count' --rounds 1";
    for (code, command, options) in [
        (0, "compare", "--bot density --bot random"),
        (1, "compare", "--bot random --bot density"),
        (3, "compare", "--bot density --bot parity --max-rounds 2"),
        (0, "gate", "--baseline b.csv --bot a=density --update"),
        (0, "gate", "--baseline b.csv --bot a=density"),
        (1, "gate", "--baseline b.csv --bot a=random"),
        (2, "gate", "--baseline missing.csv"),
        (2, "tourney", "--bot nobody"),
        (2, "tourney", "--no-such-flag"),
        (4, "tourney", broken),
        (0, "tourney --keep-going", broken),
    ] {
        let line = format!("{command} --game classic:size=4x4,fleet=3+2 {options}");
        let said = run(&scratch, &line);
        assert_eq!(said.code, code, "{line}\n{said:#?}");
    }
}

#[test]
fn a_baseline_starts_with_the_released_columns() {
    let scratch = Scratch::new();
    scratch.ok("gate --baseline b.csv --game torpedo --bot random --update --rounds 100");
    let columns = "game,role,bot,label,against,mean,sd,solved_rate,rounds,seed,check_rounds,slow";
    let text = scratch.read("b.csv");
    assert!(text.strip_prefix(columns).unwrap().starts_with([',', '\n']));
}
