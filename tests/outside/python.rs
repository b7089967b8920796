//! Bots on the Python helper. `cargo test` needs only Rust, so these wait for `-- --ignored`.

use super::{TINY, expect};
use crate::common::{Said, Scratch};

/// A folder with the helper and `bot.py`.
pub(super) fn with_script(script: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("fogbot.py", include_str!("../../bots/python/fogbot.py"));
    scratch.write("bot.py", script);
    scratch
}

#[test]
#[ignore = "needs Python"]
fn a_print_before_run_goes_to_the_log() {
    let scratch = with_script(
        "from fogbot import run\nprint('loading')\nrun('p', choose=lambda hunt: hunt.open_shots()[0])",
    );
    let mut command = scratch.command(&format!(
        "solo {TINY} --bot 'p=exec:python3 bot.py' --rounds 1 --threads 1 --out o"
    ));
    command.env("PYTHONUNBUFFERED", "1");
    expect(&Said::by(command, ""), 0, &[]);
    let log = std::fs::read_dir(scratch.path("o/logs")).unwrap().next();
    // Once for the process of its probe, and once for the one that plays.
    assert_eq!(
        std::fs::read(log.unwrap().unwrap().path()).unwrap(),
        b"loading\nloading\n"
    );
}

#[test]
#[ignore = "needs Python"]
fn under_hit_again_a_watcher_hears_every_shot_of_its_rival() {
    let scratch = with_script(
        "import fogbot
def end(hunt, ending):
    if hunt.starts is False:
        # The winning shot is never told.
        print(hunt.rules['hit'], len(hunt.rival_turns) + 1, file=open('heard', 'a'))
fogbot.run('w', choose=lambda hunt: hunt.open_shots()[0], end=end, watches_rival=True)",
    );
    let bots = "--bot density --bot 'w=exec:python3 bot.py'";
    scratch.ok(&format!(
        "tourney --game classic:hit=again {bots} --rounds 5 --threads 1 --out o"
    ));
    let mut games = scratch.csv("o/games.csv");
    games.retain(|game| game["second"] == "w");
    let fired = games
        .iter()
        .map(|game| format!("again {}\n", game["starter_shots"]));
    assert_eq!(scratch.read("heard"), String::from_iter(fired));
}

#[test]
#[ignore = "needs Python"]
fn a_script_with_no_choose_is_a_hider() {
    let scratch = with_script("import fogbot\nfogbot.run('h', hide=lambda task: '.../.aa/...')");
    let hider = "--hider 'exec:python3 bot.py'";
    scratch.ok(&format!(
        "solo {TINY} --bot random {hider} --rounds 1 --each-hunt --out o"
    ));
    assert_eq!(scratch.csv("o/hunts.csv")[0]["board"], ".../.aa/...");
}
