//! Each rule and ruling.

use fogbench::lap::{Answer, Board, Claims, Lap, Window};
use fogbench::{Cell, Ending, Game, Move, Result, Seeker, Stream, View, hunt};

use super::{TWINS, games_up_to, lap, naive};

#[test]
fn the_default_game_has_four_regions_of_16_and_49_windows() {
    let game = Lap::from_spec("LAP").unwrap();
    assert_eq!(game.size().to_string(), "8x8");
    assert_eq!((game.regions(), game.region_cells()), (4, 16));
    assert_eq!((game.claims(), game.shots().len()), (Claims::Fair, 49));
}

#[test]
fn impossible_rules_are_refused_with_a_cure() {
    for (options, cure) in [
        ("regions=3", "regions=2 or regions=4"),
        ("size=7x7", "choose another size"),
        ("size=2x2,regions=6", "do not divide"),
        ("size=1x8", "sides from 2 to 10"),
        ("size=11x4", "sides from 2 to 10"),
        ("regions=1", "from 2 to 6"),
        ("size=7x7,regions=7", "from 2 to 6"),
        ("claims=exakt", "`exact`"),
    ] {
        let error = Lap::from_spec(&format!("lap:{options}")).unwrap_err();
        assert!(error.to_string().contains(cure), "{error}");
    }
}

#[test]
fn an_answer_counts_cells_but_does_not_place_them() {
    let game = lap("size=4x4");
    let board = game.parse_board("1112/1222/3344/3344").unwrap();
    let answer = |text| {
        game.answer(&board, game.parse_shot(text).unwrap(), &())
            .to_string()
    };
    assert_eq!(answer("AB-1,2"), "3,1,0,0");
    assert_eq!(answer("BC-2,3"), "0,2,1,1");
    assert_eq!(answer("CD-3,4"), "0,0,0,4");
    assert_eq!(board.answer(Window::new(Cell::new(3, 0))), None);
    assert_eq!(board.answer(Window::new(Cell::new(999, 999))), None);
    assert!(Answer::new(&[4]).is_err() && Answer::new(&[255, 5]).is_err());
}

#[test]
fn legality_answers_and_borders_agree_with_a_naive_referee() {
    let (mut stream, mut verdicts) = (Stream::new(1), [0; 2]);
    for game in games_up_to(100) {
        let mut labels = naive::labels_of(&game.draw(&mut stream).unwrap());
        assert!(naive::is_legal(&game, &labels));
        for _ in 0..20 {
            let mut changed = labels.clone();
            let (a, b) = (stream.below(labels.len()), stream.below(labels.len()));
            match stream.below(4) {
                0 => changed[a] = changed[b],
                _ => changed.swap(a, b),
            }
            let board = naive::board_of(&game, &changed);
            assert_eq!(
                board.is_ok(),
                naive::is_legal(&game, &changed),
                "{changed:?}"
            );
            verdicts[usize::from(board.is_ok())] += 1;
            labels = if board.is_ok() { changed } else { labels };
        }
        let board = naive::board_of(&game, &labels).unwrap();
        assert_eq!(board.cut_edges(), naive::cut_edges(&game, &labels));
        for (index, &window) in game.shots().iter().enumerate() {
            assert_eq!(game.shot_index(window), Some(index));
            let answer = game.answer(&board, window, &());
            assert_eq!(answer.counts(), naive::answer(&game, &labels, window));
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn a_twin_is_a_right_claim_under_fair_but_not_under_exact() {
    for (claims, twin_is_right) in [("fair", true), ("exact", false)] {
        let game = lap(&format!("claims={claims}"));
        let judge = |claim: &str| {
            let board = game.parse_board(TWINS[0]).unwrap();
            game.judge_claim(&board, &game.parse_board(claim).unwrap())
        };
        let relabel = |text: &str| text.replace('1', "x").replace('4', "1").replace('x', "4");
        assert_eq!(judge(TWINS[0]), Some(true));
        assert_eq!(judge(&relabel(TWINS[0])), Some(true));
        assert_eq!(judge(TWINS[1]), Some(twin_is_right));
        assert_eq!(judge(&relabel(TWINS[1])), Some(twin_is_right));
        let other = TWINS[0].replace("33333333/44444444", "43333333/44444443");
        assert_eq!(judge(&other), Some(false));
    }
}

#[test]
fn claims_are_judged_as_a_naive_referee_does() {
    let mut twins = 0;
    for options in [
        "size=4x4,regions=2",
        "size=4x4,regions=2,claims=exact",
        "size=3x4,regions=3",
    ] {
        let game = lap(options);
        let (divisions, boards) = (naive::divisions(&game), naive::boards(&game));
        for (board, claim) in divisions
            .iter()
            .flat_map(|a| boards.iter().map(move |b| (a, b)))
        {
            let [a, b] = [board, claim].map(|labels| naive::board_of(&game, labels).unwrap());
            let is_right = naive::is_right(&game, board, claim);
            assert_eq!(game.judge_claim(&a, &b), Some(is_right), "{a} {b}");
            twins += usize::from(is_right && *board != naive::division(claim));
        }
    }
    assert!(twins > 0);
}

/// Makes the given moves in order.
#[derive(Clone)]
struct Script(Vec<Move<Lap>>);

impl Seeker<Lap> for Script {
    fn choose(&mut self, view: &View<Lap>, _: &mut Stream) -> Result<Move<Lap>> {
        Ok(self.0[view.turns().len()].clone())
    }
}

#[test]
fn a_claim_ends_the_hunt_and_is_no_shot_and_illegal_moves_forfeit() {
    let game = lap("size=4x4");
    let board = game.parse_board("1122/1122/3344/3344").unwrap();
    let play = |moves: &[Move<Lap>]| {
        let played = hunt(
            &game,
            &mut Script(moves.to_vec()),
            &board,
            &mut Stream::new(0),
        );
        played
            .map(|(ending, view)| (ending, view.turns().len()))
            .map_err(|e| e.to_string())
    };
    let shot = |x, y| Move::Shot(Window::new(Cell::new(x, y)));
    let claim = |board: Result<Board>| Move::claim(board.unwrap());
    let (right, wrong) = (claim(Ok(board.clone())), claim(game.board(|cell| cell.y())));
    assert_eq!(play(std::slice::from_ref(&right)), Ok((Ending::Solved, 0)));
    assert_eq!(
        play(&[shot(0, 0), shot(2, 2), right]),
        Ok((Ending::Solved, 2))
    );
    assert_eq!(play(&[shot(0, 0), wrong]), Ok((Ending::WrongClaim, 1)));
    let halves = claim(lap("size=4x4,regions=2").board(|cell| cell.y() / 2));
    for (moves, fault) in [
        (vec![shot(1, 1), shot(1, 1)], "already shot"),
        (vec![shot(3, 0)], "not a legal shot"),
        (vec![halves], "not a legal board"),
        (vec![claim(lap("").parse_board(TWINS[0]))], "8x8"),
    ] {
        let message = play(&moves).unwrap_err();
        assert!(message.contains(fault), "{message}");
    }
}
