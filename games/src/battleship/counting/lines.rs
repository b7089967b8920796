//! Counts up to four straight ships that may touch, by a formula instead of a search.
//!
//! Inclusion and exclusion over the pairs that overlap gives a sum over clusters of overlapping
//! ships (Mayer's expansion). Two facts about lines on a grid turn it into sums of shifted arrays:
//!
//! - Lines that overlap in pairs all share a stretch, and a stretch has one more cell than it has
//!   links between cells. So "these all overlap" is their shared cells minus their shared links.
//! - A cluster then counts as a sum over trees of such meetings, with the factor `-(n - 2)!` for a
//!   meeting of `n` ships. The one exception among four ships is a ring like `#`, which needs one
//!   more.
//!
//! A group of ships is a bit mask. All sums wrap, and are right in the end because the results are
//! below 2^32.

use super::tables::ShipClass;
use crate::Size;
use crate::bits::Bits;
use crate::cpu::tuned;

/// The most ships that the formula takes.
pub(crate) const MOST_SHIPS: usize = 4;
const GROUPS: usize = 1 << MOST_SHIPS;
/// The longest ship.
const LONGEST: usize = 16;
/// The lanes that hold a 10x10 board, and those that hold any.
const FEW_LANES: usize = 104;
const ALL_LANES: usize = 256;

/// About what the formula costs, in the counter's units of work.
pub(crate) fn work(ships: usize, size: Size) -> usize {
    let is_small = size.area() <= FEW_LANES;
    let lanes = if is_small { FEW_LANES } else { ALL_LANES };
    lanes << (3 * ships - 5)
}

/// A ship and the places that are open to it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ship {
    length: usize,
    /// The anchors as bits, across and down.
    anchors: [[u8; ALL_LANES / 8]; 2],
}

impl Ship {
    #[inline(always)]
    pub fn new<B: Bits>(class: &ShipClass<B>, free: B, starts: B) -> Self {
        let mut anchors = [[0; ALL_LANES / 8]; 2];
        for form in &class.forms {
            let open = form.anchors_in(free) & starts;
            anchors[usize::from(form.offsets[0] > 1)] = std::array::from_fn(|at| open.byte(at));
        }
        Self {
            length: class.size,
            anchors,
        }
    }
}

/// Scratch space for the formula, made on first use.
#[derive(Default)]
pub(crate) struct Lines {
    few: Option<Scratch<FEW_LANES>>,
    all: Option<Scratch<ALL_LANES>>,
}

impl Clone for Lines {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lines {
    /// By cell, the layouts of `ships` that cover it, when each layout is met in `orders` orders.
    pub fn covers(&mut self, size: Size, ships: &[Ship], orders: u32) -> &[u32] {
        let steps = [1, size.width()];
        if size.area() <= FEW_LANES {
            let scratch = self.few.get_or_insert_with(Scratch::new);
            scratch.covers(steps, ships, orders)
        } else {
            let scratch = self.all.get_or_insert_with(Scratch::new);
            scratch.covers(steps, ships, orders)
        }
    }
}

/// A number for each cell, with zeros on both sides so that it can be read at a shift.
#[derive(Clone)]
#[repr(align(32))]
struct Padded<const N: usize>([[u32; N]; 3]);

impl<const N: usize> Padded<N> {
    const ZERO: Self = Self([[0; N]; 3]);

    fn lanes(&mut self) -> &mut [u32; N] {
        &mut self.0[1]
    }

    fn from(&self, start: usize) -> &[u32; N] {
        let rest = &self.0.as_flattened()[start..];
        rest.first_chunk().unwrap_or(&self.0[0])
    }

    /// For each cell, the number of the cell that lies `by` further on.
    fn ahead(&self, by: usize) -> &[u32; N] {
        self.from(N + by.min(N))
    }

    fn behind(&self, by: usize) -> &[u32; N] {
        self.from(N.saturating_sub(by))
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [u32; N], term: &[u32; N]) {
    for at in 0..N {
        sum[at] = sum[at].wrapping_add(term[at]);
    }
}

#[inline(always)]
fn add_product<const N: usize>(sum: &mut [u32; N], left: &[u32; N], right: &[u32; N]) {
    for at in 0..N {
        sum[at] = sum[at].wrapping_add(left[at].wrapping_mul(right[at]));
    }
}

/// The members of a group.
fn members(group: usize) -> impl Iterator<Item = usize> {
    (group as u64).iter()
}

/// The smaller groups within `group` that hold its first member.
fn leading_parts(group: usize) -> impl Iterator<Item = usize> {
    let first = group & group.wrapping_neg();
    (1..group).filter(move |part| part & !group == 0 && part & first != 0)
}

/// The place of the cells among the three sites, after the links across and down.
const CELLS: usize = 2;

struct Scratch<const N: usize> {
    /// By ship, group and direction: for each anchor, the trees that hang the group on the ship.
    trees: Vec<[[Padded<N>; 2]; GROUPS]>,
    /// Likewise, only the trees that hang on it through a single meeting.
    branches: Vec<[[[u32; N]; 2]; GROUPS]>,
    /// By group and site: the trees of the group whose root lies on the site.
    roots: Vec<[[u32; N]; 3]>,
    /// By group and site: the ways that the group joins a meeting there, the logarithm of
    /// `1 - roots`.
    meetings: Vec<[[u32; N]; 3]>,
    /// By ship, direction and reach: the placements that cover a cell and the one so far on.
    spans: Vec<[[Padded<N>; LONGEST]; 2]>,
    /// Likewise: the ways that the other three close a ring with such a span.
    closings: Vec<[[[u32; N]; LONGEST]; 2]>,
    scratch: Vec<Padded<N>>,
    covers: [u32; N],
}

impl<const N: usize> Scratch<N> {
    fn new() -> Self {
        let pair = || [Padded::ZERO; 2];
        Self {
            trees: vec![std::array::from_fn(|_| pair()); MOST_SHIPS],
            branches: vec![[[[0; N]; 2]; GROUPS]; MOST_SHIPS],
            roots: vec![[[0; N]; 3]; GROUPS],
            meetings: vec![[[0; N]; 3]; GROUPS],
            spans: vec![[[Padded::ZERO; LONGEST], [Padded::ZERO; LONGEST]]; MOST_SHIPS],
            closings: vec![[[[0; N]; LONGEST]; 2]; MOST_SHIPS],
            scratch: vec![Padded::ZERO; 3],
            covers: [0; N],
        }
    }

    fn covers(&mut self, steps: [usize; 2], ships: &[Ship], orders: u32) -> &[u32] {
        tuned!(|| {
            self.open_anchors(ships);
            let all = (1 << ships.len()) - 1;
            for group in 1..all {
                self.meet(steps, ships, group);
                for ship in members(all - group) {
                    self.hang(steps, ship, ships[ship].length, group);
                }
            }
            if ships.len() == MOST_SHIPS {
                self.close_rings(steps, ships);
            }
            self.sum_up(steps, ships);
            self.divide(orders);
        });
        &self.covers
    }

    #[inline(always)]
    fn open_anchors(&mut self, ships: &[Ship]) {
        for (ship, trees) in ships.iter().zip(&mut self.trees) {
            for (bytes, open) in ship.anchors.iter().zip(&mut trees[0]) {
                for (&byte, lanes) in bytes.iter().zip(open.lanes().as_chunks_mut::<8>().0) {
                    *lanes = std::array::from_fn(|bit| u32::from(u32::from(byte) & 1 << bit != 0));
                }
            }
        }
    }

    /// Fills `roots` and `meetings` for `group`, and leaves in `scratch` what a ship collects from
    /// a cell with its link across, a cell with its link down, and a cell alone.
    #[inline(always)]
    fn meet(&mut self, steps: [usize; 2], ships: &[Ship], group: usize) {
        let roots = &mut self.roots[group];
        *roots = [[0; N]; 3];
        for root in members(group) {
            let links = ships[root].length - 1;
            for (way, trees) in self.trees[root][group - (1 << root)].iter().enumerate() {
                let mut sum = *trees.behind(0);
                for link in 1..links {
                    add(&mut sum, trees.behind(link * steps[way]));
                }
                add(&mut roots[way], &sum);
                add(&mut sum, trees.behind(links * steps[way]));
                add(&mut roots[CELLS], &sum);
            }
        }
        for (site, roots) in self.roots[group].iter().enumerate() {
            let mut sum = [0; N];
            for at in 0..N {
                sum[at] = roots[at].wrapping_neg();
            }
            for part in leading_parts(group) {
                let others = &self.roots[group - part][site];
                add_product(&mut sum, &self.meetings[part][site], others);
            }
            self.meetings[group][site] = sum;
        }
        let meetings = &self.meetings[group];
        for (links, collected) in meetings[..CELLS].iter().zip(&mut self.scratch) {
            let collected = collected.lanes();
            for at in 0..N {
                collected[at] = meetings[CELLS][at].wrapping_sub(links[at]);
            }
        }
        *self.scratch[CELLS].lanes() = meetings[CELLS];
    }

    /// Fills `branches` and `trees` for `ship` and the group that has just met.
    #[inline(always)]
    fn hang(&mut self, steps: [usize; 2], ship: usize, length: usize, group: usize) {
        let (trees, branches) = (&mut self.trees[ship], &mut self.branches[ship]);
        for (way, step) in steps.into_iter().enumerate() {
            let mut sum = *self.scratch[CELLS].ahead((length - 1) * step);
            for link in 0..length - 1 {
                add(&mut sum, self.scratch[way].ahead(link * step));
            }
            keep_open(&mut sum, &trees[0][way]);
            branches[group][way] = sum;
            for part in leading_parts(group) {
                let others = trees[group - part][way].ahead(0);
                add_product(&mut sum, &branches[part][way], others);
            }
            *trees[group][way].lanes() = sum;
        }
    }

    /// Adds the rings to each ship's trees of the other three.
    #[inline(always)]
    fn close_rings(&mut self, steps: [usize; 2], ships: &[Ship]) {
        let all = GROUPS - 1;
        for (ship, &Ship { length, .. }) in ships.iter().enumerate() {
            for (way, step) in steps.into_iter().enumerate() {
                let mut sum = [0; N];
                for reach in (1..length).rev() {
                    let open = &self.trees[ship][0][way];
                    add(&mut sum, open.behind((length - 1 - reach) * step));
                    *self.spans[ship][way][reach].lanes() = sum;
                    self.closings[ship][way][reach] = [0; N];
                }
            }
        }
        for [a, b, c, d] in [[0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2]] {
            for way in 0..2 {
                self.close_ring(steps, ships, way, [a, b], [c, d]);
                self.close_ring(steps, ships, way, [c, d], [a, b]);
            }
        }
        for (ship, &Ship { length, .. }) in ships.iter().enumerate() {
            for (way, step) in steps.into_iter().enumerate() {
                let mut rings = [0; N];
                *self.scratch[0].lanes() = [0; N];
                for reach in 1..length {
                    add(self.scratch[0].lanes(), &self.closings[ship][way][reach]);
                    let closed = self.scratch[0].ahead((length - 1 - reach) * step);
                    add(&mut rings, closed);
                }
                keep_open(&mut rings, &self.trees[ship][0][way]);
                add(self.trees[ship][all - (1 << ship)][way].lanes(), &rings);
            }
        }
    }

    /// Fills the `closings` of two `rails` that lie in direction `way`, crossed by two `rungs`.
    #[inline(always)]
    fn close_ring(
        &mut self,
        steps: [usize; 2],
        ships: &[Ship],
        way: usize,
        rails: [usize; 2],
        rungs: [usize; 2],
    ) {
        let reaches = |[a, b]: [usize; 2]| 1..ships[a].length.min(ships[b].length);
        for reach in reaches(rails) {
            for gap in reaches(rungs) {
                let [near, far] = rungs.map(|rung| &self.spans[rung][1 - way][gap]);
                let mut both = [0; N];
                add_product(&mut both, near.ahead(0), far.ahead(reach * steps[way]));
                add_product(&mut both, far.ahead(0), near.ahead(reach * steps[way]));
                *self.scratch[0].lanes() = both;
                let (both, gap) = (&self.scratch[0], gap * steps[1 - way]);
                for [rail, other] in [rails, [rails[1], rails[0]]] {
                    let other = &self.spans[other][way][reach];
                    let closings = &mut self.closings[rail][way][reach];
                    add_product(closings, both.ahead(0), other.ahead(gap));
                    add_product(closings, both.behind(gap), other.behind(gap));
                }
            }
        }
    }

    /// A placement's layouts are its trees of some others, times the layouts of the rest.
    #[inline(always)]
    fn sum_up(&mut self, steps: [usize; 2], ships: &[Ship]) {
        let all = (1 << ships.len()) - 1;
        let mut clusters = [0u32; GROUPS];
        let mut layouts = [0u32; GROUPS];
        for group in 1..all {
            let first = (group as u64).first_index();
            for trees in &self.trees[first][group - (1 << first)] {
                let sum = trees.ahead(0).iter().fold(0, |sum, &n| n.wrapping_add(sum));
                clusters[group] = clusters[group].wrapping_add(sum);
            }
            layouts[group] = leading_parts(group).fold(clusters[group], |sum, part| {
                sum.wrapping_add(clusters[part].wrapping_mul(layouts[group - part]))
            });
        }
        let mut covers = [0; N];
        for (ship, trees) in self.trees[..ships.len()].iter().enumerate() {
            let others = all - (1 << ship);
            for (way, step) in steps.into_iter().enumerate() {
                let mut sum = *trees[others][way].ahead(0);
                for group in (0..others).filter(|group| group & !others == 0) {
                    let rest = [layouts[others - group]; N];
                    add_product(&mut sum, trees[group][way].ahead(0), &rest);
                }
                *self.scratch[way].lanes() = sum;
                for cell in 0..ships[ship].length {
                    add(&mut covers, self.scratch[way].behind(cell * step));
                }
            }
        }
        self.covers = covers;
    }

    /// Divides by a factor of 24 that leaves no remainder, which a multiplication can do.
    #[inline(always)]
    fn divide(&mut self, orders: u32) {
        const THIRD: u32 = 0xaaaa_aaab;
        let odd_part = if orders.is_multiple_of(3) { THIRD } else { 1 };
        for cover in &mut self.covers {
            *cover = (*cover >> orders.trailing_zeros()).wrapping_mul(odd_part);
        }
    }
}

/// Clears the anchors at which `open` is 0 rather than 1.
#[inline(always)]
fn keep_open<const N: usize>(sum: &mut [u32; N], open: &Padded<N>) {
    let open = open.ahead(0);
    for at in 0..N {
        sum[at] &= open[at].wrapping_neg();
    }
}
