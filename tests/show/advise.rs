use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Game, Stream, View};

use super::{SMALL_LAP, assert_has, served};
use crate::common::Scratch;

/// Takes each advice against a hidden board, with a slip and an undo at every move. Returns the
/// last line of the advice, with the board.
fn follow_advice<G: Game>(spec: &str) -> (String, G::Board) {
    let (scratch, game) = (Scratch::new(), G::from_spec(spec).unwrap());
    let (board, mut view) = (game.draw(&mut Stream::new(2)).unwrap(), View::new(&game));
    let mut command = scratch.command(&format!("advise --game {spec}"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut advice =
        lines.filter(|line| line.starts_with("Next: ") || line == "The board is solved.");
    let last = loop {
        let line = advice.next().unwrap();
        let Some((shot, _)) = line.trim_start_matches("Next: ").split_once(" (says") else {
            break line;
        };
        let shot = game.parse_shot(shot).unwrap();
        let answer = game.answer(&board, shot, view.notes());
        view.record(shot, answer).unwrap();
        writeln!(input, "{shot} oops\n{shot} {answer}\nundo").unwrap();
        assert_eq!(advice.nth(1).unwrap(), line);
        writeln!(input, "{answer}").unwrap();
    };
    drop(input);
    let output = child.wait_with_output().unwrap();
    let complaints = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        complaints.matches("is no answer").count(),
        view.turns().len()
    );
    assert_eq!(output.status.code(), Some(2));
    (last, board)
}

#[test]
fn its_advice_sinks_a_fleet() {
    assert_eq!(
        follow_advice::<Battleship>("torpedo").0,
        "The board is solved."
    );
}

#[test]
fn its_advice_leads_to_the_certain_division() {
    let (last, board) = follow_advice::<Lap>(SMALL_LAP);
    let game = Lap::from_spec(SMALL_LAP).unwrap();
    let claim = game
        .parse_board(last.strip_prefix("Next: claim ").unwrap())
        .unwrap();
    assert_eq!(game.judge_claim(&board, &claim), Some(true));
}

#[test]
fn the_chances_are_those_counted_by_hand() {
    // A ship of two on five cells has four places, and a miss at the end leaves three.
    let scratch = Scratch::new();
    let said = scratch.run_with_input(
        "advise --game classic:size=5x1,fleet=2",
        "e1 nem talált\nmoves",
    );
    assert_eq!((said.code, said.stderr.as_str()), (0, ""));
    for words in [
        " 1  25  50  50  50  25\n",
        " 1  33  67  67  33   o\n",
        "3 boards fit",
        "Next: B-1",
        "\nE-1 miss\n",
    ] {
        assert_has(&said.stdout, words);
    }
    // Region I has three of the top four cells, and II must be connected. That leaves
    // two boards, in which region I has the top row and one cell of the middle one.
    let said = scratch.run_with_input(
        "advise --game lap:size=2x3,regions=2",
        "A1 I II I I\nchances\n",
    );
    assert_has(&said.stdout, " 1 100 100");
    assert_has(&said.stdout, " 2  50  50");
}

#[test]
fn a_contradiction_is_pointed_out_at_its_line() {
    let scratch = Scratch::new();
    for (game, moves, fault) in [
        (
            "torpedo",
            "# mine\na1 hit\n\na2 miss\nb1 miss\nf6 miss\n",
            "line 5: `B-1 miss` contradicts the earlier",
        ),
        (
            "torpedo",
            "c3 sunk\nc4 hit\n",
            "line 2: `C-4 hit` contradicts",
        ),
        (
            "classic",
            "a1 sunk 2\n",
            "line 1: `A-1 sunk 2` contradicts the rules",
        ),
        (
            "classic",
            "a1 hit\na2 miss\nb1 miss\n",
            "line 3: `B-1 miss` contradicts",
        ),
        (
            "russian",
            "c3 hit\nd4 hit\n",
            "line 2: `D-4 hit` contradicts",
        ),
        (
            "classic:size=2x1,fleet=1",
            "a1 sunk\nb1 miss\n",
            "line 2: the board was solved before",
        ),
        (
            SMALL_LAP,
            "a1 4,0,0,0\nb1 0,4,0,0\n",
            "line 2: `BC-1,2 0,4,0,0` contradicts",
        ),
        (
            SMALL_LAP,
            "a1 4,0,0,0\na1 4,0,0,0\n",
            "line 2: AB-1,2 was already shot",
        ),
    ] {
        scratch.write("moves.txt", moves);
        scratch.refused(
            &format!("advise --game {game} --bot random moves.txt"),
            &format!("moves.txt, {fault}"),
        );
        let typed = scratch.run_with_input(&format!("advise --game {game} --bot random"), moves);
        assert!(typed.stderr.starts_with(fault), "{typed:#?}");
        assert_eq!(typed.stderr.lines().count(), 1);
    }
}

#[test]
fn a_contradiction_names_touch_any_if_that_would_mend_it() {
    for (game, moves, helps) in [
        ("torpedo", "c3 sunk\nc4 hit\n", true),
        ("russian:size=5x5,fleet=3+2", "c3 hit\nd4 hit\n", true),
        ("torpedo", "a1 hit\na2 miss\nb1 miss\n", false),
    ] {
        let command = format!("advise --game {game} --bot random");
        let said = Scratch::new().run_with_input(&command, moves).stderr;
        assert_has(&said, "contradicts");
        assert_eq!(said.contains("touch=any"), helps, "{said}");
    }
}

#[test]
fn a_file_gives_the_same_advice_however_it_is_written() {
    let scratch = Scratch::new();
    let advice = |moves: &str, bot: &str| {
        scratch.write("moves.txt", moves);
        scratch.ok(&format!("advise moves.txt {bot}"))
    };
    let clean = advice("B-2 hit\nB-3 sunk\nE-5 miss\n", "--bot it=density");
    assert_has(&clean, "After move 3, E-5 miss");
    for moves in [
        "\u{feff}1. b2 talált\r\n2. b3 elsüllyedt # a pair\r\n3. e5 nem talalt",
        "B-2 hit; B-3 sunk; A-6 miss\nundo\nE 5,miss\n",
        "sep=;\nJátszma 3\nLövés;Válasz\nB-2;talált\nB-3;talált-süllyedt\nE-5;mellé\n",
        "Nr,Wynik,Pole,Uwagi\n1,trafiony,B2,\n2,zatopiony,B3,\"dwa, pola\"\n3,pudło,E5,12:00\n",
        "Б2 ранил\nб3 убил\nД5 мимо\n",
        "b2 h\ns b3\ne5m",
        "Shot;Answer\n;\nB-2;hit\nB-3;sunk\n;\nE-5;miss\n",
    ] {
        assert_eq!(advice(moves, "--bot it=density"), clean);
    }
    assert_eq!(
        advice("B-2 hit\nB-3 sunk\nE-5 miss\n", &served("it", "density")),
        clean
    );
    scratch.write("moves.txt", "undo\n");
    scratch.refused("advise moves.txt", "line 1: there is no move to undo");
    scratch.refused("advise --bot 'random:blunder=0|1'", "takes one");
}

#[test]
fn a_table_may_be_piped_but_a_faulty_first_move_is_no_header() {
    let scratch = Scratch::new();
    let said = scratch.run_with_input("advise --bot random", "sep=;\nWynik;Pole\npudlo;B2\n");
    assert_eq!((said.code, said.stderr.as_str()), (0, ""));
    assert_has(&said.stdout, "After move 1, B-2 miss");
    for line in [
        "B2 mist",
        "miss G7",
        "B miss",
        "miss",
        "Z9 mist",
        "B2,hit,C3",
    ] {
        scratch.write("moves.txt", format!("{line}\nA1 miss\n"));
        scratch.refused("advise moves.txt", "line 1: ");
    }
}

#[test]
fn what_may_be_misunderstood_is_echoed() {
    let scratch = Scratch::new();
    let column = "The Cyrillic В is column 3, written C here.";
    scratch.write("moves.txt", "В1 ранил\nВ3 мимо\n");
    let advice = scratch.ok("advise --bot random moves.txt");
    assert_eq!(advice.matches(column).count(), 1);
    assert_has(&advice, "C-3 miss");
    let play = scratch.run_with_input("play --bot random --starter me", "в1\n");
    assert_has(&play.stdout, &format!("{column}\nYou: C-1 "));
    let lap = format!("advise --game {SMALL_LAP} --bot random");
    let said = scratch.run_with_input(&lap, "B2 1111\nA2 4xIV\nA1 1111\n");
    assert_has(&said.stdout, "BC-2,3 1,1,1,1 means one cell in each region");
    assert_has(&said.stderr, "`AB-2,3 0,0,0,4` contradicts");
    assert_has(&said.stderr, "AB-1,2 1,1,1,1 means one cell in each region");
}

#[test]
fn a_sunk_ship_is_shaded_once_its_cells_are_certain() {
    let scratch = Scratch::new();
    let first_row = |game: &str, moves: &str| {
        scratch.write("moves.txt", moves);
        let advice = scratch.ok(&format!("advise --game {game} --bot random moves.txt"));
        let row = advice.lines().find(|line| line.starts_with(" 1 ")).unwrap();
        row.replace(|letter| !"xX".contains(letter), "")
    };
    assert_eq!(first_row("torpedo", "a1 hit; b1 sunk; e1 hit"), "XXx");
    // The pair lies left or right of its last cell, until no other ship has room on the left.
    let moves = "a1 hit; c1 hit; b1 sunk 2";
    assert_eq!(first_row("classic", moves), "xXx");
    assert_eq!(first_row("classic", &format!("{moves}; a2 miss")), "XXx");
}

#[test]
fn advice_comes_from_the_strongest_bot_that_answers_at_once() {
    let scratch = Scratch::new();
    scratch.write("moves.txt", "");
    for (game, bot) in [
        ("torpedo", "planner"),
        ("classic:size=3x3,fleet=2", "planner"),
        ("classic:size=4x4,fleet=3+2", "posterior"),
        (SMALL_LAP, "planner"),
        ("lap:size=9x8,regions=2", "entropy"),
    ] {
        let advice = scratch.ok(&format!("advise --game {game} moves.txt"));
        assert_has(&advice, &format!("(says {bot})"));
    }
}

#[test]
fn an_echo_stays_out_of_the_json() {
    let scratch = Scratch::new();
    scratch.write("moves.txt", "В2 мимо\n");
    let advice = scratch.ok("advise --bot density moves.txt --json");
    assert!(advice.starts_with('{'), "{advice}");
}
