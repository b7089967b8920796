//! `--config` and sweeps.

use std::fs;

use super::{TINY, noted, puppet, puppet_path};
use crate::common::Scratch;

const CONFIG: &str = r#"seed = 7
rounds = 20
games = ["torpedo", { name = "small", spec = "classic:size=5x5,fleet=3+2", rounds = 5 }]

[[bot]]
spec = "density:blunder=0|0.5"

[[bot]]
label = "élan"
spec = "parity:hider=edges"
"#;

fn column(scratch: &Scratch, file: &str, name: &str) -> Vec<String> {
    let mut cells: Vec<String> = scratch.csv(file).iter().map(|r| r[name].clone()).collect();
    cells.sort();
    cells.dedup();
    cells
}

#[test]
fn a_config_plays_what_the_same_flags_do_however_it_was_saved() {
    let scratch = Scratch::new();
    let bots = "--bot 'density:blunder=0|0.5' --bot élan=parity:hider=edges";
    scratch.ok(&format!(
        "tourney --game torpedo {bots} --seed 7 --rounds 20 --out flags"
    ));
    let labels = column(&scratch, "flags/standings.csv", "bot");
    assert_eq!(labels, ["density:blunder=0", "density:blunder=0.5", "élan"]);
    let windows = format!("\u{feff}{}", CONFIG.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (at, bytes) in [CONFIG.into(), windows.into_bytes(), utf16]
        .iter()
        .enumerate()
    {
        scratch.write("c.toml", bytes);
        scratch.ok(&format!(
            "tourney --config c.toml --game torpedo --out {at}"
        ));
        assert!(scratch.repeatable_files(&at.to_string()) == scratch.repeatable_files("flags"));
    }
}

#[test]
fn flags_override_the_config() {
    let scratch = Scratch::new();
    scratch.write("c.toml", CONFIG);
    scratch.ok("tourney --config c.toml --out plain");
    assert_eq!(
        column(&scratch, "plain/standings.csv", "game"),
        ["small", "torpedo"]
    );
    assert_eq!(
        column(&scratch, "plain/standings.csv", "games"),
        ["20", "80"]
    );
    scratch.ok("tourney --config c.toml --bot élan --bot random --rounds 3 --seed 9 --out o");
    assert_eq!(
        column(&scratch, "o/standings.csv", "bot"),
        ["random", "élan"]
    );
    assert_eq!(column(&scratch, "o/standings.csv", "games"), ["6"]);
    assert!(scratch.read("o/run.toml").contains("seed = 9"));
}

#[test]
fn exact_and_rounds_each_override_the_other() {
    let scratch = Scratch::new();
    let config = "each_hunt = true\nrounds = 2\nhiders = ['edges']\nbots = ['m=density']";
    scratch.write("c.toml", config);
    scratch.ok(&format!(
        "solo {TINY} --config c.toml --bot M --exact --out all"
    ));
    // A ship of two cells lies on 3x3 in 12 ways.
    assert_eq!(column(&scratch, "all/solo.csv", "hunts"), ["12"]);
    scratch.ok("solo --config all/run.toml --rounds 5 --out some");
    assert_eq!(column(&scratch, "some/solo.csv", "hunts"), ["10"]);
}

#[test]
fn an_outside_bot_gets_its_folder_environment_hider_and_swept_params() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("lab/work")).unwrap();
    let config = format!(
        "move_time = '3min'\n[[bot]]\nlabel = 'mine'\ncommand = [{:?}, 'spy-env']\n\
         cwd = 'work'\nenv = {{ MOOD = 'keen' }}\nhider = 'edges'\n\
         params = {{ depth = '1|2', book = [true] }}",
        puppet_path()
    );
    scratch.write("lab/c.toml", config);
    scratch.ok(&format!(
        "tourney {TINY} --config lab/c.toml --rounds 4 --out o"
    ));
    let labels = column(&scratch, "o/standings.csv", "bot");
    assert_eq!(labels, ["mine:depth=1", "mine:depth=2"]);
    let heard = noted(&scratch, "lab/work/heard");
    for told in [r#"{"book":[true],"depth":1}"#, r#""depth":2}"#, "keen"] {
        assert!(heard.iter().any(|line| line.contains(told)), "{told}");
    }
    let plan = scratch.read("o/run.toml");
    assert!(plan.contains("move_time = 180.0") && plan.contains("hider = \"edges\""));

    scratch.ok("tourney --config o/run.toml --out again");
    assert_eq!(
        scratch.repeatable_files("again"),
        scratch.repeatable_files("o")
    );
    scratch.ok("tourney --config o/run.toml --move-time 4min --out longer");
    assert!(
        scratch
            .read("longer/run.toml")
            .contains("move_time = 240.0")
    );
    assert!(
        scratch
            .ok(&format!("check {TINY} --config lab/c.toml"))
            .contains("mine:depth=2")
    );
}

#[test]
fn the_limits_of_a_config_reach_a_bot_that_a_flag_adds() {
    let scratch = Scratch::new();
    scratch.write("c.toml", "move_time = '3min'\nstart_time = '4min'");
    let bot = puppet("fine");
    scratch.ok(&format!(
        "solo {TINY} --config c.toml {bot} --rounds 1 --out o"
    ));
    let plan = scratch.read("o/run.toml");
    assert!(plan.contains("move_time = 180.0") && plan.contains("start_time = 240.0"));
}

#[test]
fn a_runs_own_plan_repeats_it() {
    let scratch = Scratch::new();
    scratch.write("c.toml", CONFIG);
    scratch.write("b.txt", scratch.ok("boards -n 3"));
    for (at, line) in [
        "tourney --config c.toml --summary-only",
        "solo --config c.toml --hider e=edges --hider uniform --each-hunt",
        "solo --game torpedo --bot parity --boards b.txt",
    ]
    .iter()
    .enumerate()
    {
        scratch.ok(&format!("{line} --out {at}"));
        let command = line.split(' ').next().unwrap();
        scratch.ok(&format!(
            "{command} --config {at}/run.toml --out again-{at}"
        ));
        let again = scratch.repeatable_files(&format!("again-{at}"));
        assert_eq!(again, scratch.repeatable_files(&at.to_string()), "{line}");
    }
    scratch.write(
        "edited.toml",
        format!("\nsead = 5\n{}", scratch.read("0/run.toml")),
    );
    scratch.refused("tourney --config edited.toml", "line 2: unknown key `sead`");
    scratch.refused("solo --config 0/run.toml", "is from `fogbench tourney`");
}

#[test]
fn a_fault_in_a_config_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, message) in [
        (
            "\nrouns = 5",
            "line 2: unknown key `rouns`; did you mean `rounds`?",
        ),
        (
            "[[bot]]\nspec = 'a'\n\nlable = 'b'",
            "line 4: unknown key `lable`",
        ),
        (
            "[[game]]\n[[game.bot]]\ncmd = 'a'",
            "line 3: unknown key `cmd`",
        ),
        ("seed = 1\nrounds = 0", "line 2: `0` will not do"),
        (
            "move_time = 'soon'",
            "line 1: `soon` will not do; give a time",
        ),
        ("\n[[bot]]\nlabel = 'a'", "line 2: give either `spec`"),
        (
            "[[bot]]\nspec = 'random'\ncwd = 'x'",
            "`cwd` is for outside bots",
        ),
        ("[[bot]]\ncommand = 7", "a string, or a list of words"),
        ("[[bot]]\ncommand = 'a'\nparams.x = nan", "JSON has no NaN"),
        ("[[bot]]\ncwd = \"C:\\Users\"", "'single quotes'"),
        ("seed =\u{a0}7", "no-break"),
        ("# nothing yet", "holds no setting"),
        ("[bot]\nspec = 'random'", "[[bot]]"),
        (
            "\nfair = 'yes'",
            "line 2: `yes` will not do; write true or false",
        ),
        ("out = 'elsewhere'", "unknown key `out`"),
        (
            "bots = ['random',\n'RANDOM']",
            "line 2: the label `RANDOM` is used twice",
        ),
        ("games = [{ name = '=1+1', spec = 'lap' }]", "formula"),
    ] {
        scratch.write("c.toml", text);
        scratch.refused("tourney --config c.toml", message);
    }
    scratch.refused("tourney --config none.toml", "cannot read none.toml");
}

const SWEPT: &str = "games = ['torpedo']
bots = ['Mine=parity:blunder=0|0.9', 'density:blunder=0.5']";

#[test]
fn the_label_of_a_sweep_picks_all_its_bots() {
    let scratch = Scratch::new();
    scratch.write("c.toml", SWEPT);
    let solo = "solo --config c.toml --rounds 2";
    scratch.ok(&format!("{solo} --bot mine --bot density --out a"));
    let labels = column(&scratch, "a/solo.csv", "bot");
    assert_eq!(labels, ["density", "mine:blunder=0", "mine:blunder=0.9"]);
    scratch.ok("solo --config a/run.toml --bot new=mine --out b");
    let labels = column(&scratch, "b/solo.csv", "bot");
    assert_eq!(labels, ["new:blunder=0", "new:blunder=0.9"]);
    scratch.refused(
        &format!("{solo} --bot mine --bot mine:blunder=0"),
        "used twice",
    );
}

#[test]
fn compare_takes_its_two_bots_and_its_seed_from_a_config() {
    let scratch = Scratch::new();
    let expected = scratch.ok("compare --game torpedo --bot 'm=parity:blunder=0|0.9' --seed 7");
    let game = "seed = 7\ngames = [{ spec = 'torpedo', rounds = 1 }]";
    scratch.write(
        "two.toml",
        format!("{game}\nbots = ['m=parity:blunder=0|0.9']"),
    );
    assert_eq!(scratch.ok("compare --config two.toml"), expected);
    scratch.write(
        "c.toml",
        format!("{game}\nbots = ['m=parity:blunder=0.9|0', 'random']"),
    );
    let picks = "compare --config c.toml --bot m:blunder=0 --bot m:blunder=0.9";
    assert_eq!(scratch.ok(picks), expected);
    assert_ne!(scratch.ok(&format!("{picks} --seed 8")), expected);
    scratch.refused(
        "compare --config c.toml",
        "two of: m:blunder=0.9, m:blunder=0, random",
    );
}

#[test]
fn the_spec_of_a_game_may_be_longer_than_a_label() {
    let game = format!("classic:size=4x4,{}fleet=2", " ".repeat(200));
    Scratch::new().ok(&format!("solo --game '{game}' --bot random --rounds 1"));
}

#[test]
fn a_config_cannot_resume_other_rules_under_the_same_name() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "games = [{ name = 'classic', spec = 'torpedo' }]");
    scratch.write("b.toml", "games = ['classic']");
    scratch.ok("solo --config a.toml --bot random --rounds 1 --out o");
    let said = scratch.run("solo --config b.toml --resume --rounds 2 --out o");
    assert_eq!(said.code, 2, "{said:#?}");
}
