//! Moving and growing sets of cells. Cells that leave the largest board are lost, and those that
//! leave a smaller one are for the caller to mask.

use wide::bytemuck::cast;
use wide::{u16x8, u64x2};

use crate::battleship::Cells;

impl Cells {
    /// The set moved one column to the right.
    #[inline(always)]
    pub(in crate::battleship) fn right(self) -> Self {
        let [top, bottom]: [u16x8; 2] = cast(self.0);
        Self(cast([top << 1, bottom << 1]))
    }

    /// The set moved one column to the left.
    #[inline(always)]
    pub(in crate::battleship) fn left(self) -> Self {
        let [top, bottom]: [u16x8; 2] = cast(self.0);
        Self(cast([top >> 1, bottom >> 1]))
    }

    /// The set moved one row down.
    #[inline(always)]
    pub(in crate::battleship) fn down(self) -> Self {
        let [top, bottom] = self.0;
        let [top_above, bottom_above] = self.words_before();
        Self([
            top << 16 | top_above >> 48,
            bottom << 16 | bottom_above >> 48,
        ])
    }

    /// The set moved one row up.
    #[inline(always)]
    pub(in crate::battleship) fn up(self) -> Self {
        let [top, bottom] = self.0;
        let [top_below, bottom_below] = self.words_after();
        Self([
            top >> 16 | top_below << 48,
            bottom >> 16 | bottom_below << 48,
        ])
    }

    /// The set moved `bits` places on in reading order, which carries cells from row to row.
    #[inline(always)]
    pub(in crate::battleship) fn shifted_on(self, bits: usize) -> Self {
        let whole = (0..bits / 64).fold(self, |set, _| Self(set.words_before()));
        let (before, bits) = (whole.words_before(), bits as u32 % 64);
        let half = |at: usize| whole.0[at] << bits | before[at] >> 1 >> (63 - bits);
        Self([half(0), half(1)])
    }

    /// The opposite of [`shifted_on`](Self::shifted_on).
    #[inline(always)]
    pub(in crate::battleship) fn shifted_back(self, bits: usize) -> Self {
        let whole = (0..bits / 64).fold(self, |set, _| Self(set.words_after()));
        let (after, bits) = (whole.words_after(), bits as u32 % 64);
        let half = |at: usize| whole.0[at] >> bits | after[at] << 1 << (63 - bits);
        Self([half(0), half(1)])
    }

    #[inline(always)]
    fn words_before(self) -> [u64x2; 2] {
        let [a, b, c, _] = self.words();
        Self::from_words([0, a, b, c]).0
    }

    #[inline(always)]
    fn words_after(self) -> [u64x2; 2] {
        let [_, b, c, d] = self.words();
        Self::from_words([b, c, d, 0]).0
    }

    /// The left ends of the runs of `length` cells along a row, and the top ends of those along a
    /// column.
    #[inline(always)]
    pub(in crate::battleship) fn run_starts(self, length: usize) -> [Self; 2] {
        let (mut across, mut down) = (self, self);
        for _ in 1..length {
            across &= across.left();
            down &= down.up();
        }
        [across, down]
    }

    /// The cells that lie in a run of `length` cells along a row or a column.
    #[inline(always)]
    pub(in crate::battleship) fn in_runs(self, length: usize) -> Self {
        let [mut across, mut down] = self.run_starts(length);
        for _ in 1..length {
            across |= across.right();
            down |= down.down();
        }
        across | down
    }

    /// The cells that share an edge with one of the set, on the board or not.
    #[inline(always)]
    pub(in crate::battleship) fn sides(self) -> Self {
        self.left() | self.right() | self.up() | self.down()
    }

    /// The set with every cell that shares an edge or a corner with it, on the board or not.
    #[inline(always)]
    pub(in crate::battleship) fn with_surroundings(self) -> Self {
        let wide = self | self.left() | self.right();
        wide | wide.up() | wide.down()
    }

    /// The cells of this set that a path along edges within it joins to `seed`.
    #[inline(always)]
    pub(in crate::battleship) fn joined_to(self, seed: Self) -> Self {
        let mut reached = seed & self;
        loop {
            let grown = reached | reached.sides() & self;
            if grown.is_within(reached) {
                return reached;
            }
            reached = grown;
        }
    }
}
