//! The counts against brute force, on small random rules.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::counting::frontier;
use super::counting::width::U256;
use super::reasoning::cell_counts::CellCounts;
use super::reasoning::sampler;
use super::{Answer, Battleship, Board, Cells, Lookahead, Notes, Posterior};
use crate::bits::Bits;
use crate::{Cell, Counting, Game, Stream, View};

fn game(spec: &str) -> Battleship {
    Battleship::from_spec(spec).unwrap()
}

/// Every legal board, by trying every placement of every ship; `None` if there are over `most`.
fn brute_force(game: &Battleship, most: usize) -> Option<Vec<Board>> {
    let mut layouts: Vec<(Vec<Cells>, Cells)> = vec![(Vec::new(), Cells::EMPTY)];
    for &length in game.fleet() {
        let mut longer = Vec::new();
        for (ships, denied) in &layouts {
            for &ship in game.placements(length) {
                let is_repeat = |last: &Cells| last.len() == length && *last > ship;
                if !ship.meets(*denied) && !ships.last().is_some_and(is_repeat) {
                    longer.push(([&ships[..], &[ship]].concat(), *denied | game.berth(ship)));
                }
            }
            (longer.len() <= most).then_some(())?;
        }
        layouts = longer;
    }
    let board = |(ships, _)| Board::new(game.size(), ships);
    Some(layouts.into_iter().map(board).collect())
}

/// Random small rules with all their boards.
fn small_games(seed: u64, most: usize) -> impl Iterator<Item = (Battleship, Vec<Board>)> {
    let mut stream = Stream::new(seed);
    let attempt = move || {
        let (width, height) = (1 + stream.below(5), 1 + stream.below(5));
        let ships = 1 + stream.below(6);
        let largest = 1 + stream.below(4);
        let fleet = (0..ships).map(|_| (1 + stream.below(largest)).to_string());
        let fleet = fleet.collect::<Vec<_>>().join("+");
        let touch = stream.pick(&["any", "any", "corners", "none"])?;
        let shape = stream.pick(&["straight", "bent"])?;
        let sunk = stream.pick(&["plain", "length"])?;
        let options = format!("fleet={fleet},touch={touch},shape={shape},sunk={sunk}");
        // Hopeless fleets are skipped at once, since proving them so takes the game a while.
        let cells: usize = fleet.split('+').flat_map(str::parse::<usize>).sum();
        let room = if *touch == "any" { cells } else { 2 * cells };
        (room <= width * height).then_some(())?;
        let spec = format!("classic:size={width}x{height},{options}");
        let game = Battleship::from_spec(&spec).ok()?;
        brute_force(&game, most).map(|boards| (game, boards))
    };
    std::iter::repeat_with(attempt).flatten()
}

/// Shoots `truth` at random, and checks the counts after each shot against the boards that remain.
fn check_a_hunt(game: &Battleship, mut boards: Vec<&Board>, stream: &mut Stream) {
    let truth = *stream.pick(&boards).unwrap();
    let mut posterior = Posterior::new(game);
    let mut view = View::new(game);
    while !game.is_solved(&view) {
        let mut unused = Stream::new(0);
        let chances = posterior.chances(&view, &mut unused).unwrap();
        assert!(!unused.was_used());
        let expected = Some(boards.len() as u128);
        assert_eq!(chances.layouts(), expected, "{game:?} {view:?}");
        let occupied: Vec<Cells> = boards.iter().map(|board| board.occupied()).collect();
        let count = |cell| occupied.iter().filter(|cells| cells.contains(cell)).count();
        for cell in game.size().cells() {
            let expected = count(cell) as f64 / boards.len() as f64;
            assert_eq!(chances.of(cell), expected, "{game:?} {view:?} {cell}");
        }
        let likeliest = view.open_shots().min_by_key(|&cell| Reverse(count(cell)));
        assert_eq!(posterior.likeliest(&view, stream), likeliest);

        let shot = view.random_shot(stream).unwrap();
        let notes: Notes = view.notes().clone();
        let answer_of = |board: &Board| game.answer(board, shot, &notes);
        let given: HashSet<_> = boards.iter().copied().map(answer_of).collect();
        let sinking = |&length: &usize| Answer::sinking(game.sunk(), length);
        let sinkings = game.fleet().iter().map(sinking);
        for answer in sinkings.chain([Answer::Miss, Answer::Hit]) {
            let mut told = view.clone();
            told.record(shot, answer).unwrap();
            let fits = posterior.chances(&told, stream).is_some();
            assert_eq!(fits, given.contains(&answer), "{game:?} {told:?}");
        }
        let answer = answer_of(truth);
        boards.retain(|board| answer_of(board) == answer);
        view.record(shot, answer).unwrap();
    }
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    for (game, boards) in small_games(1, 3000).take(120) {
        assert_eq!(game.count(), Ok(boards.len() as u128), "{game:?}");
        assert_eq!(frontier::count(&game), Ok(boards.len() as u128), "{game:?}");
        let mut unseen: HashSet<&Board> = boards.iter().collect();
        let mut visit = |board: &Board| assert!(unseen.remove(board), "{game:?} {board}");
        game.for_each_board(&mut visit).unwrap();
        assert!(unseen.is_empty(), "{game:?}");
    }
}

#[test]
fn cell_counts_agree_with_brute_force_after_random_shots() {
    let mut stream = Stream::new(2);
    for (game, boards) in small_games(3, 5000).take(200) {
        check_a_hunt(&game, boards.iter().collect(), &mut stream);
    }
}

#[test]
fn rings_twins_and_wide_boards_agree_with_brute_force() {
    let mut stream = Stream::new(4);
    for spec in [
        "classic:size=5x4,fleet=4+3+3+2",
        "classic:size=4x4,fleet=4+4+3+3+1",
        "classic:size=4x4,fleet=2+2+2+2+2,sunk=plain",
        "classic:size=4x4,fleet=3+2+2+2",
        "classic:size=9x9,fleet=8+7+1,touch=none",
        "classic:size=12x11,fleet=11+11+10",
        "classic:size=16x16,fleet=16+16+1,touch=corners",
    ] {
        let game = game(spec);
        let boards = brute_force(&game, 200_000).unwrap();
        check_a_hunt(&game, boards.iter().collect(), &mut stream);
    }
}

#[test]
fn the_formula_and_the_frontier_agree_on_large_boards() {
    for spec in ["classic:size=7x8", "classic:size=16x7,fleet=3+3+2+2+1"] {
        let game = game(spec);
        assert_eq!(game.count(), frontier::count(&game), "{spec}");
    }
}

#[test]
fn the_quick_published_counts_are_met() {
    for (spec, layouts) in [
        ("torpedo", 27_552_184),
        ("torpedo:touch=none,shape=straight", 346_784),
        ("torpedo:touch=any", 1_289_964_312),
        ("classic", 15_046_987_768),
        ("classic:size=3x3,fleet=2", 12),
        ("classic:size=4x4,fleet=3", 16),
        ("classic:size=4x4,fleet=2+2", 224),
        ("classic:size=4x4,fleet=3+2", 264),
    ] {
        assert_eq!(game(spec).count(), Ok(layouts), "{spec}");
    }
}

#[test]
#[ignore = "takes several seconds"]
fn the_slow_published_counts_are_met() {
    assert_eq!(game("classic:touch=none").count(), Ok(1_925_751_392));
    assert_eq!(game("russian").count(), Ok(1_855_545_978_831_780));
}

#[test]
fn estimates_are_near_the_counts() {
    let mut stream = Stream::new(5);
    for spec in ["torpedo", "classic:size=6x6,fleet=3+2+2+2,sunk=plain"] {
        let game = game(spec);
        let board = game.draw(&mut stream).unwrap();
        let mut view = View::new(&game);
        let mut counts = CellCounts::<U256>::new(&game);
        for _ in 0..16 {
            let shot = view.random_shot(&mut stream).unwrap();
            view.fire(&board, shot).unwrap();
        }
        let total = counts.update(view.turns(), &mut stream).unwrap();
        let layouts = total.exact().unwrap();
        let mut means = [0.0; 36];
        for _ in 0..20 {
            let (cells, _) = sampler::estimate(&counts.tables, &counts.clues, &mut stream);
            for (mean, cell) in means.iter_mut().zip(cells) {
                *mean += cell as f64 / sampler::SCALE as f64 / 20.0;
            }
        }
        for at in counts.open().iter() {
            let (mean, exact) = (means[at], counts.counter.cells[at] as f64 / layouts as f64);
            assert!((mean - exact).abs() < 0.02, "{spec}: {mean} {exact}");
        }
    }
}

/// The shots that `boards` still need together, if each is the best of what `shots` offers.
fn fewest_shots(
    view: &View<Battleship>,
    boards: &[&Board],
    shots: &mut impl FnMut(&View<Battleship>) -> Vec<Cell>,
) -> usize {
    let game = view.game();
    if game.is_solved(view) {
        return 0;
    }
    let totals = shots(view).into_iter().map(|shot| {
        let mut piles: HashMap<Answer, Vec<&Board>> = HashMap::new();
        for &board in boards {
            let answer = game.answer(board, shot, view.notes());
            piles.entry(answer).or_default().push(board);
        }
        let later = piles.into_iter().map(|(answer, pile)| {
            let mut view = view.clone();
            view.record(shot, answer).unwrap();
            fewest_shots(&view, &pile, shots)
        });
        boards.len() + later.sum::<usize>()
    });
    totals.min().unwrap()
}

#[test]
fn the_lookahead_is_optimal_in_tiny_games() {
    let is_tiny = |(game, _): &(Battleship, _)| (4..=6).contains(&game.size().area());
    for (game, boards) in small_games(6, 60).filter(is_tiny).take(20) {
        let (view, boards) = (View::new(&game), Vec::from_iter(&boards));
        let mut lookahead = Lookahead::new(&game, 0);
        let mut planned = |view: &_| vec![lookahead.best_shot(view, &mut Stream::new(0)).unwrap()];
        let optimum = fewest_shots(&view, &boards, &mut |view| view.open_shots().collect());
        let found = fewest_shots(&view, &boards, &mut planned);
        assert_eq!(found, optimum, "{game:?}");
    }
}

#[test]
fn no_cache_changes_a_move() {
    let mut stream = Stream::new(7);
    let touching = "classic:size=6x6,fleet=3+3+2,sunk=plain";
    for spec in ["torpedo:size=5x5", touching] {
        let game = game(spec);
        let mut used = (Posterior::new(&game), Lookahead::new(&game, 100));
        for hunt in 0..30 {
            let board = game.draw(&mut stream).unwrap();
            let mut view = View::new(&game);
            while !game.is_solved(&view) {
                let shots = [
                    used.0.likeliest(&view, &mut stream),
                    used.1.best_shot(&view, &mut stream),
                ];
                if hunt >= 26 {
                    let fresh = [
                        Posterior::new(&game).likeliest(&view, &mut stream),
                        Lookahead::new(&game, 100).best_shot(&view, &mut stream),
                    ];
                    assert_eq!(shots, fresh, "{spec} {view:?}");
                }
                view.fire(&board, shots[hunt % 2].unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn large_rules_are_sampled_at_first_and_counted_in_the_end() {
    let game = game("russian");
    let board = game.draw(&mut Stream::new(8)).unwrap();
    let (mut posterior, mut view) = (Posterior::new(&game), View::new(&game));
    let mut is_sampled = |view: &View<Battleship>| {
        let mut stream = Stream::new(9);
        let chances = posterior.chances(view, &mut stream).unwrap();
        let ship_cells: f64 = game.size().cells().map(|cell| chances.of(cell)).sum();
        assert!((ship_cells - 20.0).abs() < 1e-6, "{ship_cells}");
        assert_eq!(stream.was_used(), chances.layouts().is_none());
        stream.was_used()
    };
    assert!(is_sampled(&view));
    for cell in board.ships().skip(2).flat_map(Cells::iter) {
        view.fire(&board, cell).unwrap();
    }
    assert!(!is_sampled(&view));
}

#[test]
fn a_rehearsal_gives_up_exactly_where_the_count_does() {
    let (mut stream, mut verdicts) = (Stream::new(4), [0; 2]);
    for spec in [
        "russian:size=8x8",
        "torpedo",
        "russian:size=7x7,fleet=3+2+2+1+1",
    ] {
        let game = game(spec);
        let mut counts = CellCounts::<u64>::new(&game);
        let (board, mut view) = (game.draw(&mut stream).unwrap(), View::new(&game));
        // Only misses, so that the one-cell ships stay afloat.
        for shot in game
            .shots()
            .iter()
            .filter(|&&cell| !board.occupied().contains(cell))
        {
            view.fire(&board, *shot).unwrap();
            let CellCounts {
                tables,
                clues,
                counter,
                ..
            } = &mut counts;
            clues.follow(tables, view.turns());
            for _ in 0..10 {
                let work = (8 + stream.below(8)) << stream.below(14);
                let is_hopeless = counter.is_hopeless(tables, clues, work);
                assert_eq!(
                    is_hopeless,
                    counter.count(tables, clues, work).is_none(),
                    "{view:?}"
                );
                verdicts[usize::from(is_hopeless)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn firing_in_bulk_is_firing_one_by_one() {
    let mut stream = Stream::new(1);
    for spec in [
        "classic",
        "torpedo",
        "russian:size=16x16",
        "classic:size=3x2,fleet=2+1,sunk=plain",
    ] {
        let game = game(spec);
        for _ in 0..500 {
            let (board, mut shots) = (game.draw(&mut stream).unwrap(), game.shots().to_vec());
            stream.shuffle(&mut shots);
            let mut plain = View::new(&game);
            let earlier = stream.below(shots.len());
            plain.fire_each(&board, &shots[..earlier]);
            if game.is_solved(&plain) {
                continue;
            }
            let end = shots.len().min(earlier + stream.below(2 * shots.len()));
            let mut bulk = shots[earlier..end].to_vec();
            // Now and then one is a repeat, or off the board.
            let strays = [
                shots[0],
                shots[earlier],
                Cell::new(15, 15),
                Cell::new(17, 0),
            ];
            if let Some(&stray) = strays.get(stream.below(12)) {
                bulk.insert(stream.below(bulk.len() + 1), stray);
            }
            let mut quick = plain.clone();
            Battleship::fire_all(&mut quick, &board, &bulk);
            plain.fire_each(&board, &bulk);
            assert_eq!(
                (quick.turns(), quick.notes()),
                (plain.turns(), plain.notes())
            );
        }
    }
}
