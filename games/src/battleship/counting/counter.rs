//! Counts the layouts that fit the clues, in all and by cell.
//!
//! Only ships that cover a hit are placed one by one. The untouched ones are counted in bulk where
//! the rules allow: see `lines` and `singles`.

use std::sync::OnceLock;

use super::clues::{Clues, Remainder};
use super::lines::{self, Lines};
use super::singles::choose;
use super::sums::Sums;
use super::tables::{ShipCounts, Tables};
use super::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::{Battleship, Shape, Touch};
use crate::bits::Bits;
use crate::cpu::tuned;

/// About a tenth of a second.
pub(crate) const AMPLE_WORK: usize = 25_000_000;
/// A count is given up early if it looks like taking this many times the work that is left.
const HOPELESS: usize = 4;

/// The counts of the latest position, and scratch space for the next.
#[derive(Clone)]
pub(crate) struct Counter {
    /// See [`Sums::cells`].
    pub cells: [u64; 256],
    lines: Lines,
}

impl Counter {
    pub fn new() -> Self {
        let (cells, lines) = ([0; 256], Lines::default());
        Self { cells, lines }
    }

    /// The number of layouts, or `None` if it takes more than `work` or more than 64 bits.
    pub fn count<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        clues: &Clues<B>,
        work: usize,
    ) -> Option<u64> {
        self.run(tables, clues, work, false)
    }

    /// Whether [`count`](Self::count) is sure to run out of `work`. It can tell, in a fraction of
    /// the time, where most of that would go to one-cell ships that lie apart.
    pub fn is_hopeless<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        clues: &Clues<B>,
        work: usize,
    ) -> bool {
        let mut fleets = clues.remainders().map(|(rest, _)| rest.afloat);
        let can_tell = tables.touch != Touch::Any && fleets.all(|fleet| tables.singles(fleet) >= 2);
        can_tell && self.run(tables, clues, work, true).is_none()
    }

    fn run<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        clues: &Clues<B>,
        work: usize,
        is_rehearsal: bool,
    ) -> Option<u64> {
        self.cells[..tables.size.area()].fill(0);
        clues.now.is_complete.then_some(())?;
        let mut sums = Sums {
            tables,
            cells: &mut self.cells,
            found: 0,
            work_left: work,
            is_rehearsal,
            lines: &mut self.lines,
        };
        for (rest, ways) in clues.remainders() {
            sums.cover(&rest, ways)?;
        }
        Some(sums.found)
    }
}

/// The layouts of the empty board, if counting them takes no more than about a tenth of a second.
pub fn count_all(game: &Battleship) -> Option<u64> {
    #[derive(Default)]
    struct AllLayouts(OnceLock<Option<u64>>);
    *game.memo.shared::<AllLayouts>().0.get_or_init(|| {
        let tables: any_width!(Tables) = at_width!(game, Tables::new(game));
        each_width!(&tables, tables => Counter::new().count(tables, &Clues::new(tables), AMPLE_WORK))
    })
}

impl<B: Bits> Sums<'_, B> {
    /// Tries each ship on the first wound. Like the other steps it returns the layouts that it
    /// found, times `ways`.
    fn cover(&mut self, rest: &Remainder<B>, ways: u64) -> Option<u64> {
        if rest.wounds.is_empty() {
            return self.untouched(rest.free, self.tables.board, rest.afloat, ways);
        }
        let wound = rest.wounds.first_index();
        let mut total = 0;
        for class in rest.afloat.classes() {
            let ships = &self.tables.classes[class].through[wound];
            self.spend(ships.len())?;
            for ship in ships {
                if rest.admits(ship) {
                    let layouts = self.cover(&rest.with(class, ship), ways)?;
                    self.add(ship.cells & !rest.wounds, layouts);
                    total += layouts;
                }
            }
        }
        Some(total)
    }

    /// Counts the ways to put `fleet` in `free`. Equal ships are placed in reading order, so those
    /// of the largest class must be anchored in `starts`.
    fn untouched(&mut self, free: B, starts: B, fleet: ShipCounts, ways: u64) -> Option<u64> {
        tuned!(move || {
            let (tables, singles) = (self.tables, self.tables.singles(fleet));
            let has_formula = tables.touch == Touch::Any && tables.shape == Shape::Straight;
            match fleet.len() - singles {
                0 => self.singles(free, singles, ways),
                2..=lines::MOST_SHIPS if has_formula => self.by_formula(free, starts, fleet, ways),
                2 if singles == 0 => self.last_two(free, starts, fleet, ways),
                _ => self.place_largest(free, starts, fleet, ways),
            }
        })
    }

    #[inline(always)]
    fn place_largest(&mut self, free: B, starts: B, fleet: ShipCounts, ways: u64) -> Option<u64> {
        let class = fleet.largest()?;
        let others = fleet.without(class);
        let mut total = 0;
        for form in &self.tables.classes[class].forms {
            let anchors = form.anchors_in(free) & starts;
            self.spend(anchors.len())?;
            for anchor in anchors.iter() {
                let work_before = self.work_left;
                let ship = &form.placements[anchor];
                let free = free & !ship.berth;
                let layouts = match (others.largest(), others.count(class)) {
                    (None, _) => self.find(1, ways)?,
                    (_, 0) => self.untouched(free, self.tables.board, others, ways)?,
                    _ => self.untouched(free, B::after(anchor), others, ways)?,
                };
                // The first placement shows what the others will cost.
                if total == 0 {
                    let forecast = (work_before - self.work_left) * anchors.len();
                    (forecast / HOPELESS <= work_before).then_some(())?;
                }
                self.add_ship(anchor, &form.offsets, layouts);
                total += layouts;
            }
        }
        Some(total)
    }

    /// Each placement of either ship lies in as many layouts as it leaves places for the other.
    #[inline(always)]
    fn last_two(&mut self, free: B, starts: B, fleet: ShipCounts, ways: u64) -> Option<u64> {
        let tables = self.tables;
        let first = fleet.largest()?;
        let second = fleet.without(first).largest()?;
        let is_twin = first == second;
        let starts_of = |class| if class == first { starts } else { tables.board };
        // Every layout is met once from each of its ships, which is put right at the end.
        let mut twice = 0u64;
        for (class, other) in [(first, second), (second, first)] {
            let others = &tables.classes[other];
            for form in &tables.classes[class].forms {
                let anchors = form.anchors_in(free) & starts_of(class);
                self.spend(anchors.len() * others.forms.len() * others.size)?;
                for anchor in anchors.iter() {
                    let room = free & !form.placements[anchor].berth;
                    let layouts = others.count_in(room, starts_of(other)) as u64;
                    let layouts = self.find(layouts, ways)?;
                    self.add_ship(anchor, &form.offsets, layouts);
                    twice += layouts;
                }
            }
            if is_twin {
                break;
            }
        }
        self.found -= twice / 2;
        Some(twice / 2)
    }

    #[inline(always)]
    fn add_ship(&mut self, anchor: usize, offsets: &[usize], layouts: u64) {
        self.cells[anchor % 256] += layouts;
        for offset in offsets {
            self.cells[(anchor + offset) % 256] += layouts;
        }
    }

    /// Counts straight ships that may touch. One-cell ships go anywhere that the others leave.
    #[inline(always)]
    fn by_formula(&mut self, free: B, starts: B, fleet: ShipCounts, ways: u64) -> Option<u64> {
        let tables = self.tables;
        let singles = tables.singles(fleet);
        let mut ships = [lines::Ship::default(); lines::MOST_SHIPS];
        let (mut count, mut orders, mut taken) = (0, 1, 0);
        let is_long = |&class: &usize| tables.classes[class].size > 1;
        for class in fleet.classes().filter(is_long) {
            let is_largest = count == 0;
            let starts = if is_largest { starts } else { tables.board };
            for copy in 1..=fleet.count(class) {
                ships[count] = lines::Ship::new(&tables.classes[class], free, starts);
                taken += tables.classes[class].size;
                orders *= copy as u32;
                count += 1;
            }
        }
        self.spend(lines::work(count, tables.size))?;
        let covers = self.lines.covers(tables.size, &ships[..count], orders);
        let layouts = covers.iter().map(|&n| u64::from(n)).sum::<u64>() / taken as u64;
        let Some(water) = free.len().checked_sub(taken + singles) else {
            return Some(0);
        };
        let spare = water + singles;
        let each = choose(spare, singles)?.checked_mul(ways)?;
        let total = layouts.checked_mul(each)?;
        self.found = self.found.checked_add(total)?;
        for (sum, &cover) in self.cells.iter_mut().zip(covers) {
            *sum += u64::from(cover) * each;
        }
        if singles > 0 {
            let on_one_cell = choose(spare - 1, singles - 1)? * ways;
            for cell in free.iter() {
                self.cells[cell] += (layouts - u64::from(covers[cell])) * on_one_cell;
            }
        }
        Some(total)
    }
}
