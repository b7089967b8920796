//! Which hits belong to sunk ships. A sinking never says, and ships that touch can leave it open.

use super::options::LONGEST_SIDE;
use super::rules::Rules;
use super::{Cells, Touch};
use crate::bits::Bits;

/// Past this many readings they are merged, which loses knowledge but never the truth.
const MOST_READINGS: usize = 32;

/// One way to explain the sinkings so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reading {
    /// The cells of the sunk ships.
    pub wrecks: Cells,
    /// The number of ships afloat, by size.
    pub afloat: [u8; LONGEST_SIDE + 1],
    /// The sizes in `afloat`, one bit each.
    sizes: u32,
}

impl Reading {
    /// The sizes of the ships afloat, smallest first, once each.
    #[inline(always)]
    pub fn sizes(&self) -> impl Iterator<Item = usize> + use<> {
        u64::from(self.sizes).iter()
    }

    /// The size of the largest ship afloat.
    #[inline(always)]
    pub fn largest(&self) -> usize {
        (self.sizes | 1).ilog2() as usize
    }

    #[inline(always)]
    fn with_wreck(mut self, ship: Cells, length: usize) -> Self {
        self.wrecks |= ship;
        self.afloat[length] -= 1;
        self.sizes ^= u32::from(self.afloat[length] == 0) << length;
        self
    }

    /// What both readings agree on: the hits that are surely sunk, and the ships perhaps afloat.
    fn merge(self, other: &Self) -> Self {
        Self {
            wrecks: self.wrecks & other.wrecks,
            afloat: std::array::from_fn(|length| self.afloat[length].max(other.afloat[length])),
            sizes: self.sizes | other.sizes,
        }
    }
}

/// Every reading of the sinkings so far. There is always at least one.
#[derive(Clone)]
pub(super) struct Readings {
    start: Reading,
    all: Vec<Reading>,
    next: Vec<Reading>,
    /// What all of them agree on.
    pub common: Reading,
}

impl Readings {
    pub fn new(rules: &Rules) -> Self {
        let mut start = Reading::default();
        for &length in &rules.fleet {
            start.afloat[length] += 1;
            start.sizes |= 1 << length;
        }
        Self {
            start,
            all: vec![start],
            next: Vec::new(),
            common: start,
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        self.all.clear();
        self.all.push(self.start);
        self.common = self.start;
    }

    #[inline(always)]
    pub fn all(&self) -> &[Reading] {
        &self.all
    }

    /// Takes in the sinking at `bit`. The ship lies within `hits`, those made up to that shot.
    #[inline(always)]
    pub fn sink(&mut self, rules: &Rules, bit: usize, told_length: Option<u8>, hits: Cells) {
        let told = told_length.map_or(u32::MAX, |n| 1u32.unbounded_shl(n.into()));
        self.next.clear();
        for reading in &self.all {
            let (hits, sizes) = (hits - reading.wrecks, reading.sizes & told);
            if rules.touch != Touch::Any {
                let ship = hits.joined_to(Cells::at(bit));
                if ship.len() <= LONGEST_SIDE && sizes >> ship.len() & 1 == 1 {
                    self.next.push(reading.with_wreck(ship, ship.len()));
                }
                continue;
            }
            for length in u64::from(sizes).iter() {
                for ship in rules.placements_on(length, bit) {
                    if ship.is_within(hits) {
                        self.next.push(reading.with_wreck(ship, length));
                    }
                }
            }
        }
        std::mem::swap(&mut self.all, &mut self.next);
        match self.all[..] {
            [only] => self.common = only,
            _ => self.reconcile(bit),
        }
    }

    #[cold]
    fn reconcile(&mut self, bit: usize) {
        let (before, all) = (self.common, &mut self.all);
        all.sort_unstable_by_key(|reading| (reading.wrecks, reading.afloat));
        all.dedup();
        // No reading is left only after a false answer, as a person may give.
        self.common = all
            .iter()
            .fold(*all.first().unwrap_or(&before), Reading::merge);
        self.common.wrecks |= Cells::at(bit);
        if !(1..=MOST_READINGS).contains(&all.len()) {
            all.clear();
            all.push(self.common);
        }
    }
}
