//! The geometry of a board, on sets of cells.

use crate::Size;
use crate::bits::{BitOps, Bits};

/// How cells neighbour each other on a board of one size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry<T> {
    pub width: usize,
    pub all: T,
    /// The cells with a neighbour to the left.
    pub has_left: T,
    /// The cells with a neighbour to the right.
    pub has_right: T,
}

impl<B: Bits> Geometry<B> {
    pub fn new(size: Size) -> Self {
        let all = (1u128 << size.area()) - 1;
        let left = (0..size.height()).fold(0, |column, y| column | 1u128 << (y * size.width()));
        Self {
            width: size.width(),
            all: B::from_u128(all),
            has_left: B::from_u128(all & !left),
            has_right: B::from_u128(all & !(left << (size.width() - 1))),
        }
    }

    #[inline(always)]
    pub fn is_connected(&self, cells: B) -> bool {
        self.flood(cells.first_alone(), cells) == cells
    }

    /// The connected `cells` if they close a ring around others, and else none. By Euler's formula,
    /// pieces less rings are as many as outer less inner corners that face the top left.
    #[inline(always)]
    pub fn if_ringed(&self, cells: B) -> B {
        let (up, left) = (cells << self.width, self.right_of(cells));
        let inner = cells & up & left & !(left << self.width);
        cells.only_if((cells & !up & !left).count() <= inner.count())
    }

    /// The top-left cells of all windows.
    #[inline(always)]
    pub fn corners(&self) -> B {
        self.has_right & self.all >> self.width
    }
}

impl<T: BitOps> Geometry<T> {
    /// The cells whose left neighbour is in `cells`.
    #[inline(always)]
    pub fn right_of(&self, cells: T) -> T {
        cells << 1 & self.has_left
    }

    /// The cells whose right neighbour is in `cells`.
    #[inline(always)]
    pub fn left_of(&self, cells: T) -> T {
        cells >> 1 & self.has_right
    }

    /// The cells that share an edge with one of `cells`. Bits past the board may be set.
    #[inline(always)]
    pub fn beside(&self, cells: T) -> T {
        self.right_of(cells) | self.left_of(cells) | cells << self.width | cells >> self.width
    }

    /// All of `within` that connects to `seeds`, which lie in it.
    #[inline(always)]
    pub fn flood(&self, mut seeds: T, within: T) -> T {
        loop {
            // The last test always takes the processor by surprise, which costs more than a few
            // idle steps of a single vector.
            let mut near = seeds;
            for _ in 0..if size_of::<T>() <= 32 { 4 } else { 2 } {
                (near, seeds) = (seeds, (seeds | self.beside(seeds)) & within);
            }
            if seeds == near {
                return seeds;
            }
        }
    }

    /// The `cells` whose neighbours among `cells` form at least one, and at least two, groups that
    /// are not joined within the surrounding eight cells. Only the latter can be bottlenecks.
    #[inline(always)]
    pub fn arms(&self, cells: T) -> [T; 2] {
        let (up, down) = (cells << self.width, cells >> self.width);
        let (left, right) = (self.right_of(cells), self.left_of(cells));
        // Going clockwise, each group is counted at its last member.
        let a = up & !(right & right << self.width);
        let b = right & !(down & right >> self.width);
        let c = down & !(left & left >> self.width);
        let d = left & !(up & left << self.width);
        [
            cells & (a | b | c | d),
            cells & (a & b | c & d | (a | b) & (c | d)),
        ]
    }

    /// The cells of the windows at `corners`.
    #[inline(always)]
    pub fn windows_at(&self, corners: T) -> T {
        let top = corners | corners << 1;
        top | top << self.width
    }

    /// The corners of the windows with at least 1, 2, 3 and 4 of `cells`, all windows at once.
    /// Bits at cells that are no corner mean nothing.
    #[inline(always)]
    pub fn window_counts(&self, cells: T) -> [T; 4] {
        let (one, two) = (cells | cells >> 1, cells & cells >> 1);
        let (one_below, two_below) = (one >> self.width, two >> self.width);
        [
            one | one_below,
            two | two_below | one & one_below,
            two & one_below | one & two_below,
            two & two_below,
        ]
    }
}
