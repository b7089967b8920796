use crate::common::Scratch;

const GAME: &str = "--game classic:size=3x1,fleet=1";

fn counts(scratch: &Scratch, file: &str) -> [usize; 3] {
    scratch.write("My, Boards.txt", file);
    let boards = scratch.ok(&format!(
        "boards {GAME} --hider 'Listed:File=(My, Boards.txt)' -n 4000"
    ));
    ["a..", ".a.", "..a"].map(|board| boards.lines().filter(|line| *line == board).count())
}

#[test]
fn boards_are_drawn_by_their_weights_however_those_are_written() {
    let scratch = Scratch::new();
    let clean = counts(&scratch, "a.. 1.5\n.a. 0\n..a 0.5\n");
    assert!(clean[0].abs_diff(3000) < 100 && clean[1] == 0 && clean[0] + clean[2] == 4000);
    for file in [
        "a..,3\n..a\n",
        "\u{feff}a..;1,5\r\n..a;0,5 # rare\r\n",
        "\"a..\"\t\"3\"\n\n..a , 1,\n",
        "a..\na..\na..\n..a",
    ] {
        assert_eq!(counts(&scratch, file), clean, "{file}");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let scratch = Scratch::new();
    scratch.refused(&format!("boards {GAME} --hider listed"), "listed:file=");
    let line = format!("boards {GAME} --hider listed:file=b.txt");
    scratch.refused(&line, "cannot read b.txt");
    for (file, words) in [
        ("a..\n.a. -1", "line 2: `-1` is no weight"),
        ("a.. nan", "no weight"),
        ("a.. 1,200", "may be a fraction, thousands"),
        ("a..;1.200", "may be a fraction, thousands"),
        ("a..,3,7", "or two columns"),
        ("a..,#DIV/0!", "`#DIV/0!` is no weight"),
        ("a.. 0", "every weight"),
        ("aa.", "line 1"),
        ("# none", "no board"),
    ] {
        scratch.write("b.txt", file);
        scratch.refused(&line, words);
    }
}

#[test]
fn the_boards_pick_their_game_among_the_default_ones() {
    let scratch = Scratch::new();
    scratch.write("b.txt", scratch.ok("boards --game torpedo -n 2"));
    scratch.ok("solo --bot random --hider listed:file=b.txt --rounds 2 --out run");
    let rows = scratch.csv("run/solo.csv");
    assert!(rows.len() == 1 && rows[0]["game"] == "torpedo");
}

#[test]
fn a_run_goes_on_only_with_the_same_boards() {
    let scratch = Scratch::new();
    scratch.write("B.txt", "a..\n..a\n");
    scratch.ok(&format!("tourney {GAME} --bot random --bot 'sly=density:hider=listed:file=B.txt' --rounds 5 --out run"));
    scratch.write("B.txt", "# still the same\r\na..\r\n..a");
    scratch.ok("tourney --resume --rounds 8 --out run");
    scratch.ok("replay run --round 7 --bot random --bot sly");
    scratch.write("B.txt", "a..\n.a.\n");
    scratch.refused("tourney --resume --rounds 9 --out run", "have changed");
    scratch.refused(
        "replay run --round 7 --bot random --bot sly",
        "have changed",
    );
    scratch.ok("report run");
}
