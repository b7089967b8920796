//! Placement density: the number of ways in which the ships afloat can cover each cell.

use std::array::from_fn;

use crate::Cell;
use crate::battleship::rules::cells::{BITS, bit_of};
use crate::battleship::rules::options::LONGEST_SIDE;
use crate::battleship::{Cells, Chart, Shape, Touch};
use crate::cpu::tuned;

/// The binary digits that are enough for the counts of the usual fleets, and of any fleet.
const FEW_DIGITS: usize = 6;
const MANY_DIGITS: usize = 16;

/// A count for every cell at once: set `d` holds the cells whose count has binary digit `d`.
/// The sets are plain words, so that the tuned copy takes each in one 256-bit register.
struct Counts<const DIGITS: usize>([[u64; 4]; DIGITS]);

impl<const DIGITS: usize> Counts<DIGITS> {
    const ZERO: Self = Self([[0; 4]; DIGITS]);

    /// Counts each of `cells` once.
    #[inline(always)]
    fn add(&mut self, cells: Cells) {
        self.carry::<0>(cells);
    }

    /// As two calls of [`add`](Self::add), for little more than the price of one.
    #[inline(always)]
    fn add_both(&mut self, a: Cells, b: Cells) {
        let twos = self.add_at(0, a, b);
        self.carry::<1>(twos);
    }

    /// Adds two sets to one digit, and returns what they carry to the next.
    #[inline(always)]
    fn add_at(&mut self, digit: usize, a: Cells, b: Cells) -> Cells {
        let (old, a, b) = (self.0[digit], a.words(), b.words());
        self.0[digit] = from_fn(|at| old[at] ^ a[at] ^ b[at]);
        Cells::from_words(from_fn(|at| a[at] & b[at] | old[at] & (a[at] ^ b[at])))
    }

    #[inline(always)]
    fn carry<const FROM: usize>(&mut self, carry: Cells) {
        let mut carry = carry.words();
        for digit in &mut self.0[FROM..DIGITS - 1] {
            let old = *digit;
            *digit = from_fn(|at| old[at] ^ carry[at]);
            carry = from_fn(|at| old[at] & carry[at]);
        }
        // The top digit sticks, so that an overflow cannot bring a count back to zero.
        self.0[DIGITS - 1] = from_fn(|at| self.0[DIGITS - 1][at] | carry[at]);
    }

    /// The cells of `among` with the highest count, unless that is zero.
    #[inline(always)]
    fn highest(&self, among: Cells) -> Cells {
        let digits = self.0.iter().map(|&words| Cells::from_words(words));
        let mut best = among & digits.clone().fold(Cells::EMPTY, |all, digit| all | digit);
        for digit in digits.rev() {
            best = (best & digit).or_else(best);
        }
        best
    }
}

impl Chart {
    /// The cells of `among` that the most placements of the ships afloat cover; none if they cover
    /// none. Each ship is counted as if it were alone, and may cover wounded hits but need not.
    #[inline(always)]
    pub fn densest(&self, among: Cells) -> Cells {
        // The counts are returned, since only then does the compiler keep them in vectors.
        match (self.rules.shape, self.rules.most_cover >> FEW_DIGITS) {
            (Shape::Straight, 0) => tuned!(|| self.count_straight::<FEW_DIGITS>()).highest(among),
            (Shape::Bent, 0) => tuned!(|| self.count_forms::<FEW_DIGITS>()).highest(among),
            _ => self.count_forms::<MANY_DIGITS>().highest(among),
        }
    }

    /// The open cells that have the fewest open cells in their berth. A one-cell ship is likeliest
    /// there, since it is least in the way of the other ships.
    #[inline(always)]
    pub fn sheltered(&self) -> Cells {
        let open = self.open();
        let (left, right) = (open.left(), open.right());
        let mut shut = Counts::<4>::ZERO;
        shut.add(open);
        if self.rules.touch != Touch::Any {
            shut.add_both(open - left, open - right);
            shut.add_both(open - open.up(), open - open.down());
        }
        if self.rules.touch == Touch::None {
            shut.add_both(open - left.up(), open - left.down());
            shut.add_both(open - right.up(), open - right.down());
        }
        shut.highest(open)
    }

    /// The open cells beside a wounded hit that the most placements cover, of those placements that
    /// explain the most wounded hits. It is empty if no ship afloat can cover any. Where ships are
    /// named, only the first wounded one counts, on its own hits.
    #[inline(always)]
    pub fn densest_leads(&self) -> Cells {
        let (wounded, open) = (self.wounded(), self.open());
        if wounded.is_empty() {
            return Cells::EMPTY;
        }
        if !self.named.is_empty() {
            return self.densest_of_named();
        }
        let beside = wounded.sides() & open;
        if let (Some(spokes), [fleet]) = (&self.rules.spokes, &self.explanations.all[..]) {
            let best = tuned!(|| spokes.densest(&fleet.afloat, wounded, open, beside));
            if !best.is_empty() {
                return best;
            }
        }
        self.densest_of_any_wounds(beside)
    }

    #[inline(always)]
    fn count_straight<const DIGITS: usize>(&self) -> Counts<DIGITS> {
        let mut counts = Counts::ZERO;
        let fleet = &self.explanations.common;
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
                // Two cells of the ship at a time, so that they share the long carry.
                for _ in 0..length / 2 {
                    let twos = counts.add_at(0, across, down);
                    (across, down) = (across.right(), down.down());
                    let more = counts.add_at(0, across, down);
                    (across, down) = (across.right(), down.down());
                    let fours = counts.add_at(1, twos, more);
                    counts.carry::<2>(fours);
                }
                if length % 2 == 1 {
                    counts.add_both(across, down);
                }
            }
        }
        counts
    }

    #[inline(always)]
    fn count_forms<const DIGITS: usize>(&self) -> Counts<DIGITS> {
        let mut counts = Counts::ZERO;
        let fleet = &self.explanations.common;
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
        counts
    }

    #[inline(never)]
    fn densest_of_any_wounds(&self, among: Cells) -> Cells {
        let rules = &*self.rules;
        let mut counts = [0u32; BITS];
        let mut fewest_left = usize::MAX;
        for explanation in &self.explanations.all {
            let wounded = self.hits - explanation.wrecks;
            let mut free = self.open() | wounded;
            // Each placement is met at its first hit, and leaves all earlier ones unexplained.
            for (earlier, bit) in wounded.bits().enumerate() {
                if earlier > fewest_left {
                    break;
                }
                for length in explanation.sizes() {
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
                            (counts, fewest_left) = ([0; BITS], left);
                        }
                        if left == fewest_left {
                            let ships = u32::from(explanation.afloat[length]);
                            (ship & among).bits().for_each(|bit| counts[bit] += ships);
                        }
                    }
                }
                free -= Cells::at(bit);
            }
        }
        let most = among.bits().fold(1, |most, bit| counts[bit].max(most));
        let is_densest = |&cell: &Cell| counts[bit_of(cell)] == most;
        among.iter().filter(is_densest).collect()
    }

    #[inline(never)]
    fn densest_of_named(&self) -> Cells {
        let mut ships = self.named.iter().zip(&self.rules.fleet);
        let Some((&hits, &length)) = ships.find(|(hits, _)| hits.meets(self.wounded())) else {
            return Cells::EMPTY;
        };
        let places = self
            .rules
            .placements_on(length, hits.bits().next().unwrap_or(0));
        let mut counts = Counts::<MANY_DIGITS>::ZERO;
        for ship in places.filter(|&ship| hits.is_within(ship)) {
            let fits =
                ship.is_within(self.open() | hits) && !self.would_touch(ship, self.hits - hits);
            counts.add(ship.only_if(fits));
        }
        counts.highest(hits.sides() & self.open())
    }

    fn would_touch(&self, ship: Cells, other_hits: Cells) -> bool {
        self.rules.touch != Touch::Any && self.rules.berth(ship).meets(other_hits)
    }
}
