//! Estimates the counts from whole fleets drawn at random, where counting would take too long.
//!
//! Each fleet is placed ship by ship and weighted by the number of choices that it had on the way,
//! which makes every layout count the same on average (sequential importance sampling).

use std::ops::RangeInclusive;

use crate::Stream;
use crate::battleship::counting::clues::{Clues, Remainder};
use crate::battleship::counting::tables::{Placement, ShipClass, Tables};
use crate::bits::Bits;
use crate::cpu::tuned;

/// The fleets that are tried for one position: fewer where each takes long to place.
const DRAWS: RangeInclusive<usize> = 100..=2000;
/// The cells of ships' forms that all the draws together should look at.
const WORK: usize = 100_000;
/// What the estimates are scaled to, in the place of the number of layouts.
pub(crate) const SCALE: u64 = 1 << 48;

/// Each cell's share of [`SCALE`], and the number of independent fleets that this is worth.
pub(crate) fn estimate<B: Bits>(
    tables: &Tables<B>,
    clues: &Clues<B>,
    stream: &mut Stream,
) -> ([u64; 256], u64) {
    let remainders: Vec<_> = clues.remainders().collect();
    let (mut whole, mut stranded) = (Weights::ZERO, Weights::ZERO);
    let mut room = Room::new();
    tuned!(|| {
        for _ in 0..draws(tables) {
            let Some(&(rest, ways)) = stream.pick(&remainders) else {
                return;
            };
            let mut occupied = B::NONE;
            match complete(tables, rest, &mut room, stream, |ship| {
                occupied = occupied | ship
            }) {
                Some(weight) => whole.add(occupied, weight * ways as f64),
                None => stranded.add(occupied, 1.0),
            }
        }
    });
    // In a very tight position no draw may get to the end. Their ships are still a fair guess.
    let worth = (whole.all * whole.all / whole.squares) as u64;
    let weights = if whole.all > 0.0 { whole } else { stranded };
    let share = |sum| (sum / weights.all * SCALE as f64) as u64;
    (weights.cells.map(share), worth)
}

fn draws<B: Bits>(tables: &Tables<B>) -> usize {
    let classes = tables.classes.iter().enumerate();
    let each = classes.map(|(at, class)| tables.fleet.count(at) * class.forms.len() * class.size);
    (WORK / each.sum::<usize>()).clamp(*DRAWS.start(), *DRAWS.end())
}

struct Weights {
    all: f64,
    squares: f64,
    cells: [f64; 256],
}

impl Weights {
    const ZERO: Self = Self {
        all: 0.0,
        squares: 0.0,
        cells: [0.0; 256],
    };

    #[inline(always)]
    fn add<B: Bits>(&mut self, occupied: B, weight: f64) {
        self.all += weight;
        self.squares += weight * weight;
        for cell in occupied.iter() {
            self.cells[cell % 256] += weight;
        }
    }
}

/// Scratch space. For each form of a ship: the placements of earlier forms, and its own anchors.
pub(super) type Room<B> = Vec<(usize, B)>;

/// Places the remaining ships at random and returns the fleet's weight, or `None` at a dead end.
#[inline(always)]
pub(super) fn complete<B: Bits>(
    tables: &Tables<B>,
    mut rest: Remainder<B>,
    room: &mut Room<B>,
    stream: &mut Stream,
    mut place: impl FnMut(B),
) -> Option<f64> {
    let mut weight = 1.0;
    while !rest.wounds.is_empty() {
        let before = rest;
        let options = || {
            let ships =
                |class: usize| tables.classes[class].through[before.wounds.first_index()].iter();
            let all = before.afloat.classes();
            all.flat_map(move |class| ships(class).map(move |ship| (class, ship)))
                .filter(|(_, ship)| before.admits(ship))
        };
        let count = options().count();
        let (class, ship) = options().nth(draw_below(count, stream)?)?;
        weight *= count as f64;
        place(ship.cells);
        rest = rest.with(class, ship);
    }
    while let Some(class) = rest.afloat.largest() {
        let (ship, count) = draw_placement(&tables.classes[class], rest.free, room, stream)?;
        // Any of the equal ships could have been drawn first.
        weight *= count as f64 / rest.afloat.count(class) as f64;
        place(ship.cells);
        rest = rest.with(class, ship);
    }
    Some(weight)
}

#[inline(always)]
fn draw_below(count: usize, stream: &mut Stream) -> Option<usize> {
    (count > 0).then(|| stream.below(count))
}

/// One of the placements within `free`, and their number.
#[inline(always)]
fn draw_placement<'a, B: Bits>(
    class: &'a ShipClass<B>,
    free: B,
    room: &mut Room<B>,
    stream: &mut Stream,
) -> Option<(&'a Placement<B>, usize)> {
    room.clear();
    let mut count = 0;
    for form in &class.forms {
        let anchors = form.anchors_in(free);
        room.push((count, anchors));
        count += anchors.len();
    }
    let rank = draw_below(count, stream)?;
    // Counted, since to stop at the right form would be a branch on chance.
    let form = room[1..]
        .iter()
        .filter(|(before, _)| *before <= rank)
        .count();
    let (before, anchors) = room[form];
    let anchor = anchors.nth_index((rank - before) as u32);
    Some((&class.forms[form].placements[anchor], count))
}
