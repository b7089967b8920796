//! People's files of boards and moves: each is read whole, or refused with its line.

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Game, Stream, View};

use crate::common::{Said, Scratch};
use crate::show::boards::forms;

const FLEET: &str = "aa.b../a...c./..dd../e....f/....../..g...";
const DRAWN: &str = "##.#../#...#./..##../#....#/....../..#...";
/// The spoilt copies of each file.
const TRIES: usize = 12;
const LAP: &str = "lap:size=4x4";
const DIVISION: &str = "1122/1122/3344/3344";
const STRIPES: &str = "1234/1234/1234/1234";

/// The message of a refusal.
#[track_caller]
fn refusal(said: Said, text: &str) -> String {
    let is_placed = said.stderr.contains("line ") || said.stderr.contains("holds no board");
    assert!(said.code == 2 && is_placed, "{text}\n{said:#?}");
    said.stderr
}

/// The boards that `solo` finds in `text`, or why it refuses them.
fn boards(game: &str, text: &str) -> Result<Vec<String>, String> {
    let scratch = Scratch::new();
    scratch.write("b.txt", text);
    let said = scratch.run(&format!(
        "solo --game {game} --bot random --boards b.txt --out run"
    ));
    match said.code {
        0 => Ok(scratch
            .read("run/boards.txt")
            .lines()
            .map(String::from)
            .collect()),
        _ => Err(refusal(said, text)),
    }
}

/// The number of moves that `advise` finds in `text`, or why it refuses them.
fn moves(game: &str, text: &str) -> Result<usize, String> {
    let scratch = Scratch::new();
    scratch.write("m.txt", text);
    let said = scratch.run(&format!("advise --game {game} --bot random m.txt"));
    let rest = said
        .stdout
        .split_once("After move ")
        .map_or("0,", |it| it.1);
    match said.code {
        0 => Ok(rest.split_once(',').unwrap().0.parse().unwrap()),
        _ => Err(refusal(said, text)),
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(read: Result<T, String>, words: &str) {
    assert!(
        read.as_ref().is_err_and(|it| it.contains(words)),
        "{read:?}"
    );
}

#[test]
fn a_drawn_board_with_a_note_or_a_slip_is_no_comment() {
    let after_fleet = |line: &str| boards("torpedo", &format!("{FLEET}\n{line}\n"));
    assert_eq!(after_fleet(&format!("{DRAWN} # mine")).unwrap(), [FLEET; 2]);
    assert_refused(after_fleet(&format!("{DRAWN} mine")), "line 2: `#... mine`");
    assert_refused(after_fleet(&DRAWN.replacen('.', "x", 1)), "line 2: ");
    assert_refused(after_fleet(&format!("#2 {FLEET}")), "line 2: ");
    assert_refused(after_fleet("######\n#....#"), "line 2: ");
}

#[test]
fn a_board_is_no_heading_fence_or_name() {
    for row in ["ABCD", "A,B,C,D", ",1,2,3,4"] {
        let text = format!("AABB\nAABB\nCCDD\nCCDD\n\n{}", [row; 4].join("\n"));
        assert_eq!(boards(LAP, &text).unwrap(), [DIVISION, STRIPES]);
    }
    assert_eq!(
        boards(LAP, "ABCD\nAABB\nAABB\nCCDD\nCCDD").unwrap(),
        [DIVISION]
    );
    for line in [
        format!("```{STRIPES}```"),
        format!("{STRIPES} [mine]"),
        format!("{STRIPES} [[1,1,2,2],[1,1,2,2],[3,3,4,4],[3,3,4,4]]"),
        "Anna 1234123412341234".to_owned(),
    ] {
        assert_refused(boards(LAP, &format!("{DIVISION}\n{line}")), "line 2: ");
    }
}

#[test]
fn a_move_may_be_numbered_with_a_number_sign() {
    let text = "#1 A-1 miss\n#2 F-1 miss\n# B2 hit\n#notes\n";
    assert_eq!(moves("torpedo", text), Ok(2));
    let piped = Scratch::new().run_with_input("advise", text);
    assert_eq!((piped.code, piped.stderr.as_str()), (0, ""));
    assert!(piped.stdout.contains("After move 2, F-1 miss"));
    assert_eq!(moves("torpedo", "1,B2,miss\n#DIV/0!,C-3,hit"), Ok(2));
    assert_refused(moves("torpedo", "B2 miss\n#C3 hit"), "line 2: ");
    let played = Scratch::new().run_with_input("play --starter me", "#1 A1\n");
    assert!(played.stderr.contains("line 1: `#1 A1`"), "{played:#?}");
}

#[test]
fn half_a_move_is_no_title_and_no_note() {
    let text = "B kettő talált\nD4 nem talált\n";
    assert_refused(moves("torpedo", text), "line 1: `B kettő`");
    assert_refused(
        moves("torpedo", "B2,hit,C3 mist"),
        "line 1: `C3 mist` in column 3",
    );
}

#[test]
fn a_slip_in_a_list_of_moves_does_not_make_notes_of_the_rest() {
    let list = "AB-1,2, 2,0,2,0; BC-1,2 0,0,4,0; CD-1,2 0,0,2,2";
    assert!(matches!(moves(LAP, list), Ok(3) | Err(_)));
}

#[test]
fn the_shots_of_two_players_are_no_hunt() {
    let table = "player,shot,answer\none,B2,hit\ntwo,D4,miss\none,B3,miss\ntwo,E5,miss\n";
    let fault = "line 3: column 1 (`player`) has `two` after `one`";
    assert_refused(moves("torpedo", table), fault);
    assert_refused(moves("torpedo", &table.replace("E5", "B2")), fault);
    let piped = Scratch::new().run_with_input("advise", table);
    assert!(refusal(piped, table).contains(fault));
    assert_refused(moves("torpedo", "B2;hit;Anna\nD4;miss;Bob"), "column 3");
    assert_refused(
        moves("torpedo", "1. B2 hit\n1. D4 miss\n2. B3 miss"),
        "column 1",
    );
    assert_eq!(moves("torpedo", &table.replace("two", "one")), Ok(4));
    assert_eq!(
        moves("torpedo", "1. B2 hit\n2. D4 hit\nundo\n2. D4 miss"),
        Ok(2)
    );
}

#[test]
fn the_digest_of_listed_boards_is_that_which_runs_have_stored() {
    let scratch = Scratch::new();
    scratch.write(
        "b.txt",
        format!("\u{feff}# two\r\n{FLEET}  # 21 shots\r\n{DRAWN} 2\r\n"),
    );
    scratch.ok("solo --game torpedo --bot random --hider listed:file=b.txt --rounds 1 --out run");
    assert!(
        scratch
            .read("run/run.toml")
            .contains("b.txt#5fb270b188a0cb92")
    );
}

/// `text` with a typo, or with a note on one line or on all. Nothing in it is commented out.
fn spoil(text: &str, stream: &mut Stream) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let at = stream.below(lines.len());
    let notes = [
        ("", " mine"),
        ("", ",mine"),
        ("", " (mine)"),
        ("Anna: ", ""),
        ("#1 ", ""),
    ];
    let (before, after) = notes[stream.below(notes.len())];
    let annotate = |line: &mut String| *line = format!("{before}{line}{after}");
    match stream.below(4) {
        0 => lines.iter_mut().for_each(annotate),
        1 => annotate(&mut lines[at]),
        _ => {
            let mut letters = Vec::from_iter(lines[at].chars());
            // Most faults hang on how a line starts.
            let reach = [3, letters.len()][stream.below(2)].min(letters.len());
            let place = stream.below(reach + 1);
            let end = letters.len().min(place + stream.below(2));
            let typo = "xqA7.#, ".chars().nth(stream.below(10));
            letters.splice(place..end, typo);
            let is_comment = |it: &[char]| it == ['#', ' '];
            if !letters.windows(2).any(is_comment) || lines[at].contains("# #") {
                lines[at] = String::from_iter(letters);
            }
        }
    }
    lines.join("\n")
}

fn division_forms(board: &str) -> Vec<String> {
    let rows = |labels: [&str; 4], gap: &str| {
        let label = |cell: u8| labels[usize::from(cell - b'1')];
        let row = |row: &str| Vec::from_iter(row.bytes().map(label)).join(gap);
        Vec::from_iter(board.split('/').map(row))
    };
    let (digits, letters) = (["1", "2", "3", "4"], ["A", "B", "C", "D"]);
    let numerals = (1..).zip(rows(["I", "II", "III", "IV"], " "));
    let numbered = String::from_iter(numerals.map(|(y, row)| format!("\n{y} {row}")));
    vec![
        rows(digits, "").join("\n"),
        rows(digits, ";").join("\n"),
        rows(["0", "1", "2", "3"], "\t").join("\n"),
        rows(letters, "").join("\n"),
        rows(letters, " ").join("\n"),
        format!("My board\n  A B C D{numbered}"),
        format!("[[{}]]", rows(digits, ", ").join("], [")),
    ]
}

#[test]
fn no_spoilt_board_vanishes() {
    let stream = &mut Stream::new(1);
    let mut files = Vec::from_iter(forms(FLEET).into_iter().map(|it| ("torpedo", FLEET, it)));
    for board in [DIVISION, STRIPES] {
        files.extend(division_forms(board).into_iter().map(|it| (LAP, board, it)));
    }
    files.extend([
        ("torpedo", FLEET, FLEET.into()),
        (LAP, STRIPES, STRIPES.into()),
    ]);
    // Each row of these starts with `#`.
    for form in [
        "#..#\n#...",
        "# . . #\n# . . .",
        "#,,,#\n#,,,",
        "# . . #/# . . .",
    ] {
        files.push(("russian:size=4x2,fleet=2+1", "a..b/a...", form.into()));
    }
    for (game, board, form) in files {
        let read = |form: &str| boards(game, &format!("{board}\n\n{form}\n\n{board}\n"));
        assert_eq!(read(&form), Ok(vec![board.to_owned(); 3]), "{form}");
        for _ in 0..TRIES {
            let spoilt = spoil(&form, stream);
            let count = read(&spoilt).map(|boards| boards.len());
            assert!(count == Ok(3) || count.is_err(), "{game}\n{spoilt}");
        }
    }
}

fn spoil_moves<G: Game>(spec: &str) {
    let (game, stream) = (G::from_spec(spec).unwrap(), &mut Stream::new(1));
    let (board, mut view) = (game.draw(stream).unwrap(), View::new(&game));
    for &shot in &game.shots()[..3] {
        view.record(shot, game.answer(&board, shot, view.notes()))
            .unwrap();
    }
    for (header, form) in [
        ("", "{shot} {answer}"),
        ("", "{answer}\t{shot}"),
        ("", "{shot} {answer}; "),
        ("", "{n}. {shot} -> {answer}"),
        ("", "#{n} {shot}: {answer}"),
        ("Our game\n", "{shot}={answer} # a note"),
        ("sep=;\nLövés;Válasz\n", "{shot};{answer}"),
        ("no,who,answer,shot\n", "{n},Anna,\"{answer}\",\"{shot}\""),
    ] {
        let lines = (1..).zip(view.turns()).map(|(number, turn)| {
            let line = form.replace("{n}", &number.to_string());
            let line = line.replace("{shot}", &turn.shot.to_string());
            line.replace("{answer}", &turn.answer.to_string())
        });
        let text = Vec::from_iter(lines).join(if form.ends_with("; ") { "" } else { "\n" });
        let read = |text: &str| moves(spec, &format!("{header}{text}\n"));
        assert_eq!(read(&text), Ok(3), "{text}");
        for _ in 0..TRIES {
            let spoilt = spoil(&text, stream);
            let count = read(&spoilt);
            assert!(count == Ok(3) || count.is_err(), "{spec}\n{spoilt}");
        }
    }
}

#[test]
fn no_spoilt_move_vanishes() {
    spoil_moves::<Battleship>("classic:size=4x4,fleet=3+2");
    spoil_moves::<Lap>(LAP);
}

#[test]
fn a_title_may_have_a_date() {
    let lap = boards("lap:size=4x4", "Boards of 2024\n1122/1122/3344/3344");
    assert_eq!(lap.unwrap().len(), 1);
    let classic =
        "Saved 2024-01-05 by Ann\n".to_owned() + &Scratch::new().ok("boards --game classic -n 1");
    assert_eq!(boards("classic", &classic).unwrap().len(), 1);
}

#[test]
fn a_long_list_in_json_is_read_whole() {
    let scratch = Scratch::new();
    let drawn = scratch.ok("boards --game lap:size=4x4 -n 2500");
    let row = |row: &str| format!("{:?}", Vec::from_iter(row.bytes().map(|it| it - b'0')));
    let board = |line: &str| format!("[{}]", Vec::from_iter(line.split('/').map(row)).join(", "));
    let json = format!("[{}]", Vec::from_iter(drawn.lines().map(board)).join(", "));
    assert_eq!(
        boards("lap:size=4x4", &json),
        boards("lap:size=4x4", &drawn)
    );
    assert_eq!(boards("lap:size=4x4", &json).unwrap().len(), 2500);
}
