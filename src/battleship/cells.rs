//! Sets of cells, as bitboards.

use std::array::from_fn;
use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::game::{Cell, Size, Stream};

/// The bits from one row to the next.
pub(super) const STRIDE: usize = 16;
/// The bits in a set.
pub(super) const BITS: usize = STRIDE * STRIDE;
/// The first column of the four rows in a word.
const LEFT_EDGE: u64 = 0x0001_0001_0001_0001;

/// Each cell alone. Loading one keeps a set in a vector register; setting a bit would not.
static SINGLES: [Cells; BITS] = {
    let mut singles = [Cells::EMPTY; BITS];
    let mut bit = 0;
    while bit < BITS {
        singles[bit].0[bit / 64] = 1 << (bit % 64);
        bit += 1;
    }
    singles
};

/// A set of cells of a Battleship board. `|`, `&`, `^` and `-` are the usual set operations, and
/// take a few machine instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cells([u64; 4]);

/// The bit of `cell`, which is `16 y + x`. The cell must lie on a board.
#[inline(always)]
pub(super) fn bit_of(cell: Cell) -> usize {
    (cell.y() * STRIDE + cell.x()) % BITS
}

/// The cell of `bit`.
#[inline(always)]
pub(super) fn cell_at(bit: usize) -> Cell {
    Cell::new(bit % STRIDE, bit / STRIDE % STRIDE)
}

impl Cells {
    /// The set with no cells.
    pub const EMPTY: Self = Self([0; 4]);

    /// The set of `cell` alone.
    ///
    /// # Panics
    /// If the cell is off the largest board that the rules allow.
    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        assert!(cell.x() | cell.y() < STRIDE, "the cell is off the board");
        Self::at(bit_of(cell))
    }

    #[inline(always)]
    pub(super) fn at(bit: usize) -> Self {
        SINGLES[bit % BITS]
    }

    /// Every cell of a board.
    pub(super) fn filling(size: Size) -> Self {
        size.cells().collect()
    }

    /// The bits, four rows to a word.
    #[inline(always)]
    pub(super) fn words(self) -> [u64; 4] {
        self.0
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x() | cell.y() < STRIDE && self.has(bit_of(cell))
    }

    #[inline(always)]
    pub(super) fn has(&self, bit: usize) -> bool {
        self.0[bit / 64 % 4] >> (bit % 64) & 1 == 1
    }

    /// Whether the set has no cells.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    /// The number of cells.
    #[inline(always)]
    pub fn len(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    /// Whether the sets share a cell.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether every cell of this set is in `other`.
    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The first cell in reading order.
    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// The cells in reading order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        self.bits().map(cell_at)
    }

    /// The cells' bits, from the lowest.
    #[inline(always)]
    pub(super) fn bits(self) -> impl Iterator<Item = usize> + Clone {
        let mut words = self.0;
        let mut filled = (0..4).fold(0u32, |filled, at| filled | u32::from(words[at] != 0) << at);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if filled == 0 {
                    return None;
                }
                let at = filled.trailing_zeros() as usize % 4;
                let word = words[at];
                words[at] = word & word.wrapping_sub(1);
                filled ^= u32::from(words[at] == 0) << at;
                Some(at * 64 + word.trailing_zeros() as usize)
            },
        )
    }

    /// One of the cells, each as likely as the others, or `None` if there are none.
    #[inline(always)]
    pub fn pick(self, stream: &mut Stream) -> Option<Cell> {
        let len = self.len();
        if len == 0 {
            return None;
        }
        Some(cell_at(self.nth_bit(stream.below(len))))
    }

    /// The bit of the cell that has `rank` cells before it. It takes no branch, since a random
    /// rank would mislead each of them.
    #[inline(always)]
    pub(super) fn nth_bit(self, rank: usize) -> usize {
        let (mut at, mut skipped, mut total) = (0, 0, 0);
        for word in &self.0[..3] {
            total += word.count_ones() as usize;
            at += usize::from(total <= rank);
            skipped = select_unpredictable(total <= rank, total, skipped);
        }
        let (word, mut rank, mut shift) = (self.0[at], (rank - skipped) as u32, 0);
        for half in [32, 16, 8, 4, 2, 1] {
            let below = (word >> shift & ((1 << half) - 1)).count_ones();
            shift = select_unpredictable(below <= rank, shift + half, shift);
            rank = select_unpredictable(below <= rank, rank.wrapping_sub(below), rank);
        }
        at * 64 + shift
    }

    /// The left ends of the runs of `length` cells along a row, and the top ends of those along a
    /// column.
    #[inline(always)]
    pub(super) fn run_starts(self, length: usize) -> [Self; 2] {
        let (mut across, mut down) = (self, self);
        for _ in 1..length {
            across &= across.left();
            down &= down.up();
        }
        [across, down]
    }

    /// The cells that lie in a run of `length` cells along a row or a column.
    #[inline(always)]
    pub(super) fn in_runs(self, length: usize) -> Self {
        let [mut across, mut down] = self.run_starts(length);
        for _ in 1..length {
            across |= across.right();
            down |= down.down();
        }
        across | down
    }

    /// The set moved one column to the right.
    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self(from_fn(|at| self.0[at] << 1 & !LEFT_EDGE))
    }

    /// The set moved one column to the left.
    #[inline(always)]
    pub(super) fn left(self) -> Self {
        Self(from_fn(|at| (self.0[at] & !LEFT_EDGE) >> 1))
    }

    /// The set moved one row down.
    #[inline(always)]
    pub(super) fn down(self) -> Self {
        let above = [0, self.0[0], self.0[1], self.0[2]];
        Self(from_fn(|at| self.0[at] << 16 | above[at] >> 48))
    }

    /// The set moved one row up.
    #[inline(always)]
    pub(super) fn up(self) -> Self {
        let below = [self.0[1], self.0[2], self.0[3], 0];
        Self(from_fn(|at| self.0[at] >> 16 | below[at] << 48))
    }

    /// The set moved `bits` places on in reading order, which carries cells from row to row.
    #[inline(always)]
    pub(super) fn shifted_on(self, bits: usize) -> Self {
        let earlier = |[a, b, c, _]: [u64; 4]| [0, a, b, c];
        let words = (0..bits / 64).fold(self.0, |words, _| earlier(words));
        let (before, bits) = (earlier(words), bits % 64);
        Self(from_fn(|at| {
            words[at] << bits | before[at] >> 1 >> (63 - bits)
        }))
    }

    /// The opposite of [`shifted_on`](Self::shifted_on).
    #[inline(always)]
    pub(super) fn shifted_back(self, bits: usize) -> Self {
        let later = |[_, b, c, d]: [u64; 4]| [b, c, d, 0];
        let words = (0..bits / 64).fold(self.0, |words, _| later(words));
        let (after, bits) = (later(words), bits % 64);
        Self(from_fn(|at| {
            words[at] >> bits | after[at] << 1 << (63 - bits)
        }))
    }

    /// The set with every cell that shares an edge with it, on the board or not.
    #[inline(always)]
    pub(super) fn with_sides(self) -> Self {
        self | self.left() | self.right() | self.up() | self.down()
    }

    /// The set with every cell that shares an edge or a corner with it, on the board or not.
    #[inline(always)]
    pub(super) fn with_surroundings(self) -> Self {
        let wide = self | self.left() | self.right();
        wide | wide.up() | wide.down()
    }

    /// The cells of this set that a path along edges within it joins to `seed`.
    #[inline(always)]
    pub(super) fn joined_to(self, seed: Self) -> Self {
        let mut reached = seed & self;
        loop {
            let grown = reached.with_sides() & self;
            if grown.is_within(reached) {
                return reached;
            }
            reached = grown;
        }
    }
}

macro_rules! set_operation {
    ($trait:ident $method:ident $assign_trait:ident $assign:ident |$a:ident, $b:ident| $word:expr) => {
        impl $trait for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([word(a, e), word(b, f), word(c, g), word(d, h)])
            }
        }

        impl $assign_trait for Cells {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operation!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
set_operation!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
set_operation!(BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
set_operation!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl FromIterator<Cell> for Cells {
    /// Panics where [`Cells::of`] would.
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let cells = cells.into_iter();
        cells.fold(Self::EMPTY, |set, cell| set | Self::of(cell))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.iter().map(|cell| cell.to_string()).collect();
        write!(f, "{{{}}}", names.join(", "))
    }
}
