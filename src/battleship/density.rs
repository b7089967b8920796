//! Placement density: the number of ways in which the ships afloat can cover each cell.

use super::options::LONGEST_SIDE;
use super::{Cells, Chart, Shape, Touch};

/// The binary digits that are enough for the counts of the usual fleets, and of any fleet.
const FEW_DIGITS: usize = 6;
const MANY_DIGITS: usize = 16;

/// A count for every cell at once: set `d` holds the cells whose count has binary digit `d`.
struct Counts<const DIGITS: usize>([Cells; DIGITS]);

impl<const DIGITS: usize> Counts<DIGITS> {
    const ZERO: Self = Self([Cells::EMPTY; DIGITS]);

    /// Counts each of `cells` once.
    #[inline(always)]
    fn add(&mut self, cells: Cells) {
        self.carry::<0>(cells);
    }

    /// As two calls of [`add`](Self::add), for little more than the price of one.
    #[inline(always)]
    fn add_both(&mut self, a: Cells, b: Cells) {
        let (ones, either) = (self.0[0], a ^ b);
        self.0[0] = ones ^ either;
        self.carry::<1>((a & b) | (ones & either));
    }

    #[inline(always)]
    fn carry<const FROM: usize>(&mut self, mut carry: Cells) {
        for digit in &mut self.0[FROM..DIGITS - 1] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        // The top digit sticks, so that an overflow cannot bring a count back to zero.
        self.0[DIGITS - 1] |= carry;
    }

    /// The cells of `among` with the highest count, unless that is zero.
    #[inline(always)]
    fn highest(&self, among: Cells) -> Cells {
        let mut best = among & self.0.iter().fold(Cells::EMPTY, |all, &digit| all | digit);
        for &digit in self.0.iter().rev() {
            if best.meets(digit) {
                best &= digit;
            }
        }
        best
    }
}

impl Chart {
    /// The open cells that the most placements of the ships afloat cover. Each ship is counted as
    /// if it were alone, and a placement may cover wounded hits but need not.
    #[inline(always)]
    pub fn densest(&self) -> Cells {
        match self.rules.most_cover >> FEW_DIGITS {
            0 => self.count_all::<FEW_DIGITS>(),
            _ => self.count_all::<MANY_DIGITS>(),
        }
    }

    /// As [`densest`](Self::densest), but over only those placements that explain the most wounded
    /// hits. It is empty if no ship afloat can cover any.
    #[inline(always)]
    pub fn densest_leads(&self) -> Cells {
        if self.wounded().is_empty() {
            return Cells::EMPTY;
        }
        match self.rules.most_cover >> FEW_DIGITS {
            0 => self.count_wounded::<FEW_DIGITS>(),
            _ => self.count_wounded::<MANY_DIGITS>(),
        }
    }

    #[inline(always)]
    fn count_all<const DIGITS: usize>(&self) -> Cells {
        let mut counts = Counts::<DIGITS>::ZERO;
        match self.rules.shape {
            Shape::Straight => self.count_straight(&mut counts),
            Shape::Bent => self.count_bent(&mut counts),
        }
        counts.highest(self.open())
    }

    #[inline(always)]
    fn count_straight<const DIGITS: usize>(&self, counts: &mut Counts<DIGITS>) {
        let fleet = &self.readings.common;
        let free = self.open() | self.wounded();
        let (mut starts_across, mut starts_down) = (free, free);
        // A one-cell ship adds the same to every cell, so it only needs to make them count.
        if fleet.afloat[1] > 0 {
            counts.add(free);
        }
        for length in 2..=fleet.largest().min(LONGEST_SIDE) {
            starts_across &= starts_across.left();
            starts_down &= starts_down.up();
            for _ in 0..fleet.afloat[length] {
                let (mut across, mut down) = (starts_across, starts_down);
                counts.add_both(across, down);
                for _ in 1..length {
                    (across, down) = (across.right(), down.down());
                    counts.add_both(across, down);
                }
            }
        }
    }

    #[inline(always)]
    fn count_bent<const DIGITS: usize>(&self, counts: &mut Counts<DIGITS>) {
        let fleet = &self.readings.common;
        let free = self.open() | self.wounded();
        for length in fleet.sizes() {
            let ships = if length == 1 { 1 } else { fleet.afloat[length] };
            for form in &self.rules.forms[length] {
                let corners = form.corners_within(free);
                for _ in 0..ships {
                    for &bit in &form.bits {
                        counts.add(corners.shifted_on(bit));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn count_wounded<const DIGITS: usize>(&self) -> Cells {
        let rules = &*self.rules;
        let mut counts = Counts::<DIGITS>::ZERO;
        let mut fewest_left = usize::MAX;
        for reading in self.readings.all() {
            let wounded = self.hits - reading.wrecks;
            let mut free = self.open() | wounded;
            // Each placement is met at its first hit, and leaves all earlier ones unexplained.
            for (earlier, bit) in wounded.bits().enumerate() {
                if earlier > fewest_left {
                    break;
                }
                for length in reading.sizes() {
                    for ship in rules.placements_on(length, bit) {
                        if !ship.is_within(free) || ship.is_within(wounded) {
                            continue;
                        }
                        let unexplained = wounded - ship;
                        let left = match unexplained.is_empty() {
                            true => 0,
                            false if fewest_left == 0 => continue,
                            false if self.would_touch(ship, unexplained) => continue,
                            false => unexplained.len(),
                        };
                        if left < fewest_left {
                            (counts, fewest_left) = (Counts::ZERO, left);
                        }
                        if left == fewest_left {
                            (0..reading.afloat[length]).for_each(|_| counts.add(ship));
                        }
                    }
                }
                free -= Cells::at(bit);
            }
        }
        counts.highest(self.open())
    }

    #[inline(always)]
    fn would_touch(&self, ship: Cells, other_hits: Cells) -> bool {
        self.rules.touch != Touch::Any && self.rules.berth(ship).meets(other_hits)
    }
}
