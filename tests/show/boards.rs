//! Boards as people write them, in each command that reads one.

use super::{SMALL_LAP, assert_has};
use crate::common::Scratch;

const FLEET: &str = "aa.b../a...c./..dd../e....f/....../..g...";
/// Its first row and its first column are water.
const LOW_FLEET: &str = "....../.aa.b./.a.c.d/....e./.ff..g/......";
const DIVISION: &str = "1122/1122/3344/3344";

/// The rows of `board`, with these signs for a ship and for water, and this between the cells.
fn rows(board: &str, [ship, water, gap]: [&str; 3]) -> Vec<String> {
    let sign = |cell| if cell == '.' { water } else { ship };
    let row = |row: &str| Vec::from_iter(row.chars().map(sign)).join(gap);
    board.split('/').map(row).collect()
}

fn numbered(heading: &str, rows: Vec<String>, gap: &str) -> String {
    let rows = (1..).zip(rows).map(|(y, row)| format!("\n{y}{gap}{row}"));
    format!("{heading}{}", String::from_iter(rows))
}

fn lettered(heading: &str, rows: Vec<String>, gap: &str) -> String {
    let rows = ('A'..).zip(rows).map(|(y, row)| format!("\n{y}{gap}{row}"));
    format!("{heading}{}", String::from_iter(rows))
}

/// A Torpedó `board` in each form that people write.
pub fn forms(board: &str) -> Vec<String> {
    let lines = |signs| rows(board, signs).join("\n");
    let json = format!("[[{}]]", rows(board, ["1", "0", ","]).join("],["));
    vec![
        board.replace('/', "\n"),
        board.replace('/', " # a row\r\n\r\n"),
        lines(["#", ".", ""]),
        format!("# my board\n{} # the end", lines(["#", "o", " "])),
        rows(board, ["#", ".", ""]).join("/"),
        lines(["1", "0", ","]),
        lines(["1.0", "0.0", ", "]),
        format!("```csv\n{}", lines(["1.000e+00", "0.000e+00", " "])),
        format!("sep=;\nMy board;;;;;\n;;;;;\n{}", lines(["1", "0", ";"])),
        lines(["X", "", ","]),
        lines(["x", "", "\t"]),
        lines(["\"X\"", "\"\"", ";"]),
        numbered("  A B C D E F", rows(board, ["X", "~", " "]), " "),
        numbered(",А,Б,В,Г,Д,Е", rows(board, ["X", "", ","]), ","),
        numbered("  1 2 3 4 5 6", rows(board, ["X", "~", " "]), " "),
        lettered("    0  1  2  3  4  5", rows(board, ["S", "~", "  "]), "   "),
        lettered("  123456", rows(board, ["#", ".", ""]), " "),
        lettered(",1,2,3,4,5,6", rows(board, ["X", "", ","]), ","),
        lines(["R", "W", ","]),
        json.replace(',', ",\n  ")
            .replace('1', "\"#\"")
            .replace('0', "\".\""),
        format!("[\"{}\"]", board.replace('/', "\", \"")),
        json,
    ]
}

/// The boards that `solo` finds in `text`.
#[track_caller]
fn read(scratch: &Scratch, game: &str, text: &str) -> String {
    scratch.write("b.txt", text);
    let _ = std::fs::remove_dir_all(scratch.path("run"));
    let said = scratch.run(&format!(
        "solo --game {game} --bot random --boards b.txt --out run"
    ));
    assert_eq!(said.code, 0, "{text}\n{}", said.stderr);
    scratch.read("run/boards.txt")
}

#[test]
fn every_form_gives_the_same_boards_in_every_command() {
    let scratch = Scratch::new();
    let play = |board: &str| scratch.ok(&format!("play --bot random --seed 1 --board {board}"));
    let listed = |file: &str| {
        scratch.write("w.txt", file);
        scratch.ok("boards --game torpedo --hider listed:file=w.txt -n 40")
    };
    let (played, drawn) = (play(FLEET), listed(&format!("{FLEET} 3\n{LOW_FLEET} 0.5")));
    for (one, other) in forms(FLEET).iter().zip(forms(LOW_FLEET)) {
        let both = read(&scratch, "torpedo", &format!("{one}\n\n{other}\n"));
        assert_eq!(both, format!("{FLEET}\n{LOW_FLEET}\n"), "{one}");
        scratch.write("one.txt", one);
        assert_eq!(play("one.txt"), played, "{one}");
        let is_line = !one.contains('\n') || one.starts_with('[');
        let gap = if is_line { " " } else { "\n" };
        assert_eq!(
            listed(&format!("{one}{gap}3\n\n{other}{gap}0,5")),
            drawn,
            "{one}"
        );
    }
    assert_eq!(play("'##.#../#...#./..##../#....#/....../..#...'"), played);
}

#[test]
fn water_is_an_unusual_sign_only_where_no_usual_one_is() {
    let (scratch, game) = (Scratch::new(), "classic:size=3x2,fleet=2");
    for text in ["W,W,O\nW,W,O", "**S\n**S", "11B/11B"] {
        assert_eq!(read(&scratch, game, text), "..a/..a\n");
    }
    let half = "classic:size=2x2,fleet=2";
    assert_eq!(read(&scratch, half, "W R\nW R"), ".a/.a\n");
    for text in ["SS./SS.", "##o/##o"] {
        scratch.write("b.txt", text);
        scratch.refused(&format!("solo --game {game} --boards b.txt"), "is bent");
    }
}

#[test]
fn a_spreadsheet_may_part_its_boards_by_an_empty_row() {
    let scratch = Scratch::new();
    for water in ["0", ""] {
        let sheet = [FLEET, LOW_FLEET].map(|board| rows(board, ["X", water, ","]).join("\n"));
        let both = read(&scratch, "torpedo", &sheet.join("\n,,,,,\n"));
        assert_eq!(both, format!("{FLEET}\n{LOW_FLEET}\n"));
    }
}

#[test]
fn a_board_may_be_commented_out() {
    let scratch = Scratch::new();
    let rows = LOW_FLEET.replace('/', "\n# ");
    let ruler = "#".repeat(12) + "\n#------------";
    let comments = format!("{ruler}\n# {LOW_FLEET} # 20 shots\n# {rows}\n#to do\n# [sic");
    for board in [FLEET.to_owned(), FLEET.replace('/', "/ # a row\n")] {
        let text = format!("{comments}\n{board} # 3\n{comments}");
        assert_eq!(read(&scratch, "torpedo", &text), format!("{FLEET}\n"));
    }
}

#[test]
fn a_division_is_read_as_it_is_shown() {
    let scratch = Scratch::new();
    for text in [
        "I   I   II  II\nI   I   II  II\nIII III IV  IV\nIII III IV  IV",
        "Your board\n     A   B   C   D\n 1   I*  I  II  II\n 2   I   I  II  II\n 3 III*III  IV  IV\n 4 III III  IV  IV",
        "1;1;2;2\n1;1;2;2\n3;3;4;4\n3;3;4;4",
        "[[0 0 1 1]\n [0 0 1 1]\n [2 2 3 3]\n [2 2 3 3]]",
        "aabb\naabb\nccdd\nccdd",
    ] {
        assert_eq!(read(&scratch, SMALL_LAP, text), format!("{DIVISION}\n"));
    }
    let stripes = "1,1,1,1,\n2,2,2,2,\n3,3,3,3,\n4,4,4,4,";
    assert_eq!(read(&scratch, SMALL_LAP, stripes), "1111/2222/3333/4444\n");
}

#[test]
fn ships_that_touch_are_read_only_if_the_marks_allow_one_fleet() {
    let (scratch, game) = (Scratch::new(), "classic:size=5x2,fleet=3+2");
    assert_eq!(read(&scratch, game, "XXX..\nXX..."), "aaa../bb...\n");
    assert_eq!(
        read(&scratch, game, "2,2,3,3,3\n0,0,0,0,0"),
        "aabbb/.....\n"
    );
    scratch.write("b.txt", "#####\n.....");
    let said = scratch.run(&format!("play --game {game} --board b.txt"));
    assert_has(
        &said.stderr,
        "line 1: under touch=any ships may share an edge",
    );
    assert_has(&said.stderr, "aaabb/..... or aabbb/.....");
}

#[test]
fn a_doubtful_or_faulty_file_is_refused_with_its_line_and_cause() {
    let scratch = Scratch::new();
    let sheet = rows(FLEET, ["X", "", ","]).join("\n");
    let lines = FLEET.replace('/', "\n");
    for (text, fault) in [
        (
            format!(",,,,,\n{sheet}"),
            "line 1: size=6x6 takes 6 rows, but the board has 7, and an empty row may be water",
        ),
        (
            format!(",{}", sheet.replace('\n', "\n,")),
            "an empty one may be water or a margin",
        ),
        (
            format!("{lines}\n\n{}", &lines[7..]),
            "line 8: size=6x6 takes 6 rows, but the board has 5",
        ),
        (lines.replace("dd..", "dd."), "row 3 has 5"),
        (sheet.replacen("X,X,,", "X,X,X,", 1), "the rules say fleet="),
        (sheet.replacen("X,X", "X,yes", 1), "B-1 has `yes`"),
        (
            format!("{FLEET}\n{FLEET} 2"),
            "line 2: `2` follows the board",
        ),
        ("[[1,1,0".to_owned(), "line 1"),
        ("A1 V 3\nE3 H 2".to_owned(), "line 1: `A1` names a cell"),
        (["B2-B4"; 6].join("\n"), "a list of ships is not read"),
        (lines.replace(['.', 'g'], "W"), "the rules say fleet="),
    ] {
        scratch.write("b.txt", text);
        scratch.refused("solo --game torpedo --boards b.txt", fault);
    }
    scratch.write("b.txt", format!("{lines}\n\n{lines}"));
    scratch.refused("play --board b.txt", "holds 2 boards");
}

#[test]
fn a_change_to_a_row_that_starts_with_a_ship_stops_a_resume() {
    let scratch = Scratch::new();
    scratch.write("b.txt", "#..\n...");
    scratch.ok("solo --game classic:size=3x2,fleet=1 --bot random --hider listed:file=b.txt --rounds 2 --out run");
    scratch.write("b.txt", "#.#\n...");
    scratch.refused("solo --resume --rounds 3 --out run", "have changed");
    scratch.write("b.txt", "A #..\nB ...");
    scratch.ok("solo --game classic:size=3x2,fleet=1 --bot random --hider listed:file=b.txt --rounds 2 --out abc");
    scratch.write("b.txt", "A #.#\nB ...");
    scratch.refused("solo --resume --rounds 3 --out abc", "have changed");
}

#[test]
fn no_board_of_a_file_is_dropped_in_silence() {
    let scratch = Scratch::new();
    let drawn = rows(LOW_FLEET, ["#", ".", ""]).join("/");
    let first_drawn = rows(FLEET, ["#", ".", ""]).join("/");
    for text in [
        format!("{FLEET}\n{drawn}"),
        format!("{first_drawn}\n{LOW_FLEET}"),
    ] {
        assert_eq!(
            read(&scratch, "torpedo", &text),
            format!("{FLEET}\n{LOW_FLEET}\n")
        );
    }
    let sheet = rows(FLEET, ["1", "0", ","]).join("\n");
    for (game, text, cause) in [
        (
            "torpedo",
            format!("{sheet}\n\nAnna [2\n{sheet}"),
            "line 8: a `[` is not closed",
        ),
        (SMALL_LAP, format!("{DIVISION}\nAABBAABBCCDDCCD"), "line 2"),
        (
            "classic:size=7x1,fleet=3+2+1",
            "aaa.bbc\naaabbc".to_owned(),
            "line 2",
        ),
        (
            "classic",
            first_drawn.replace('/', "\n"),
            "line 1: `##.#..` may be part of a board",
        ),
    ] {
        scratch.write("b.txt", &text);
        scratch.refused(
            &format!("solo --game {game} --bot random --boards b.txt"),
            cause,
        );
    }
}
