//! Lists every layout of a fleet that has few: one too tight to draw by chance, or one that must
//! fill the cells that a person has marked.

use crate::battleship::rules::cells::bit_of;
use crate::battleship::rules::options::LONGEST_SIDE;
use crate::battleship::rules::ruleset::Rules;
use crate::battleship::{Board, Cells};
use crate::limits;

/// A ship's size, and its place among the placements of that size.
type Placed = (u8, u16);

/// The layouts that a search found.
pub(crate) struct Listing {
    /// The ships of one layout after another.
    ships: Vec<Placed>,
    fleet_size: usize,
    /// Whether the search ended within its limits, and so found all.
    pub is_complete: bool,
}

impl Listing {
    /// The layouts in which each ship lies within one of the `areas`. It stops once they have more
    /// than `most_ships` together.
    pub fn new(rules: &Rules, areas: &[Cells], most_ships: usize) -> Self {
        let mut search = Packer {
            rules,
            areas,
            most_ships,
            unplaced: [0; _],
            placed: Vec::new(),
            found: Vec::new(),
            work: 0,
        };
        rules.fleet.iter().for_each(|&n| search.unplaced[n] += 1);
        let is_complete = search.fill(Cells::union_of(areas), rules.fleet.iter().sum());
        Self {
            ships: search.found,
            fleet_size: rules.fleet.len(),
            is_complete,
        }
    }

    /// The number of layouts.
    pub fn len(&self) -> usize {
        self.ships.len() / self.fleet_size
    }

    /// The layout with this `number`.
    pub fn board(&self, rules: &Rules, number: usize) -> Board {
        let cells = |&(length, at): &Placed| rules.placements[usize::from(length)][usize::from(at)];
        let ships = &self.ships[number * self.fleet_size..][..self.fleet_size];
        Board::new(rules.size, ships.iter().map(cells))
    }
}

struct Packer<'a> {
    rules: &'a Rules,
    areas: &'a [Cells],
    most_ships: usize,
    /// The number of ships, by size.
    unplaced: [u8; LONGEST_SIDE + 1],
    placed: Vec<Placed>,
    found: Vec<Placed>,
    work: usize,
}

impl Packer<'_> {
    /// Finds each way to put the unplaced ships, of `needed` cells, within `free`, and says
    /// whether that stayed within the limits. The first free cell is either water or the start of
    /// a ship, so no layout comes twice.
    fn fill(&mut self, mut free: Cells, needed: usize) -> bool {
        if needed == 0 {
            self.found.extend(&self.placed);
            return self.found.len() <= self.most_ships;
        }
        let rules = self.rules;
        while let Some(first) = free.first().filter(|_| free.len() >= needed) {
            for length in (1..=rules.fleet[0]).rev() {
                if self.unplaced[length] == 0 {
                    continue;
                }
                let places = rules.covering(length, bit_of(first));
                // Stepping to a cell costs about as much as trying a few placements.
                self.work += places.len() + 4;
                self.unplaced[length] -= 1;
                for &place in places {
                    let ship = rules.placements[length][usize::from(place)];
                    if ship.is_within(free) && self.areas.iter().any(|&area| ship.is_within(area)) {
                        self.placed.push((length as u8, place));
                        if !self.fill(free - rules.berth(ship), needed - length) {
                            return false;
                        }
                        self.placed.pop();
                    }
                }
                self.unplaced[length] += 1;
            }
            if self.work > limits::TIGHT_FLEET_STEPS {
                return false;
            }
            free -= Cells::of(first);
        }
        true
    }
}
