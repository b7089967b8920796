//! The running sums of one count.

use super::lines::Lines;
use super::tables::Tables;
use crate::bits::Bits;

/// The work that a call costs beside its loops.
const CALL: usize = 4;

/// The counts so far, and the work that may still be spent on them. A unit of work is about one
/// placement looked at.
pub(crate) struct Sums<'a, B> {
    pub tables: &'a Tables<B>,
    /// By cell, the layouts with a ship there. Only cells that were not shot are kept up.
    pub cells: &'a mut [u64; 256],
    /// The layouts found so far, which no other count can exceed.
    pub found: u64,
    pub work_left: usize,
    /// Only the work is wanted, for which any count other than 0 is as good as the true one.
    pub is_rehearsal: bool,
    pub lines: &'a mut Lines,
}

impl<B: Bits> Sums<'_, B> {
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

    #[inline(always)]
    pub fn add(&mut self, cells: B, layouts: u64) {
        for cell in cells.iter() {
            self.cells[cell % 256] += layouts;
        }
    }
}
