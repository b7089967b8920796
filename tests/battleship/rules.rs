//! Each rule and ruling, by example.

use fogbench::battleship::{Battleship, Board, Cells, Shape, Sunk, Touch};
use fogbench::{Cell, Game, Move, Result, Seeker, Stream, View, hunt};

use super::referee::Script;
use super::{assert_refused, game};

/// The turns of a hunt that fires `shots` in order.
fn play(spec: &str, board: &str, shots: &str) -> Result<String> {
    let game = game(spec);
    let mut script = Script(shots.split(' ').map(|shot| shot.parse().unwrap()).collect());
    let (_, view) = hunt(
        &game,
        &mut script,
        &game.parse_board(board)?,
        &mut Stream::new(0),
    )?;
    Ok(Vec::from_iter(view.turns().iter().map(ToString::to_string)).join(", "))
}

#[test]
fn the_presets_are_the_traditional_games() {
    let options = |spec| {
        let game = game(spec);
        (
            game.size().to_string(),
            game.fleet().to_vec(),
            game.touch(),
            game.shape(),
            game.sunk(),
        )
    };
    let torpedo = vec![3, 2, 1, 1, 1, 1, 1];
    let russian = vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
    assert_eq!(
        options("torpedo"),
        (
            "6x6".into(),
            torpedo,
            Touch::Corners,
            Shape::Bent,
            Sunk::Plain
        )
    );
    assert_eq!(
        options("russian"),
        (
            "10x10".into(),
            russian,
            Touch::None,
            Shape::Straight,
            Sunk::Plain
        )
    );
    assert_eq!(
        options("classic"),
        (
            "10x10".into(),
            vec![5, 4, 3, 3, 2],
            Touch::Any,
            Shape::Straight,
            Sunk::Length
        )
    );
    assert_eq!(options("battleship"), options("Classic:fleet=3 + 2+5+3+4"));
}

#[test]
fn options_past_the_limits_are_refused() {
    let too_many = format!("classic:fleet=1{}", "+1".repeat(26));
    for (spec, words) in [
        ("classic:size=17x4", "from 1 to 16"),
        ("classic:fleet=", "no fleet"),
        ("classic:fleet=3+0", "no fleet"),
        ("classic:fleet=17", "from 1 to 16"),
        (&too_many, "the most is 26"),
        ("classic:shape=bent,fleet=6", "at most 5 cells"),
        ("classic:touch=corner", "did you mean `corners`?"),
    ] {
        assert_refused(Battleship::from_spec(spec), words);
    }
}

#[test]
fn a_ship_sinks_at_its_last_cell_and_a_single_at_once() {
    let turns = |sunk| {
        play(
            &format!("classic:size=3x2,fleet=2+1,sunk={sunk}"),
            "aa./..b",
            "a1 c1 c2 b1 a2",
        )
    };
    assert_eq!(
        turns("length").unwrap(),
        "A-1 hit, C-1 miss, C-2 sunk 1, B-1 sunk 2"
    );
    assert_eq!(
        turns("plain").unwrap(),
        "A-1 hit, C-1 miss, C-2 sunk, B-1 sunk"
    );
}

#[test]
fn a_ship_that_is_known_must_still_be_shot() {
    let turns = play("classic:size=3x1,fleet=3", "aaa", "b1 a1 c1");
    assert_eq!(turns.unwrap(), "B-1 hit, A-1 hit, C-1 sunk 3");
}

#[test]
fn a_sinking_can_leave_the_ships_cells_open() {
    let turns = |board| play("classic:size=2x2,fleet=2+2", board, "b1 a2 a1 b2").unwrap();
    assert_eq!(turns("aa/bb"), turns("ab/ab"));
}

#[test]
fn a_repeated_or_stray_shot_forfeits() {
    let turns = |shots| play("classic:size=3x1,fleet=2", "aa.", shots);
    assert_refused(turns("c1 c1"), "C-1 was already shot");
    assert_refused(turns("d1"), "D-1 is not a legal shot");
    assert_refused(turns("a2"), "A-2 is not a legal shot");
}

#[test]
fn a_claim_forfeits_even_if_it_is_right() {
    #[derive(Clone)]
    struct Claim(Board);
    impl Seeker<Battleship> for Claim {
        fn choose(&mut self, _: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
            Ok(Move::claim(self.0.clone()))
        }
    }
    let (game, stream) = (game("torpedo"), &mut Stream::new(0));
    let board = game.draw(stream).unwrap();
    assert_refused(
        hunt(&game, &mut Claim(board.clone()), &board, stream),
        "this game has none",
    );
}

#[test]
fn the_touch_rule_has_three_grades() {
    let boards = ["aab./....", "aa../..b.", "aa../...b"];
    for (touch, legal) in [
        ("any", [true; 3]),
        ("corners", [false, true, true]),
        ("none", [false, false, true]),
    ] {
        let game = game(&format!("classic:size=4x2,fleet=2+1,touch={touch}"));
        assert_eq!(boards.map(|board| game.parse_board(board).is_ok()), legal);
    }
}

#[test]
fn ships_do_not_touch_around_the_rim_of_the_widest_board() {
    let game = game("classic:size=16x2,fleet=1+1,touch=none");
    game.parse_board("...............a/b...............")
        .unwrap();
}

#[test]
fn torpedo_allows_a_bent_triple_and_corner_contact_and_its_strict_form_does_not() {
    let board = "aa.b../a...c./..dd../e....f/....../..g...";
    assert_eq!(
        game("torpedo").parse_board(board).unwrap().to_string(),
        board
    );
    assert_refused(
        game("torpedo:shape=straight").parse_board(board),
        "A-1 is bent",
    );
    assert_refused(
        game("torpedo:touch=none").parse_board(board),
        "E-2 touches the one at D-1",
    );
}

#[test]
fn equal_ships_are_interchangeable_but_their_borders_count() {
    let board = |text| {
        game("classic:size=2x2,fleet=2+2")
            .parse_board(text)
            .unwrap()
    };
    assert_eq!(board("zz/AA"), board("aa/bb"));
    assert_eq!(board("zz/AA").to_string(), "aa/bb");
    assert_ne!(board("ab/ab"), board("aa/bb"));
}

#[test]
fn a_hiders_board_is_refused_with_the_rule_that_it_breaks() {
    let small = game("classic:size=3x3,fleet=2+1");
    let check = |ships: &[&str]| {
        let cells = |ship: &&str| {
            Cells::from_iter(ship.split_whitespace().map(|c| c.parse::<Cell>().unwrap()))
        };
        small.check_board(&Board::new(small.size(), ships.iter().map(cells)))
    };
    check(&["c3", "a1 a2"]).unwrap();
    assert_refused(check(&["a1 a2", "a2"]), "overlaps another at A-2");
    assert_refused(check(&["c1 d1", "a2"]), "leaves the 3x3 board at D-1");
    assert_refused(check(&["a1 c1", "a2"]), "not joined to its cell C-1");
    assert_refused(check(&["a1 a2", ""]), "no cells");
    assert_refused(
        check(&["a1", "a2"]),
        "the ships 1+1, but the rules say fleet=2+1",
    );
    assert_refused(check(&[]), "no ships");
    let other = game("classic:size=4x3,fleet=2+1").draw(&mut Stream::new(0));
    assert_refused(small.check_board(&other.unwrap()), "size=3x3");
}
