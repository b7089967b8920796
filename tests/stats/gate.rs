use crate::common::{Scratch, number};

const FILE: &str = "results/baseline.csv";

/// A folder whose baseline has the rows of `who` in Torpedó, for checks of `rounds`.
fn with_baseline(who: &str, rounds: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "gate --update --game torpedo {who} --rounds {rounds}"
    ));
    scratch
}

#[track_caller]
fn edit(scratch: &Scratch, old: &str, new: &str) {
    let text = scratch.read(FILE);
    assert!(text.contains(old), "{text}");
    scratch.write(FILE, text.replace(old, new));
}

#[track_caller]
fn fails(scratch: &Scratch, line: &str, words: &str) {
    let said = scratch.run(line);
    let is_weaker = |line: &str| line.contains(words) && line.ends_with("WEAKER");
    assert!(
        said.code == 1 && said.stdout.lines().any(is_weaker),
        "{said:#?}"
    );
}

#[test]
fn an_unchanged_bot_passes_on_any_seed_and_a_blundering_one_fails() {
    let scratch = with_baseline("--bot density", 300);
    for seed in 0..4 {
        assert!(
            scratch
                .ok(&format!("gate --seed {seed}"))
                .contains("Passed: 1 row")
        );
    }
    assert_eq!(
        scratch.ok("gate --threads 1"),
        scratch.ok("gate --threads 7")
    );
    fails(
        &scratch,
        "gate --bot density=density:blunder=0.4",
        "density",
    );
    edit(&scratch, ",density,", ",density:blunder=0.4,");
    fails(&scratch, "gate", "shots");
}

#[test]
fn a_row_holds_the_figures_of_a_solo_run_eight_times_as_long() {
    let scratch = with_baseline("--bot parity", 50);
    scratch.ok("solo --game torpedo --bot parity --rounds 400 --seed 0 --out run");
    let (row, solo) = (&scratch.csv(FILE)[0], &scratch.csv("run/solo.csv")[0]);
    assert_eq!(
        [&row["mean"], &row["sd"]],
        [&solo["mean_shots"], &solo["sd"]]
    );
    let counts = ["rounds", "check_rounds", "solved_rate"].map(|column| number(row, column));
    assert_eq!(counts, [400.0, 50.0, 1.0]);
}

#[test]
fn a_gain_passes_with_the_command_that_keeps_it_and_other_rows_stay() {
    let scratch = with_baseline("--bot 'my bot=random' --bot parity", 50);
    let other = scratch.csv(FILE).remove(1);
    let text = scratch.ok("gate --bot 'my bot=density'");
    let command = text.split("keep it with: fogbench ").nth(1).unwrap();
    scratch.ok(command);
    let rows = scratch.csv(FILE);
    assert_eq!(
        [&rows[0]["bot"], &rows[0]["check_rounds"]],
        ["density", "50"]
    );
    assert_eq!(rows[1..], [other]);
    assert!(!scratch.ok("gate").contains("gain"));
}

#[test]
fn a_hider_that_is_found_sooner_fails() {
    let scratch = Scratch::new();
    scratch.ok(
        "gate --update --game classic:size=6x6,fleet=3+2 --bot density:hider=edges --rounds 80",
    );
    let rows = scratch.csv(FILE);
    let hider = ["role", "bot", "against"].map(|column| &rows[1][column]);
    assert_eq!(hider, ["hider", "edges", "frozen"]);
    scratch.ok("gate");
    fails(&scratch, "gate --hider edges=uniform", "shots by frozen");
    edit(
        &scratch,
        "density:hider=edges,,",
        "density:hider=edges,sly,",
    );
    fails(&scratch, "gate --bot sly=density", "shots by frozen");
}

#[test]
fn a_watcher_that_wins_less_fails() {
    let scratch = Scratch::new();
    scratch.ok("gate --update --game lap:size=4x4,regions=2 --bot gambler --rounds 40");
    assert_eq!(scratch.csv(FILE)[1]["role"], "watcher");
    scratch.ok("gate --slow");
    // As if it had once won nearly every game.
    let mean = scratch.csv(FILE)[1]["mean"].clone();
    edit(&scratch, &mean, "0.99");
    fails(&scratch, "gate --slow", "wins against frozen-rival");
}

#[test]
fn a_bot_that_solves_fewer_boards_fails() {
    // Under exact claims, twins must be guessed between.
    let scratch = Scratch::new();
    scratch.ok("gate --update --game lap:size=4x4,regions=2,claims=exact --bot sweep --rounds 150");
    assert!(scratch.ok("gate").contains("solved"));
    let rate = scratch.csv(FILE)[0]["solved_rate"].clone();
    edit(&scratch, &format!(",{rate},"), ",1,");
    fails(&scratch, "gate", "solved");
}

#[test]
fn slow_rows_play_unless_the_check_is_quick_and_must_still_exist() {
    let scratch = with_baseline("--bot density --bot parity", 50);
    let text = scratch.read(FILE).replacen(",no", ",yes", 1);
    scratch.write(FILE, text.replace(",density,,", ",random,density,"));
    assert!(scratch.ok("gate --quick").contains("Left out 1 slow row"));
    fails(&scratch, "gate", "density");
    edit(&scratch, ",no", ",yes");
    scratch.refused("gate --quick", "leave out --quick");
    edit(&scratch, ",random,", ",retired,");
    scratch.refused("gate --quick", "unknown seeker `retired`");
}

#[test]
fn a_check_too_short_to_see_any_loss_says_so() {
    let scratch = with_baseline("--bot random", 20);
    assert!(scratch.ok("gate --rounds 1").contains("too few rounds"));
    assert!(!scratch.ok("gate --rounds 100").contains("too few rounds"));
}

#[test]
fn nothing_passes_without_a_sound_baseline() {
    Scratch::new().refused("gate", "does not exist");
    let scratch = with_baseline("--bot density", 5);
    scratch.refused("gate --game lap", "no such row for `lap`");
    scratch.refused("gate --bot parity", "unknown row `parity`");
    let (sound, mean) = (scratch.read(FILE), scratch.csv(FILE)[0]["mean"].clone());
    for (text, words) in [
        ("", "has no rows"),
        (sound.lines().next().unwrap(), "has no rows"),
        (&sound.replace("density", "retired"), "`retired`"),
        (&sound.replace("torpedo", "chess"), "unknown game"),
        (
            &sound.replace(&mean, &mean.replace('.', "")),
            "decimal point",
        ),
        (&sound[..sound.len() - 9], "line 2"),
    ] {
        scratch.write(FILE, text);
        scratch.refused("gate", words);
    }
    let damaged = scratch.read(FILE);
    scratch.refused(
        "gate --update --game torpedo --bot parity --rounds 1",
        "line 2",
    );
    assert_eq!(scratch.read(FILE), damaged);
}

#[test]
fn a_baseline_from_a_european_spreadsheet_gives_the_same_verdict() {
    let scratch = with_baseline("--bot density", 20);
    let clean = scratch.ok("gate");
    let text = scratch.read(FILE).replace(',', ";").replace('.', ",");
    let moved = |line: &str| Vec::from_iter(line.rsplit(';')).join(";") + "\r\n";
    scratch.write(
        FILE,
        format!("\u{feff}{}", String::from_iter(text.lines().map(moved))),
    );
    assert_eq!(scratch.ok("gate"), clean);
}

#[test]
fn the_step_summary_gains_a_table_in_which_labels_stay_text() {
    let scratch = with_baseline("--bot 'a|<b>=density'", 20);
    scratch.write("summary.md", "earlier\n");
    let mut gate = scratch.command("gate --quiet");
    let said = gate
        .env("GITHUB_STEP_SUMMARY", "summary.md")
        .output()
        .unwrap();
    assert!(said.status.success() && said.stderr.is_empty());
    let summary = scratch.read("summary.md");
    assert!(summary.starts_with("earlier\n") && summary.contains("Passed"));
    assert!(
        summary.contains("| torpedo | a\\|\\<b\\> | shots | "),
        "{summary}"
    );
}

#[test]
fn an_outside_bot_gets_rows_as_a_seeker_and_as_a_hider() {
    let bot = format!("mine={}", super::served("parity:hider=edges"));
    let scratch = with_baseline(&format!("--bot {}", shlex::try_quote(&bot).unwrap()), 5);
    let rows = scratch.csv(FILE);
    assert_eq!([&rows[0]["role"], &rows[1]["role"]], ["seeker", "hider"]);
    assert!(scratch.ok("gate --bot mine").contains("Passed: 2 rows"));
    assert!(
        scratch
            .ok("gate --move-time 30s")
            .contains("Passed: 2 rows")
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_breaks_neither_passes_nor_gets_a_row() {
    let scratch = with_baseline("--bot density --bot parity", 5);
    let (sound, quitter) = (scratch.read(FILE), super::quitter(&scratch));
    let said = scratch.run(&format!("gate --update --game torpedo --bot '{quitter}'"));
    assert_eq!((said.code, scratch.read(FILE)), (4, sound));
    edit(&scratch, ",density,", &format!(",{quitter},"));
    let said = scratch.run("gate");
    assert!(said.code == 4 && said.stdout.contains("BROKE"), "{said:#?}");
    assert!(said.stdout.contains("parity"), "{said:#?}");
}
