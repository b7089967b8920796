//! A class or a club: folders of entrants, starters, absent bots, and the pages to hand out.

use std::fs;

use super::{TINY, exec, expect, puppet, puppet_path, quoted};
use crate::common::{Scratch, number};

/// The puppet lies outside an entry's folder, and a fresh machine has no sandbox.
const CLASS: &str = "--bots-from class --no-sandbox";

/// Adds a folder to class/ whose bot.toml starts the puppet in `mode`.
fn enter(scratch: &Scratch, name: &str, mode: &str) {
    fs::create_dir_all(scratch.path(&format!("class/{name}"))).unwrap();
    let config = format!("command = [{:?}, '{mode}']", puppet_path());
    scratch.write(&format!("class/{name}/bot.toml"), config);
}

#[test]
fn bots_that_cannot_start_or_decline_are_listed_apart_and_change_no_figure() {
    let scratch = Scratch::new();
    let sound = format!(
        "tourney {TINY} --bot random {} --bot parity --rounds 9 --seed 1",
        puppet("fine")
    );
    let broken = format!(
        "--bot gone=exec:no-such-bot {} {}",
        puppet("quit"),
        puppet("declines")
    );
    scratch.ok(&format!("{sound} --out sound"));
    let line = format!(
        "{} --keep-going",
        sound.replace("--bot random", &format!("{broken} --bot random"))
    );
    let said = scratch.run(&format!("{line} --out o"));
    expect(
        &said,
        0,
        &[
            "unranked: declines, gone, quit",
            "`declines` took no part",
            "not this one",
        ],
    );
    for file in ["standings.csv", "pairs.csv", "games.csv", "solo.csv"] {
        assert_eq!(
            scratch.read(&format!("o/{file}")),
            scratch.read(&format!("sound/{file}"))
        );
    }
    assert_eq!(scratch.csv("o/failures.csv").len(), 3);
    assert!(
        scratch
            .read("o/report.html")
            .contains("cannot start `no-such-bot`")
    );
    let results = fogbench::Results::open(scratch.path("o")).unwrap();
    assert_eq!(
        Vec::from_iter(results.absentees().iter().map(|row| row.bot())),
        ["declines", "gone", "quit"]
    );

    for at in 0..2 {
        scratch.ok(&format!("{line} --shard {at}/2 --out halves"));
    }
    expect(&scratch.run("merge halves"), 4, &["`gone` took no part"]);
    assert!(scratch.repeatable_files("o") == scratch.repeatable_files("halves"));
    scratch.ok("tourney --resume --rounds 12 --keep-going --out o");
    assert_eq!(scratch.csv("o/standings.csv").len(), 3);
}

#[test]
fn a_run_with_one_bot_left_or_none_still_tells_who_was_absent() {
    for (command, other) in [
        ("tourney", "random"),
        ("tourney", "exec:nor-this"),
        ("solo", "exec:nor-this"),
    ] {
        let scratch = Scratch::new();
        let bots = format!("--bot gone=exec:no-such-bot --bot {other}");
        let said = scratch.run(&format!("{command} {TINY} {bots} --keep-going --out o"));
        expect(&said, 0, &["`gone` took no part"]);
        scratch.ok("report o --public --for-each");
        assert!(scratch.read("o/feedback/gone.html").contains("no-such-bot"));
    }
}

#[test]
fn a_folder_of_entrants_goes_to_a_leaderboard_and_pages_that_tell_no_secret() {
    let scratch = Scratch::new();
    for (name, mode) in [
        ("ann", "fine"),
        ("Łukasz", "die"),
        ("cy/unzipped", "cheat"),
        ("di", "quit"),
    ] {
        enter(&scratch, name, mode);
    }
    enter(&scratch, "ed", "fine");
    scratch.write("class/ed/bot.toml", "move_time = '1h'");
    for folder in ["class/flo", "class/.git", "class/__MACOSX"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    scratch.write("class/late.zip", "");
    let said = scratch.run(&format!("check {TINY} {CLASS}"));
    let words = [
        "cannot unpack class/late.zip",
        "FAILED at hiding",
        "FAILED at hunts",
        "1 of 7 bots passed",
    ];
    expect(&said, 4, &words);
    expect(
        &said,
        4,
        &["line 1: unknown key `move_time`", "it has no main file"],
    );

    let unnamed = quoted(&exec(puppet_path(), "fine"));
    let line = format!("tourney {TINY} {CLASS} --bot {unnamed}");
    scratch.ok(&format!("{line} --rounds 4 --out o"));
    scratch.ok(&format!("{line} --rounds 6 --resume --out o"));
    scratch.ok("report o --public --for-each");
    let plan = scratch.read("o/run.toml");
    let seed = plan
        .lines()
        .find_map(|line| line.strip_prefix("seed = "))
        .unwrap();
    let public = scratch.read("o/public.html");
    for shown in ["Łukasz", "flo", "unnamed 1", "Standings", "Absent"] {
        assert!(public.contains(shown), "{shown}");
    }
    for secret in [
        seed,
        "puppet",
        "class/",
        "out of ideas",
        "main file",
        "fogbench replay",
    ] {
        assert!(!public.contains(secret), "{secret}");
    }
    assert_eq!(fs::read_dir(scratch.path("o/feedback")).unwrap().count(), 8);
    let page = scratch.read("o/feedback/Łukasz.html");
    for shown in [
        "exited with code 3",
        "<pre>out of ideas\n",
        "unsolved after 1 shot",
        "Board of",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
    for secret in [seed, "puppet", ">ann<", "flo<", "is not legal"] {
        assert!(!page.contains(secret), "{secret}");
    }
    scratch.refused("report o --for anne", "did you mean `ann`");

    scratch.write(
        "class/ann/bot.toml",
        scratch.read("class/ann/bot.toml") + "\n# Edited.",
    );
    scratch.refused(
        "tourney --resume --keep-going --out o",
        "class/ann/bot.toml is not the same",
    );
    let said = scratch.run(&format!("{line} --rounds 1 --seed 42"));
    expect(&said, 0, &["could guess so small a seed"]);
    scratch.refused(
        "tourney --bots-from nowhere",
        "cannot take bots from nowhere",
    );
}

#[test]
fn an_entry_is_found_among_its_clutter_and_can_be_picked_by_its_name() {
    let scratch = Scratch::new();
    for name in ["ann/final/src", "bob", "cy"] {
        enter(&scratch, name, "fine");
    }
    fs::create_dir(scratch.path("class/ann/screenshots")).unwrap();
    scratch.write("class/ann/README.md", "");
    (0..200).for_each(|at| scratch.write(&format!("class/bob/a{at}.txt"), ""));
    scratch.write("c.toml", "bots_from = 'class'\nsandbox = false");
    for (at, class) in ["--config c.toml", CLASS].iter().enumerate() {
        scratch.ok(&format!(
            "tourney {TINY} {class} --bot ann --bot bob --rounds 1 --out o{at}"
        ));
        assert_eq!(scratch.csv(&format!("o{at}/standings.csv")).len(), 2);
        assert!(
            scratch
                .read(&format!("o{at}/run.toml"))
                .contains("class/bob/bot.toml")
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("bob", scratch.path("class/eve")).unwrap();
        let said = scratch.run(&format!("check {TINY} {CLASS}"));
        expect(&said, 4, &["eve is a link", "3 of 4 bots passed"]);
    }
}

#[test]
fn a_config_sets_the_limits_of_a_class() {
    let scratch = Scratch::new();
    enter(&scratch, "ann", "sleep");
    scratch.write("c.toml", "move_time = '20ms'\nbot = ['random']");
    let said = scratch.run(&format!(
        "tourney {TINY} --config c.toml {CLASS} --rounds 1"
    ));
    expect(&said, 0, &["no reply in 20ms"]);
}

#[test]
fn the_gate_takes_its_games_and_bots_from_a_config() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("bots")).unwrap();
    let config = format!(
        "rounds = 1\n[[game]]\nname = 'small'\nspec = 'classic:size=3x3,fleet=2'\n\
         bot = ['smart=density', {{ label = 'mine', spec = {:?}, params.depth = 3 }}]",
        exec(puppet_path(), "spy")
    );
    scratch.write("bots/c.toml", &config);
    let gate = "gate --baseline b.csv --config bots/c.toml";
    scratch.ok(&format!("{gate} --update --rounds 200"));
    fs::remove_file(scratch.path("bots/heard")).unwrap();
    expect(&scratch.run(gate), 0, &["2 rows checked"]);
    assert!(
        scratch
            .read("bots/heard")
            .contains(r#""params":{"depth":3}"#)
    );
    scratch.write("bots/c.toml", config.replace("=density", "=random"));
    expect(&scratch.run(gate), 1, &["Weaker than the baseline: smart"]);
    expect(
        &scratch.run(&format!("{gate} --bot mine")),
        0,
        &["1 row checked"],
    );
}

#[test]
fn the_rust_starter_is_built_and_plays_and_no_folder_is_overwritten() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .ok("new rust 'my bot'")
            .contains("--bot 'dir:my bot'")
    );
    scratch.ok("solo --game torpedo --bot 'mine=dir:my bot' --rounds 5 --out o");
    assert_eq!(scratch.csv("o/solo.csv")[0]["solved"], "10");
    assert_eq!(fs::read_dir(scratch.path("my bot")).unwrap().count(), 2);
    scratch.refused("new python 'my bot'", "is not empty");
    scratch.write("my bot/main.rs", "fn main() { oops }");
    let said = scratch.run("check --game torpedo --bot 'dir:my bot'");
    expect(&said, 4, &["its build failed", "cannot find value `oops`"]);
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and a C compiler"]
fn each_starter_passes_every_check_in_both_games_in_the_sandbox() {
    let scratch = Scratch::new();
    for language in ["python", "javascript", "java", "c", "rust"] {
        scratch.ok(&format!("new {language} class/{language}"));
    }
    let said = scratch.ok("check --bots-from class --sandbox --memory 512MB");
    assert!(
        said.contains("5 of 5 bots passed") && !said.contains("warn"),
        "{said}"
    );
    scratch.ok("solo --game classic --bot dir:class/java --memory 128MB --threads 1 --rounds 300");
    scratch.ok("solo --bots-from class --rounds 10 --out o");
    for row in scratch.csv("o/solo.csv") {
        // In LAP, two boards now and then give the same answers.
        assert!(number(&row, "solved") >= 17.0, "{row:?}");
    }
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and a C compiler"]
fn thirty_entrants_in_four_languages_reach_a_leaderboard_and_thirty_pages() {
    const MAINS: [(&str, &str); 4] = [
        ("python", "main.py"),
        ("js", "main.js"),
        ("java", "Main.java"),
        ("c", "main.c"),
    ];
    // By entrant: a slip in its main file, and what its page must then say.
    const SLIPS: [(&str, &str, &str); 10] = [
        ("def choose(", "def choose((", "SyntaxError"),
        ("./fogbot.js", "./lodash", "Cannot find module"),
        (
            "return hunt.pick(",
            "return hunt.pik(",
            "cannot find symbol",
        ),
        (
            "int main(void) {",
            "int main(void) { oops",
            "its build failed",
        ),
        (
            "    cells = hunt.open_shots()",
            "    cells = [(0, 0)]",
            "was already shot",
        ),
        (
            "let wounds = [];",
            "while (hunt.turns.length > 3); let wounds = [];",
            "endless loop",
        ),
        (
            "List<Cell> targets = new ArrayList<>();",
            "List<Cell> targets = null;",
            "NullPointerException",
        ),
        (
            "Cell cells[MAX_CELLS],",
            "if (hunt->turn_count > 2) abort(); Cell cells[MAX_CELLS],",
            "exited with code 134",
        ),
        (
            "    wounds: list",
            "    hoard = b'x' * 900_000_000\n    wounds: list",
            "more than 256MB",
        ),
        ("run(\"starter\"", "void (\"starter\"", "exited with code 0"),
    ];
    let scratch = Scratch::new();
    for at in 0..30 {
        let (language, main) = MAINS[at % 4];
        scratch.ok(&format!("new {language} class/pupil{at}"));
        if let Some((right, wrong, _)) = SLIPS.get(at) {
            let file = format!("class/pupil{at}/{main}");
            assert!(scratch.read(&file).contains(right), "{right}");
            scratch.write(&file, scratch.read(&file).replacen(right, wrong, 1));
        }
    }
    scratch.ok(
        "tourney --game torpedo --bots-from class --fair --sandbox --keep-going \
         --move-time 1s --memory 256MB --rounds 20 --out o",
    );
    scratch.ok("report o --public --for-each");
    let (public, standings) = (
        scratch.read("o/public.html"),
        scratch.csv("o/standings.csv"),
    );
    assert_eq!(standings.len(), 25);
    for at in 0..30 {
        let (label, slip) = (format!("pupil{at}"), SLIPS.get(at));
        let page = scratch.read(&format!("o/feedback/{label}.html"));
        assert!(
            page.contains(slip.map_or("Worst hunts", |slip| slip.2)),
            "{page}"
        );
        assert!(public.contains(&format!(">{label}<")));
        let rank = standings
            .iter()
            .position(|row| row["bot"] == label && row["forfeits"] == "0");
        assert_eq!(
            rank.is_some_and(|rank| rank < 20),
            slip.is_none(),
            "{label}"
        );
    }
}
