//! Bad input gets exit code 2 and its cure, before anything is written.

use std::fs;

use crate::common::Scratch;

#[test]
fn each_mistake_is_named_and_nothing_is_written() {
    let scratch = Scratch::new();
    for (line, cure) in [
        ("tourney --game torpdeo", "did you mean `torpedo`?"),
        ("tourney --game chess", "classic, russian"),
        ("tourney --game classic:sise=4x4", "did you mean `size`?"),
        ("tourney --game classic:touch=some", "corners"),
        ("tourney --game classic:size=17x4", "from 1 to 16"),
        ("tourney --game classic:size=3x3", "fit"),
        ("tourney --game lap:regions=3", "regions"),
        ("tourney --game lap --game LAP", "named twice"),
        (
            "tourney --bot densty --bot random",
            "did you mean `density`?",
        ),
        ("tourney --bot density --bot entropy", "no default game"),
        ("tourney --game lap --bot density --bot random", "entropy"),
        ("tourney --bot random:blunder=2 --bot parity", "from 0 to 1"),
        (
            "tourney --bot random:depth=2 --bot parity",
            "blunder, hider",
        ),
        (
            "tourney --bot random:hider=egdes --bot parity",
            "did you mean `edges`?",
        ),
        ("tourney --bot random --bot Random", "used twice"),
        ("tourney --bot a=random --bot a=parity", "used twice"),
        ("tourney --bot =1+1=random --bot parity", "formula"),
        ("tourney --bot =random --bot parity", "empty"),
        ("tourney --bot random", "at least two bots"),
        ("tourney --rounds 0", "from 1 to"),
        ("tourney --rounds 99999999999999999999", "from 1 to"),
        ("tourney --threads 0", "from 1 to"),
        ("solo --hider uniform --hider u=uniform", "are the same"),
        (
            "solo --game torpedo --boards missing.txt",
            "cannot read missing.txt",
        ),
        ("solo --boards missing.txt", "one --game"),
        ("boards --game lap --hider edges", "winding"),
        ("bots --game lpa", "did you mean `lap`?"),
    ] {
        scratch.refused(line, cure);
        assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0, "{line}");
    }
}

#[test]
fn an_occupied_folder_is_left_alone() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("o")).unwrap();
    scratch.write("o/thesis.txt", "mine");
    scratch.refused("tourney --out o", "--out");
    scratch.refused("tourney --out o/thesis.txt", "thesis.txt");
    assert_eq!(fs::read_dir(scratch.path("o")).unwrap().count(), 1);
    assert_eq!(scratch.read("o/thesis.txt"), "mine");
}

#[test]
fn an_illegal_board_is_named_by_its_line() {
    let scratch = Scratch::new();
    let hunt = "solo --game russian:size=3x3,fleet=2+1 --boards b.txt";
    scratch.write("b.txt", "# two boards\naa./.../b..\n\naa./..b/...\n");
    scratch.refused(hunt, "b.txt, line 4");
    scratch.refused(hunt, "touch");
    scratch.write("b.txt", "# none\n");
    scratch.refused(hunt, "no board");
    scratch.write("b.txt", b"aa./.../b..\n\xe9\n");
    scratch.refused(hunt, "line 2 is not UTF-8");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut endless = scratch.command("boards -n 1_000_000_000_000");
    assert!(endless.stdout(writer).status().unwrap().success());
}
