//! Draws whole boards that fit a position, each as likely as the others.
//!
//! The sampler's fleets are not equally likely, but it knows their weights. So they serve as the
//! proposals of a Metropolis chain, whose states are.

use super::sampler::complete;
use crate::Stream;
use crate::battleship::counting::clues::{Clues, Remainder};
use crate::battleship::counting::tables::Tables;
use crate::battleship::{Answer, Board};
use crate::bits::Bits;

/// The proposals between two boards.
const STEPS: usize = 50;
/// The dead ends in a row after which no fleet is taken to fit.
const DEAD_ENDS: usize = 200_000;
/// The most ways to divide the wrecks into ships that are chosen from.
const MOST_DIVISIONS: usize = 4096;

/// The ships afloat, after the sinkings that left `rest`.
struct Fleet<'a, B> {
    rest: Remainder<'a, B>,
    ships: Vec<B>,
    weight: f64,
}

/// `count` boards, or none if no fleet is found.
pub(super) fn draw<B: Bits>(
    tables: &Tables<B>,
    clues: &Clues<B>,
    count: usize,
    stream: &mut Stream,
) -> Vec<Board> {
    let remainders: Vec<_> = clues.remainders().collect();
    let mut room = Vec::new();
    let mut propose = |stream: &mut Stream| {
        (0..DEAD_ENDS).find_map(|_| {
            let (&(rest, ways), mut ships) = (stream.pick(&remainders)?, Vec::new());
            let weight =
                complete(tables, rest, &mut room, stream, |ship| ships.push(ship))? * ways as f64;
            Some(Fleet {
                rest,
                ships,
                weight,
            })
        })
    };
    let Some(mut fleet) = propose(stream) else {
        return Vec::new();
    };
    let next_board = |at| {
        // The first board must also forget where the chain began.
        for _ in 0..if at == 0 { 4 * STEPS } else { STEPS } {
            let Some(next) = propose(stream) else { break };
            if stream.fraction() * fleet.weight < next.weight {
                fleet = next;
            }
        }
        let divisions = wreck_divisions(tables, clues, &fleet.rest);
        let ships = stream.pick(&divisions)?.iter().chain(&fleet.ships);
        Some(tables.board_of(ships.copied()))
    };
    (0..count).filter_map(next_board).collect()
}

/// The ways in which the sunk ships can lie so as to leave `rest`.
fn wreck_divisions<B: Bits>(
    tables: &Tables<B>,
    clues: &Clues<B>,
    rest: &Remainder<B>,
) -> Vec<Vec<B>> {
    let mut sinkings = Vec::new();
    for (turn, before) in clues.turns.iter().zip(&clues.earlier) {
        if let Answer::Sunk(size) = turn.answer.plain() {
            let cell = tables.index(turn.shot);
            sinkings.push((cell, size, before.hits | B::at(cell)));
        }
    }
    let start = rest.anew(tables, clues.now.hits & !rest.wounds);
    let (mut open, mut divisions) = (vec![(start, Vec::new())], Vec::new());
    while let Some((left, ships)) = open.pop().filter(|_| divisions.len() < MOST_DIVISIONS) {
        if let Some(&(cell, size, hits)) = sinkings.get(ships.len()) {
            left.each_wreck(tables, cell, size, |class, ship| {
                if ship.cells.is_within(hits) {
                    open.push((left.with(class, ship), [&ships[..], &[ship.cells]].concat()));
                }
            });
        } else if left.wounds.is_empty() && left.afloat == rest.afloat {
            divisions.push(ships);
        }
    }
    divisions
}
