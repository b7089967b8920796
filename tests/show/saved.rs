//! Games of `play` that are saved and replayed.

use super::{SMALL_LAP, assert_has};
use crate::common::Scratch;

/// A file of format 1, which every later release must open. Never bring it up to date.
const FORMAT_1: &str = r#"format = 1
game = "lap:size=4x4"
rules = "lap:claims=fair,regions=4,size=4x4"
seed = 4

[starter]
name = "a bot that is gone"
board = "1111/2222/3333/4444"
moves = "AB-1,2 4,0,0,0; BC-1,2 2,2,0,0"

[second]
name = "player"
board = "1122/1122/3344/3344"
moves = "AB-1,2 2,2,0,0; claim 4444/3333/2222/1111"
"#;

#[test]
fn a_replay_has_the_moves_and_the_result_of_the_game() {
    let scratch = Scratch::new();
    let cells = (1..=6).flat_map(|y| ('a'..='f').map(move |x| format!("{x}{y}\n")));
    let game = "play --bot it=parity --seed 4 --starter bot --save game.toml";
    let played = scratch
        .run_with_input(game, &String::from_iter(cells))
        .stdout;
    let replay = scratch.ok("replay game.toml");
    let moves = |name| {
        played
            .lines()
            .filter_map(move |line| line.strip_prefix(name))
    };
    let rows = replay
        .lines()
        .skip_while(|line| !line.contains("turn"))
        .skip(1);
    for ((bot, person), row) in moves("it: ").zip(moves("You: ")).zip(rows) {
        assert!(row.contains(bot) && row.ends_with(person), "{row}");
    }
    let shots = moves("it: ").count();
    assert_has(&played, &format!("it wins, in {shots} shots."));
    assert_has(
        &replay,
        &format!("it wins: it solved the board in {shots} shots."),
    );
    scratch.ok("replay game.toml --html game.html");
    let buttons = scratch
        .read("game.html")
        .matches("data-side=\"1\" title=\"player\"")
        .count();
    assert_eq!(buttons, moves("You: ").count());
    let before = scratch.read("game.toml");
    scratch.refused(game, "exists already");
    assert_eq!(scratch.read("game.toml"), before);
}

#[test]
fn a_game_can_be_saved_midway_and_is_kept_if_it_breaks_off() {
    let scratch = Scratch::new();
    let input = format!(
        "a1\nsave no/folder\nsave My Game\nb1\n{}",
        "a".repeat(70_000)
    );
    let game = format!("play --game {SMALL_LAP} --bot sweep --starter me");
    let said = scratch.run_with_input(&game, &input);
    assert_has(&said.stderr, "line 2: cannot write no/folder");
    let replay = scratch.ok("replay 'My Game'");
    assert_has(&replay, "2  BC-1,2");
    assert_has(&replay, "left unfinished");
}

#[test]
fn the_first_format_opens_and_damage_is_named() {
    let scratch = Scratch::new();
    let replay = |text: &str| {
        scratch.write("game.toml", text);
        scratch.ok("replay game.toml")
    };
    assert_has(
        &replay(FORMAT_1),
        "player wins: player solved the board in 1 shot.",
    );
    let forfeited = FORMAT_1.replace("; claim 4444/3333/2222/1111\"", "\"\nforfeit = \"no time\"");
    assert_has(
        &replay(&forfeited),
        "is gone wins: player forfeited after 1 shot: no time.",
    );
    scratch.refused("replay game.toml --bot player", "leave out all options");
    for (old, new, fault) in [
        ("format = 1", "format = 2", "install a later fogbench"),
        ("seed = 4", "", "no saved game"),
        ("4,0,0,0", "0,4,0,0", "damaged"),
        ("; BC-1,2 2,2,0,0", "", "damaged"),
        ("1122/1122", "1212/1122", "cut off"),
    ] {
        scratch.write("game.toml", FORMAT_1.replace(old, new));
        scratch.refused("replay game.toml", fault);
    }
}

#[test]
fn the_name_of_a_saved_game_may_have_a_number_sign() {
    let scratch = Scratch::new();
    for (typed, name) in [
        ("a#1.toml # the first", "a#1.toml"),
        ("b.toml\t#note", "b.toml"),
        ("c.toml# note", "c.toml"),
        ("\"d #1.toml\" # note", "d #1.toml"),
    ] {
        scratch.run_with_input(
            "play --bot random --seed 1",
            &format!("save {typed}\nquit\n"),
        );
        assert_has(&scratch.read(name), "seed = 1");
    }
}
