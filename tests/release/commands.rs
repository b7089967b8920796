//! The exit codes and the baseline's columns.

use super::run;
use crate::common::Scratch;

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
