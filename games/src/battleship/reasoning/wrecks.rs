//! Which hits belong to sunk ships. A sinking never says, and ships that touch can leave it open.

use crate::battleship::rules::options::LONGEST_SIDE;
use crate::battleship::rules::ruleset::Rules;
use crate::battleship::{Cells, Touch};
use crate::bits::Bits;

/// Past this many explanations they are merged, which loses knowledge but never the truth.
const MOST_EXPLANATIONS: usize = 32;

/// One way to explain the sinkings so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// The cells of the sunk ships.
    pub wrecks: Cells,
    /// The number of ships afloat, by size.
    pub afloat: [u8; LONGEST_SIDE + 1],
    /// The sizes in `afloat`, one bit each.
    sizes: u32,
}

impl Explanation {
    /// The sizes of the ships afloat, smallest first, once each.
    #[inline(always)]
    pub fn sizes(&self) -> impl Iterator<Item = usize> + use<> {
        u64::from(self.sizes).iter()
    }

    /// The size of the largest ship afloat.
    pub fn largest(&self) -> usize {
        (self.sizes | 1).ilog2() as usize
    }

    fn add_wreck(&mut self, ship: Cells, length: usize) {
        self.wrecks |= ship;
        self.afloat[length] -= 1;
        self.sizes ^= u32::from(self.afloat[length] == 0) << length;
    }

    fn with_wreck(mut self, ship: Cells, length: usize) -> Self {
        self.add_wreck(ship, length);
        self
    }

    /// What both agree on: the hits that are surely sunk, and the ships perhaps afloat.
    fn merge(self, other: &Self) -> Self {
        Self {
            wrecks: self.wrecks & other.wrecks,
            afloat: std::array::from_fn(|length| self.afloat[length].max(other.afloat[length])),
            sizes: self.sizes | other.sizes,
        }
    }
}

/// Every explanation of the sinkings so far. There is always at least one.
#[derive(Clone)]
pub(crate) struct Explanations {
    start: Explanation,
    pub all: Vec<Explanation>,
    next: Vec<Explanation>,
    /// What all of them agree on.
    pub common: Explanation,
}

impl Explanations {
    pub fn new(rules: &Rules) -> Self {
        let mut start = Explanation::default();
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

    /// Takes in the sinking at `bit`. The ship lies within `hits`, those made up to that shot.
    #[inline(always)]
    pub fn sink(&mut self, rules: &Rules, bit: usize, told_length: Option<u8>, hits: Cells) {
        let told = told_length.map_or(u32::MAX, |n| 1u32.unbounded_shl(n.into()));
        // Mostly there is one explanation, and one place for the ship.
        if let ([only], Some(length)) = (&mut self.all[..], told_length.map(usize::from))
            && (rules.touch == Touch::Any && only.sizes & told != 0)
        {
            // If the answers are true and there are just that many wounds, they are the ship.
            let mut ship = hits - only.wrecks;
            if ship.count() != length {
                let (wounds, places) = (ship, rules.placements_on(length, bit));
                ship = places.fold(Cells::EMPTY, |all, place| {
                    all | place.only_if(place.is_within(wounds))
                });
            }
            if ship.count() == length {
                only.add_wreck(ship, length);
                return self.common.add_wreck(ship, length);
            }
        }
        self.next.clear();
        for explanation in &self.all {
            let (hits, sizes) = (hits - explanation.wrecks, explanation.sizes & told);
            if rules.touch != Touch::Any {
                let ship = hits.joined_to(Cells::at(bit));
                if ship.count() <= LONGEST_SIDE && sizes >> ship.count() & 1 == 1 {
                    self.next.push(explanation.with_wreck(ship, ship.count()));
                }
                continue;
            }
            for length in u64::from(sizes).iter() {
                for ship in rules.placements_on(length, bit) {
                    if ship.is_within(hits) {
                        self.next.push(explanation.with_wreck(ship, length));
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
        all.sort_unstable_by_key(|explanation| (explanation.wrecks, explanation.afloat));
        all.dedup();
        // No explanation is left only after a false answer, as a person may give.
        let first = *all.first().unwrap_or(&before);
        self.common = all.iter().fold(first, Explanation::merge);
        self.common.wrecks |= Cells::at(bit);
        if !(1..=MOST_EXPLANATIONS).contains(&all.len()) {
            all.clear();
            all.push(self.common);
        }
    }
}
