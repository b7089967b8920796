//! The placements through one cell, as the bits of a single word: a short cut for small fleets.

use super::cells::BITS;
use super::shapes::Form;
use crate::battleship::Cells;

/// A *spoke* is one ship of the fleet, in one form, with one of its cells on a given *hub*. A set
/// of spokes is a `u64`.
pub(crate) struct Spokes {
    /// By `BITS + bit - hub`: the spokes that cover the cell at `bit`.
    covering: Box<[u64; 2 * BITS]>,
    /// By hub: the spokes that lie on the board, and all the cells that they cover.
    hubs: Box<[(u64, Cells); BITS]>,
    /// For each ship: its size, how many of that size come before it, and its spokes.
    ships: Vec<(usize, u8, u64)>,
}

impl Spokes {
    /// The tables, unless the fleet has more spokes than a word has bits. `forms` is by size.
    pub fn new(fleet: &[usize], forms: &[Vec<Form>]) -> Option<Self> {
        let mut spokes = Self {
            covering: Box::new([0; _]),
            hubs: Box::new([(0, Cells::EMPTY); _]),
            ships: Vec::new(),
        };
        let mut unused = (0..u64::BITS).map(|at| 1u64 << at);
        // A one-cell ship is never wounded.
        for &length in fleet.iter().filter(|&&length| length > 1) {
            let mut own = 0;
            for form in &forms[length] {
                for &on_hub in &form.bits {
                    let spoke = unused.next()?;
                    own |= spoke;
                    for &bit in &form.bits {
                        spokes.covering[BITS + bit - on_hub] |= spoke;
                    }
                    for corner in form.corners.bits() {
                        let (on_board, reach) = &mut spokes.hubs[corner + on_hub];
                        *on_board |= spoke;
                        *reach |= form.placed_at(corner);
                    }
                }
            }
            let twins = spokes.ships.iter().filter(|ship| ship.0 == length).count();
            spokes.ships.push((length, twins as u8, own));
        }
        Some(spokes)
    }

    /// The cells of `among` that are covered by the most placements that take in all of `wounded`
    /// and otherwise lie within `open`; none if there are none. `afloat` counts the ships by size.
    #[inline(always)]
    pub fn densest(&self, afloat: &[u8], wounded: Cells, open: Cells, among: Cells) -> Cells {
        let mut hits = wounded.bits();
        let hub = hits.next().unwrap_or(0) % BITS;
        let covering = |bit: usize| self.covering[BITS + bit % BITS - hub];
        let (on_board, reach) = self.hubs[hub];
        let mut spokes = 0;
        for &(length, twins, own) in &self.ships {
            spokes |= if afloat[length] > twins { own } else { 0 };
        }
        spokes &= on_board;
        hits.for_each(|bit| spokes &= covering(bit));
        (reach - open - wounded)
            .bits()
            .for_each(|bit| spokes &= !covering(bit));
        let (mut best, mut most) = (Cells::EMPTY, 1);
        for bit in among.bits() {
            let count = (spokes & covering(bit)).count_ones();
            best = best.only_if(count <= most) | Cells::at(bit).only_if(count >= most);
            most = most.max(count);
        }
        best
    }
}
