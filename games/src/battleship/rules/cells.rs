//! Sets of cells, as bitboards.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use wide::bytemuck::{cast, cast_mut, cast_ref};
use wide::u64x2;

use crate::cpu::{count_ones, nth_one, tuned};
use crate::{Cell, Stream};

/// The bits from one row to the next.
pub(crate) const STRIDE: usize = 16;
/// The bits in a set.
pub(crate) const BITS: usize = STRIDE * STRIDE;

/// Each cell alone. Loading one is quicker than setting a bit in a vector.
static SINGLES: [Cells; BITS] = {
    let mut singles = [Cells::EMPTY; BITS];
    let mut bit = 0;
    while bit < BITS {
        let mut words = [0; 4];
        words[bit / 64] = 1 << (bit % 64);
        singles[bit] = Cells::from_words(words);
        bit += 1;
    }
    singles
};

/// A set of cells of a Battleship board. `|`, `&`, `^` and `-` are the usual set operations, and
/// take a few machine instructions.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::{Battleship, Board, Cells};
/// use fogbench::{Cell, Game};
///
/// let game = Battleship::from_spec("russian:size=4x2,fleet=2+1")?;
/// let pair: Cells = [Cell::new(0, 0), Cell::new(1, 0)].into_iter().collect();
/// let room = game.cells() - game.berth(pair);
/// let board = Board::new(game.size(), [pair, Cells::of(room.first().unwrap())]);
/// assert_eq!(board.to_string(), "aa.b/....");
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
// Vectors, because the compiler turns the same code on plain words into twice the instructions.
pub struct Cells(pub(in crate::battleship) [u64x2; 2]);

/// The bit of `cell`, which is `16 y + x`. The cell must lie on a board.
#[inline(always)]
pub(crate) fn bit_of(cell: Cell) -> usize {
    (cell.y() * STRIDE + cell.x()) % BITS
}

/// The cell of `bit`.
#[inline(always)]
pub(crate) fn cell_at(bit: usize) -> Cell {
    Cell::new(bit % STRIDE, bit / STRIDE % STRIDE)
}

impl Cells {
    /// The set with no cells.
    pub const EMPTY: Self = Self::from_words([0; 4]);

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
    pub(in crate::battleship) fn at(bit: usize) -> Self {
        SINGLES[bit % BITS]
    }

    /// The cells that are in any of `sets`.
    #[inline]
    pub(in crate::battleship) fn union_of(sets: &[Self]) -> Self {
        sets.iter().fold(Self::EMPTY, |all, &set| all | set)
    }

    /// The bits, four rows to a word.
    #[inline(always)]
    pub(in crate::battleship) fn words(self) -> [u64; 4] {
        cast(self.0)
    }

    #[inline(always)]
    pub(in crate::battleship) const fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self([u64x2::new([a, b]), u64x2::new([c, d])])
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x() | cell.y() < STRIDE && self.has_bit(bit_of(cell))
    }

    /// Whether the cell at `bit` is in the set, touching only its word.
    #[inline(always)]
    pub(in crate::battleship) fn has_bit(&self, bit: usize) -> bool {
        cast_ref::<_, [u64; 4]>(&self.0)[bit / 64 % 4] >> (bit % 64) & 1 == 1
    }

    /// Whether the set has no cells.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        cast::<_, u128>(self.0[0] | self.0[1]) == 0
    }

    /// The number of cells.
    #[inline(always)]
    pub fn len(self) -> usize {
        count_ones(self.words())
    }

    /// [`len`](Self::len) without its look at the CPU, for the referee's loop and for tuned code.
    #[inline(always)]
    pub(in crate::battleship) fn count(self) -> usize {
        let [a, b, c, d] = self.words();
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

    /// The set, or no cells if `condition` is false, without a branch.
    #[inline(always)]
    pub(in crate::battleship) fn only_if(self, condition: bool) -> Self {
        self & Self([u64x2::splat(u64::from(condition).wrapping_neg()); 2])
    }

    /// The set, or `other` if it is empty, without leaving the vectors.
    #[inline(always)]
    pub(in crate::battleship) fn or_else(self, other: Self) -> Self {
        let [low, high] = (self.0[0] | self.0[1]).to_array();
        let both = u64x2::new([low, high]) | u64x2::new([high, low]);
        self | other & Self([both.simd_eq(u64x2::ZERO); 2])
    }

    /// Adds the cell at `bit`, touching only its word.
    #[inline(always)]
    pub(in crate::battleship) fn insert(&mut self, bit: usize) {
        cast_mut::<_, [u64; 4]>(&mut self.0)[bit / 64 % 4] |= 1 << (bit % 64);
    }

    /// The first cell in reading order.
    #[inline(always)]
    pub fn first(self) -> Option<Cell> {
        let [a, b, c, d] = self.words();
        let first = |word: u64, base: u32, later: u32| {
            select_unpredictable(word != 0, base + word.trailing_zeros(), later)
        };
        let bit = first(a, 0, first(b, 64, first(c, 128, 192 + d.trailing_zeros()))) as usize;
        (bit < BITS).then_some(cell_at(bit))
    }

    /// The cells in reading order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        self.bits().map(cell_at)
    }

    /// The cells' bits, from the lowest.
    #[inline(always)]
    pub(in crate::battleship) fn bits(self) -> impl Iterator<Item = usize> + Clone {
        let mut words = self.words();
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
    #[inline]
    pub fn pick(self, stream: &mut Stream) -> Option<Cell> {
        tuned!(|| match self.count() {
            0 => None,
            len => Some(cell_at(self.nth_bit(stream.below(len)))),
        })
    }

    /// The bit of the cell that has `rank` cells before it. It takes no branch, since a random
    /// rank would mislead each of them.
    #[inline(always)]
    pub(in crate::battleship) fn nth_bit(&self, rank: usize) -> usize {
        let (mut at, mut skipped, mut total) = (0, 0, 0);
        let words: &[u64; 4] = cast_ref(&self.0);
        for word in &words[..3] {
            total += word.count_ones() as usize;
            at += usize::from(total <= rank);
            skipped = select_unpredictable(total <= rank, total, skipped);
        }
        at * 64 + nth_one(words[at], (rank - skipped) as u32)
    }
}

macro_rules! set_operation {
    ($trait:ident $method:ident $assign_trait:ident $assign:ident |$a:ident, $b:ident| $half:expr) => {
        impl $trait for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let half = |$a: u64x2, $b: u64x2| $half;
                Self([half(self.0[0], other.0[0]), half(self.0[1], other.0[1])])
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

impl Hash for Cells {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

/// Some fixed order, for sorting.
impl Ord for Cells {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.words().cmp(&other.words())
    }
}

impl PartialOrd for Cells {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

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
