//! Whole games through stdin. With the same seed, `boards` prints the board that the bot hides.

use fogbench::Game;
use fogbench::battleship::Battleship;

use super::{SMALL_LAP, assert_has, served};
use crate::common::Scratch;

const OWN_FLEET: &str = "aa.b../a...c./..dd../e....f/....../..g...";

fn hidden_board(scratch: &Scratch, game: &str) -> String {
    scratch
        .ok(&format!("boards --game {game} --seed 4 -n 1"))
        .trim()
        .to_owned()
}

/// The cells of the bot's Torpedó board, a line each: those with a ship, and those without.
fn ships_and_water(scratch: &Scratch) -> [String; 2] {
    let game = Battleship::from_spec("torpedo").unwrap();
    let board = game.parse_board(&hidden_board(scratch, "torpedo")).unwrap();
    [board.occupied(), game.cells() - board.occupied()]
        .map(|cells| cells.iter().map(|cell| format!("{cell}\n")).collect())
}

#[test]
fn mistakes_cost_nothing_on_the_way_to_a_win() {
    let scratch = Scratch::new();
    let [ships, _] = ships_and_water(&scratch);
    let (first, rest) = ships.split_once('\n').unwrap();
    let typed = first.to_lowercase().replace('-', " ");
    let input = format!("\nZ-9\nwhat\n{typed}\r\n{first}\nclaim {OWN_FLEET}\nhint\nhelp\n{rest}");
    let said = scratch.run_with_input("play --bot random --seed 4", &input);
    assert_eq!(said.code, 0);
    assert!(
        said.stdout.ends_with("You win, in 10 shots.\n"),
        "{said:#?}"
    );
    assert_has(&said.stdout, "Chance of a ship in percent");
    assert_has(&said.stdout, "(says planner)");
    let complaints = [
        "line 2: Z-9 is off the board",
        "line 3: `what` is no cell",
        "already shot",
        "no claims",
    ];
    complaints
        .iter()
        .for_each(|words| assert_has(&said.stderr, words));
    assert_eq!(said.stderr.lines().count(), complaints.len());
}

#[test]
fn the_bot_wins_on_the_persons_own_board_in_process_or_not() {
    let scratch = Scratch::new();
    let input = ships_and_water(&scratch)
        .into_iter()
        .rev()
        .collect::<String>();
    scratch.write(
        "mine.txt",
        format!("\u{feff}# mine\r\n{}\r\n", OWN_FLEET.replace('/', "\r\n")),
    );
    let play = |options: &str| {
        scratch
            .run_with_input(&format!("play --seed 4 --starter bot {options}"), &input)
            .stdout
    };
    let near = play(&format!("--bot it=parity --board {OWN_FLEET}"));
    assert_has(&near, "it wins, in ");
    assert_has(&near, "it: D-1 sunk\n");
    let is_sinking = |line: &&str| line.starts_with("it: ") && line.ends_with("sunk");
    assert_eq!(near.lines().filter(is_sinking).count(), 7);
    assert_eq!(
        play(&format!("{} --board mine.txt", served("it", "parity"))),
        near
    );
    scratch.write("mine.txt", "# to do\n");
    scratch.refused("play --board mine.txt", "holds no board");
    scratch.refused("play --board aa/..", "no file, and no board");
}

#[test]
fn under_hit_again_hits_keep_the_turn_in_play_and_in_its_replay() {
    let scratch = Scratch::new();
    let play = "play --game classic:size=6x1,fleet=5,hit=again --board aaaaa. --bot it=density";
    let said = scratch.run_with_input(&format!("{play} --starter bot --save game.toml"), "");
    assert_has(&said.stdout, "it wins, in 5 shots");
    assert_has(
        &scratch.ok("replay game.toml"),
        "it wins: it solved the board in 5 shots",
    );
    let json: serde_json::Value =
        serde_json::from_str(&scratch.ok("replay game.toml --json")).unwrap();
    assert_eq!(json["hunts"][1]["turns"], serde_json::json!([]));
}

#[test]
fn in_lap_a_claim_decides_and_a_malformed_one_is_asked_again() {
    let scratch = Scratch::new();
    let (board, game) = (
        hidden_board(&scratch, SMALL_LAP),
        format!("play --game {SMALL_LAP} --seed 4 --starter me"),
    );
    let input = format!("ab12\nA1\nD4\nclaim 1111/2222\nhint\nClaim {board}\n");
    let said = scratch.run_with_input(&format!("{game} --bot sweep"), &input);
    assert!(said.stdout.ends_with("You win, in 1 shot.\n"), "{said:#?}");
    assert_has(&said.stdout, "(says planner)");
    assert_eq!(said.stderr.matches("Try again").count(), 3);

    let wrong = scratch.run_with_input(&game, "claim 1111/2222/3333/4444\n");
    assert_has(&wrong.stdout, "Your claim is wrong, so planner wins.");

    let windows = "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n";
    let watched = scratch.run_with_input(
        &format!(
            "{game} --board 1122/1122/3344/3344 {}",
            served("spy", "gambler")
        ),
        windows,
    );
    assert_has(&watched.stdout, "claims ");
    assert_eq!((watched.code, watched.stderr.as_str()), (0, ""));
}

#[test]
fn a_claim_can_be_given_row_by_row() {
    let scratch = Scratch::new();
    let game = format!("play --game {SMALL_LAP} --seed 4 --starter me --bot sweep");
    let board = hidden_board(&scratch, SMALL_LAP);
    let numerals = [
        ("1", "I "),
        ("2", "II "),
        ("3", "III "),
        ("4", "IV "),
        ("/", "\n"),
    ];
    let rows = numerals
        .iter()
        .fold(board, |text, (old, new)| text.replace(old, new));
    let slips =
        "claim\n1111\ncancel\nclaim\n1212\n1212\n3344\n3344\nclaim\n112\n1111\nundo\nA B C D";
    let said = scratch.run_with_input(&game, &format!("{slips}\n{rows}\n"));
    assert!(said.stdout.ends_with("You win, in 0 shots.\n"), "{said:#?}");
    assert_has(&said.stderr, "line 8: every region must be connected");
    assert_has(&said.stderr, "line 10: `112` is no row of 4 cells");
    assert_eq!(said.stderr.lines().count(), 2);
    assert_has(
        &scratch.run_with_input(&game, "claim\n1111").stdout,
        "left unfinished",
    );
}

#[test]
fn the_rivals_shots_show_on_the_persons_own_board() {
    let scratch = Scratch::new();
    let game = format!("play --game {SMALL_LAP} --starter bot --bot sweep");
    let shown = scratch.ok(&format!("{game} --board 1122/1122/3344/3344"));
    for words in [
        "sweep: AB-1,2",
        " 1   I*  I  II  II\n",
        " 2   I   I  II  II\n",
        "* between",
    ] {
        assert_has(&shown, words);
    }
    let game = "play --game classic:size=4x1,fleet=3 --board aaa. --starter bot --bot posterior";
    let shown = scratch.run_with_input(game, "a1\nd1\n").stdout;
    for row in [" 1 # x # .\n", " 1 X X X .\n"] {
        assert_has(&shown, row);
    }
}

#[test]
fn an_early_end_of_input_leaves_the_game_unfinished() {
    let scratch = Scratch::new();
    for (game, input, shots) in [
        ("torpedo", "", "0 shots"),
        ("torpedo", "a1\nquit\na2\n", "1 shot"),
        (SMALL_LAP, "a1", "1 shot"),
    ] {
        let said = scratch.run_with_input(
            &format!("play --game {game} --bot random --starter me"),
            input,
        );
        assert_eq!(said.code, 0);
        assert_has(&said.stdout, &format!("left unfinished after {shots}."));
    }
    let endless = scratch.run_with_input("play --bot random", &"a".repeat(70_000));
    assert_eq!(endless.code, 2);
    assert_has(&endless.stderr, "line 1 of the input is over");
}

#[test]
fn the_lot_falls_both_ways_and_each_game_has_a_new_seed() {
    let scratch = Scratch::new();
    let opening = |options: &str| {
        scratch
            .ok(&format!("play --bot random {options}"))
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let mine =
        (0..12).filter(|seed| opening(&format!("--seed {seed}")).ends_with("You start by lot."));
    assert!((1..12).contains(&mine.count()));
    assert_ne!(opening(""), opening(""));
}
