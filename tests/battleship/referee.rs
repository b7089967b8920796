//! The referee against the naive one, on random rules.

use std::collections::BTreeSet;

use fogbench::battleship::{Battleship, Cells};
use fogbench::{Cell, Ending, Game, Move, Result, Seeker, Stream, View, hunt};

use super::naive::{Rules, Ship, board_of, ships_of};

/// Fires a fixed list of shots.
#[derive(Clone)]
pub struct Script(pub Vec<Cell>);

impl Seeker<Battleship> for Script {
    fn choose(&mut self, view: &View<Battleship>, _: &mut Stream) -> Result<Move<Battleship>> {
        Ok(Move::Shot(self.0[view.turns().len()]))
    }
}

#[test]
fn answers_notes_and_the_end_agree() {
    let stream = &mut Stream::new(1);
    for _ in 0..150 {
        let (rules, game) = Rules::playable(stream, 16, 8);
        let board = game.draw(stream).unwrap();
        let ships = ships_of(&board);
        let mut shots = game.shots().to_vec();
        stream.shuffle(&mut shots);
        let (ending, view) = hunt(&game, &mut Script(shots.clone()), &board, stream).unwrap();

        let last_hit = shots
            .iter()
            .rposition(|shot| ships.iter().any(|ship| ship.contains(shot)));
        assert_eq!(
            (ending, view.turns().len()),
            (Ending::Solved, last_hit.unwrap() + 1)
        );
        let answers = (1..=view.turns().len()).map(|turns| rules.answer(&ships, &shots[..turns]));
        let answers = Vec::from_iter(answers);
        let given = Vec::from_iter(view.turns().iter().map(|turn| turn.answer.to_string()));
        assert_eq!(given, answers, "{game:?} {board}");
        for (turn, text) in view.turns().iter().zip(&answers) {
            assert_eq!(game.parse_answer(text), Ok(turn.answer), "{game:?}");
        }

        let answered = |word: &str| -> Cells {
            let turns = shots.iter().zip(&answers);
            turns
                .filter(|turn| turn.1.starts_with(word))
                .map(|turn| *turn.0)
                .collect()
        };
        let notes = view.notes();
        assert_eq!(notes.fired(), answered(""));
        assert_eq!(notes.misses(), answered("miss"));
        assert_eq!(notes.hits(), answered("hit") | answered("sunk"));
        assert_eq!(notes.ships_sunk(), ships.len());
    }
}

#[test]
fn boards_are_judged_alike() {
    let stream = &mut Stream::new(2);
    let mut verdicts = [0; 2];
    for _ in 0..120 {
        let (rules, game) = Rules::playable(stream, 16, 6);
        for _ in 0..40 {
            let mut ships = ships_of(&game.draw(stream).unwrap());
            assert!(rules.is_legal(&ships), "{game:?} {ships:?}");
            let at = stream.below(ships.len());
            let near = *stream
                .pick(&Vec::from_iter(ships.iter().flatten().copied()))
                .unwrap();
            let mut nudge = |n: usize| (n + stream.below(3)).saturating_sub(1).min(15);
            let cell = Cell::new(nudge(near.x()), nudge(near.y()));
            match stream.below(8) {
                0 => drop(ships.remove(at)),
                1 => ships.push(Ship::from([cell])),
                2..5 => {
                    ships[at] = stream
                        .pick(game.placements(ships[at].len()))
                        .unwrap()
                        .iter()
                        .collect()
                }
                _ => {
                    ships[at].pop_first();
                    ships[at].insert(cell);
                }
            }
            let is_legal = game.check_board(&board_of(&game, &ships)).is_ok();
            assert_eq!(is_legal, rules.is_legal(&ships), "{game:?} {ships:?}");
            verdicts[usize::from(is_legal)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn placements_are_all_there_once() {
    let stream = &mut Stream::new(3);
    for _ in 0..40 {
        let (rules, game) = Rules::playable(stream, 7, 2);
        for &length in &rules.fleet {
            let ours = game
                .placements(length)
                .iter()
                .map(|ship| ship.iter().collect());
            let ours: BTreeSet<Ship> = ours.collect();
            assert_eq!(ours.len(), game.placements(length).len());
            assert_eq!(ours, rules.placements(length), "{game:?}");
        }
    }
}

#[test]
fn sets_of_cells_behave_as_ordered_sets() {
    let stream = &mut Stream::new(4);
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| -> Ship {
            (0..stream.below(12).pow(2))
                .map(|_| Cell::new(stream.below(16), stream.below(16)))
                .collect()
        });
        let [x, y] = [&a, &b].map(|set| Cells::from_iter(set.iter().copied()));
        for (ours, plain) in [
            (x | y, &a | &b),
            (x & y, &a & &b),
            (x ^ y, &a ^ &b),
            (x - y, &a - &b),
        ] {
            assert!(ours.iter().eq(plain.iter().copied()));
            assert_eq!(
                (ours.len(), ours.first()),
                (plain.len(), plain.first().copied())
            );
            assert_eq!(ours.is_within(x), plain.is_subset(&a));
            assert_eq!(ours.meets(x), !plain.is_disjoint(&a));
            assert!(
                b.iter()
                    .all(|cell| ours.contains(*cell) == plain.contains(cell))
            );
            let mut twin = stream.clone();
            assert_eq!(
                ours.pick(stream),
                twin.pick(&Vec::from_iter(plain)).copied()
            );
        }
        assert!(!x.contains(Cell::new(16, 0)));
    }
}
