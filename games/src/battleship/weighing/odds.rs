//! Quick chances under [weights](super::weights). Every way to cover the wounds is tried, but the
//! untouched ships are each taken as if the other ships afloat were not there.

use std::sync::Arc;

use super::weights::{Factors, gap};
use crate::Turn;
use crate::battleship::Battleship;
use crate::battleship::counting::clues::{Clues, Remainder};
use crate::battleship::counting::tables::{Placement, ShipClass, Tables};
use crate::battleship::rules::options::LONGEST_SIDE;
use crate::bits::Bits;
use crate::cpu::tuned;

/// The most ways to read the sinkings that are followed up, and the most placements that are tried
/// on the wounds under each. Only hunts that others have played come near them.
const MOST_READINGS: usize = 64;
const MOST_STEPS: usize = 20_000;

/// Weights as the search for placements reads them.
struct Lookup<B> {
    tables: Tables<B>,
    /// By class and placement.
    placements: Vec<Vec<f32>>,
    /// By cell, each cell within reach with the factor of the gap.
    gaps: Vec<Vec<(u8, f32)>>,
}

#[derive(Clone)]
pub(super) struct Odds<B> {
    lookup: Arc<Lookup<B>>,
    pub clues: Clues<B>,
    /// By open cell, in the latest position.
    pub chances: [f32; 256],
    /// By class and cell, the weight of the untouched placements on it.
    covers: Vec<[f32; 256]>,
}

impl<B: Bits> Odds<B> {
    pub fn new(game: &Battleship, factors: &Factors, weights: &[f32]) -> Self {
        let tables = Tables::new(game);
        let own = |class: &ShipClass<B>| {
            weights[factors.firsts[class.size]..][..game.placements(class.size).len()].to_vec()
        };
        let near = |&cell| {
            let others = (0..=u8::MAX).zip(&tables.cells);
            let near = others.filter_map(|(at, &other)| Some((at, weights[gap(cell, other)?])));
            near.filter(|&(_, factor)| factor != 1.0).collect()
        };
        Self {
            clues: Clues::new(&tables),
            chances: [0.0; 256],
            covers: vec![[0.0; 256]; tables.classes.len()],
            lookup: Arc::new(Lookup {
                placements: tables.classes.iter().map(own).collect(),
                gaps: tables.cells.iter().map(near).collect(),
                tables,
            }),
        }
    }

    pub fn tables(&self) -> &Tables<B> {
        &self.lookup.tables
    }

    /// Works out the chances after `turns`. All are 0 if it finds no way to cover the wounds.
    pub fn update(&mut self, turns: &[Turn<Battleship>]) {
        let lookup = &*self.lookup;
        self.clues.follow(&lookup.tables, turns);
        let (mut cells, mut total) = ([0.0; 256], 0.0);
        tuned!(|| {
            for (rest, ways) in self.clues.remainders().take(MOST_READINGS) {
                let mut reading = Reading {
                    lookup,
                    cells: &mut cells,
                    pull: [1.0; 256],
                    rooms: [0.0; LONGEST_SIDE],
                    untouched: [0.0; LONGEST_SIDE],
                    steps_left: MOST_STEPS,
                };
                total += reading.add(rest, ways, self.clues.now.hits, &mut self.covers);
            }
        });
        let scale = if total > 0.0 { 1.0 / total } else { 0.0 };
        let sums = &cells[..lookup.tables.size.area()];
        for (chance, sum) in self.chances.iter_mut().zip(sums) {
            *chance = (sum * scale) as f32;
        }
    }
}

/// The sums under one reading of the sinkings.
struct Reading<'a, B> {
    lookup: &'a Lookup<B>,
    cells: &'a mut [f64; 256],
    /// By cell, the factor of its gaps to the wrecks.
    pull: [f32; 256],
    /// By class, the weight of all its untouched placements.
    rooms: [f64; LONGEST_SIDE],
    /// By class, the weight of the fleets so far, times their untouched ships of that class.
    untouched: [f64; LONGEST_SIDE],
    steps_left: usize,
}

impl<B: Bits> Reading<'_, B> {
    /// Adds the fleets that complete `rest`, and returns their weight.
    #[inline(always)]
    fn add(&mut self, rest: Remainder<B>, ways: u64, hits: B, covers: &mut [[f32; 256]]) -> f64 {
        let (lookup, tables) = (self.lookup, &self.lookup.tables);
        for wreck in (hits & !rest.wounds).iter() {
            for &(cell, factor) in &lookup.gaps[wreck] {
                self.pull[usize::from(cell)] *= factor;
            }
        }
        let wounds = rest.wounds.iter();
        let room = wounds.fold(rest.free, |room, wound| room & !tables.berths[wound]);
        let mut weight = ways as f64;
        for class in rest.afloat.classes() {
            let (cover, mut sum) = (&mut covers[class], 0.0);
            cover[..tables.size.area()].fill(0.0);
            for form in &tables.classes[class].forms {
                for anchor in form.anchors_in(room).iter() {
                    let cells = || form.offsets.iter().map(|offset| (anchor + offset) % 256);
                    let own = lookup.placements[class][usize::from(form.placements[anchor].number)];
                    let weight = cells().fold(own * self.pull[anchor % 256], |all, cell| {
                        all * self.pull[cell]
                    });
                    cells()
                        .chain([anchor % 256])
                        .for_each(|cell| cover[cell] += weight);
                    sum += weight;
                }
            }
            // Never 0, since a ship that turns out to lie on a wound is divided out again.
            self.rooms[class] = f64::from(sum).max(1e-9);
            weight = (1..=rest.afloat.count(class))
                .fold(weight, |all, copy| all * self.rooms[class] / copy as f64);
        }
        let total = self.cover(&rest, weight);
        for class in rest.afloat.classes() {
            let each = self.untouched[class] / self.rooms[class];
            let cover = &covers[class][..tables.size.area()];
            for (sum, &cover) in self.cells.iter_mut().zip(cover) {
                *sum += each * f64::from(cover);
            }
        }
        total
    }

    /// Tries each ship on the first wound. `weight` counts all the ships of `rest` as untouched.
    fn cover(&mut self, rest: &Remainder<B>, weight: f64) -> f64 {
        if rest.wounds.is_empty() {
            for class in rest.afloat.classes() {
                self.untouched[class] += weight * rest.afloat.count(class) as f64;
            }
            return weight;
        }
        let mut total = 0.0;
        for class in rest.afloat.classes() {
            let ships = &self.lookup.tables.classes[class].through[rest.wounds.first_index()];
            let Some(left) = self.steps_left.checked_sub(ships.len()) else {
                break;
            };
            self.steps_left = left;
            let others = weight * rest.afloat.count(class) as f64 / self.rooms[class];
            for ship in ships.iter().filter(|ship| rest.admits(ship)) {
                let fleets = self.cover(&rest.with(class, ship), others * self.weight(class, ship));
                (ship.cells & !rest.wounds)
                    .iter()
                    .for_each(|cell| self.cells[cell % 256] += fleets);
                total += fleets;
            }
        }
        total
    }

    fn weight(&self, class: usize, ship: &Placement<B>) -> f64 {
        let own = self.lookup.placements[class][usize::from(ship.number)];
        let pulls = ship.cells.iter().map(|cell| self.pull[cell % 256]);
        pulls.fold(own, |all, pull| all * pull).into()
    }
}
