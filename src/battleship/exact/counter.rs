//! Counts the layouts that fit the evidence, in all and by cell.
//!
//! Only ships that cover a hit are placed one by one. The untouched ones are counted in bulk where
//! the rules allow: see `lines` and `singles`.

use super::bits::Bits;
use super::evidence::{Evidence, Remainder};
use super::lines::{self, Lines};
use super::tables::{Fleet, Tables};
use crate::battleship::{Shape, Touch};
use crate::cpu::tuned;

/// The work that a call costs beside its loops.
const CALL: usize = 4;
/// A count is given up early if it looks like taking this many times the work that is left.
const HOPELESS: usize = 4;

/// The counts so far, and the work that may still be spent on them. A unit of work is about one
/// placement looked at.
#[derive(Clone)]
pub(super) struct Counter {
    /// By cell, the layouts with a ship there. Only cells that were not shot are kept up.
    pub cells: [u64; 256],
    /// The layouts found so far, which no other count can exceed.
    found: u64,
    work_left: usize,
    lines: Lines,
}

impl Counter {
    pub fn new() -> Self {
        Self {
            cells: [0; 256],
            found: 0,
            work_left: 0,
            lines: Lines::default(),
        }
    }

    /// The number of layouts, or `None` if it takes more than `work` or more than 64 bits.
    #[inline]
    pub fn count<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        evidence: &Evidence<B>,
        work: usize,
    ) -> Option<u64> {
        self.cells[..tables.size.area()].fill(0);
        (self.found, self.work_left) = (0, work);
        evidence.is_complete().then_some(())?;
        for (rest, ways) in evidence.remainders() {
            self.cover(tables, &rest, ways)?;
        }
        Some(self.found)
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work + CALL)?;
        Some(())
    }

    /// Records `layouts` new layouts, each of which stands for `ways`, and returns the product.
    /// It comes before any addition to `cells`, which therefore cannot overflow.
    #[inline(always)]
    pub fn find(&mut self, layouts: u64, ways: u64) -> Option<u64> {
        let layouts = layouts.checked_mul(ways)?;
        self.found = self.found.checked_add(layouts).filter(|&n| n < u64::MAX)?;
        Some(layouts)
    }

    /// Takes back layouts that were found more than once.
    #[inline(always)]
    pub fn unfind(&mut self, layouts: u64) {
        self.found -= layouts;
    }

    #[inline(always)]
    pub fn add<B: Bits>(&mut self, cells: B, layouts: u64) {
        for cell in cells.iter() {
            self.cells[cell % 256] += layouts;
        }
    }

    /// Tries each ship on the first wound. Like the other steps it returns the layouts that it
    /// found, times `ways`.
    fn cover<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        rest: &Remainder<B>,
        ways: u64,
    ) -> Option<u64> {
        if rest.wounds.is_empty() {
            return self.untouched(tables, rest.free, tables.board, rest.afloat, ways);
        }
        let wound = rest.wounds.lowest();
        let mut total = 0;
        for kind in rest.afloat.kinds() {
            let ships = &tables.kinds[kind].through[wound];
            self.spend(ships.len())?;
            for ship in ships {
                if rest.admits(ship) {
                    let layouts = self.cover(tables, &rest.with(kind, ship), ways)?;
                    self.add(ship.cells & !rest.wounds, layouts);
                    total += layouts;
                }
            }
        }
        Some(total)
    }

    /// Counts the ways to put `fleet` in `free`. Equal ships are placed in reading order, so those
    /// of the largest kind must be anchored in `starts`.
    fn untouched<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        free: B,
        starts: B,
        fleet: Fleet,
        ways: u64,
    ) -> Option<u64> {
        tuned!(|| {
            let singles = tables.singles(fleet);
            let has_formula = tables.touch == Touch::Any && tables.shape == Shape::Straight;
            match fleet.len() - singles {
                0 => self.singles(tables, free, singles, ways),
                2..=lines::MOST_SHIPS if has_formula => {
                    self.by_formula(tables, free, starts, fleet, ways)
                }
                2 if singles == 0 => self.last_two(tables, free, starts, fleet, ways),
                _ => self.place_largest(tables, free, starts, fleet, ways),
            }
        })
    }

    #[inline(always)]
    fn place_largest<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        free: B,
        starts: B,
        fleet: Fleet,
        ways: u64,
    ) -> Option<u64> {
        let kind = fleet.largest()?;
        let others = fleet.without(kind);
        let mut total = 0;
        for form in &tables.kinds[kind].forms {
            let anchors = form.anchors_in(free) & starts;
            self.spend(anchors.len())?;
            for anchor in anchors.iter() {
                let work_before = self.work_left;
                let ship = &form.placements[anchor];
                let free = free & !ship.berth;
                let layouts = match (others.largest(), others.count(kind)) {
                    (None, _) => self.find(1, ways)?,
                    (_, 0) => self.untouched(tables, free, tables.board, others, ways)?,
                    _ => self.untouched(tables, free, B::after(anchor), others, ways)?,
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
    fn last_two<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        free: B,
        starts: B,
        fleet: Fleet,
        ways: u64,
    ) -> Option<u64> {
        let first = fleet.largest()?;
        let second = fleet.without(first).largest()?;
        let is_twin = first == second;
        let starts_of = |kind| if kind == first { starts } else { tables.board };
        // Every layout is met once from each of its ships, which is put right at the end.
        let mut twice = 0u64;
        for (kind, other) in [(first, second), (second, first)] {
            let others = &tables.kinds[other];
            for form in &tables.kinds[kind].forms {
                let anchors = form.anchors_in(free) & starts_of(kind);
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
        self.unfind(twice / 2);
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
    fn by_formula<B: Bits>(
        &mut self,
        tables: &Tables<B>,
        free: B,
        starts: B,
        fleet: Fleet,
        ways: u64,
    ) -> Option<u64> {
        let singles = tables.singles(fleet);
        let mut ships = [lines::Ship::default(); lines::MOST_SHIPS];
        let (mut count, mut orders, mut taken) = (0, 1, 0);
        for kind in fleet.kinds().filter(|&kind| tables.kinds[kind].size > 1) {
            let is_largest = count == 0;
            let starts = if is_largest { starts } else { tables.board };
            for copy in 1..=fleet.count(kind) {
                ships[count] = lines::Ship::new(&tables.kinds[kind], free, starts);
                taken += tables.kinds[kind].size;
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
        let each = super::singles::choose(spare, singles)?.checked_mul(ways)?;
        let total = layouts.checked_mul(each)?;
        self.found = self.found.checked_add(total)?;
        for (sum, &cover) in self.cells.iter_mut().zip(covers) {
            *sum += u64::from(cover) * each;
        }
        if singles > 0 {
            let on_one_cell = super::singles::choose(spare - 1, singles - 1)? * ways;
            for cell in free.iter() {
                self.cells[cell] += (layouts - u64::from(covers[cell])) * on_one_cell;
            }
        }
        Some(total)
    }
}
