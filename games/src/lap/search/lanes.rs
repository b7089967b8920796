//! One set of cells for each region, worked on side by side so that the compiler can use vectors.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Not, Shl, Shr};

use crate::bits::{BitOps, Bits};
use crate::lap::rules::geometry::Geometry;
use crate::lap::{Board, Lap};

/// A set of cells for each of `R` regions. A game with fewer leaves the last lanes empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lanes<B, const R: usize>(pub [B; R]);

/// Calls the generic `$function` with the narrowest lanes that hold `$game`, compiled for this CPU.
macro_rules! in_lanes {
    ($game:expr, $function:ident($($argument:expr),*)) => {
        $crate::cpu::tuned!(|| {
            if $game.size().area() <= 64 && $game.regions() <= 4 {
                $function::<u64, 4>($($argument),*)
            } else {
                $function::<u128, { $crate::limits::LAP_REGIONS }>($($argument),*)
            }
        })
    };
}
pub(crate) use in_lanes;

impl<B: Bits, const R: usize> Lanes<B, R> {
    pub const NONE: Self = Self([B::NONE; R]);

    #[inline(always)]
    pub fn from_fn(mut lane: impl FnMut(usize) -> B) -> Self {
        let mut lanes = Self::NONE;
        for region in 0..R {
            lanes[region] = lane(region);
        }
        lanes
    }

    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self::from_fn(|region| B::from_u128(board.masks[region]))
    }

    #[inline(always)]
    pub fn splat(cells: B) -> Self {
        Self([cells; R])
    }

    /// The same lanes, but the compiler works them out as one vector. It looks only a dozen steps
    /// back from where a vector is stored, and leaves earlier steps to be done lane by lane.
    /// WebAssembly gains nothing by it.
    #[inline(always)]
    pub fn as_vector(self) -> Self {
        if size_of::<Self>() <= 32 && !cfg!(target_arch = "wasm32") {
            std::hint::black_box(self);
        }
        self
    }

    /// `cells` in one lane, and nothing in the others.
    #[inline(always)]
    pub fn only(lane: usize, cells: B) -> Self {
        Self::from_fn(|region| select_unpredictable(region == lane, cells, B::NONE))
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.into_iter().map(B::count).sum()
    }

    /// The lane and cell that have `rank` cells before them, counting lane by lane.
    #[inline(always)]
    pub fn nth(self, rank: u32) -> (usize, B) {
        let (mut lane, mut cells, mut skipped, mut total) = (0, self[0], 0, 0);
        for region in 1..R {
            total += self[region - 1].count();
            lane += usize::from(total <= rank);
            cells = select_unpredictable(total <= rank, self[region], cells);
            skipped = select_unpredictable(total <= rank, total, skipped);
        }
        (lane, B::at(cells.nth_index(rank - skipped)))
    }

    /// The cells that are in any lane.
    #[inline(always)]
    pub fn union(self) -> B {
        self.0.into_iter().fold(B::NONE, |all, lane| all | lane)
    }

    /// The cells that are in at least 1, 2, 3 and 4 lanes.
    #[inline(always)]
    pub fn overlaps(self) -> [B; 4] {
        let [mut one, mut two, mut three, mut four] = [B::NONE; 4];
        for lane in self.0 {
            (four, three) = (four | three & lane, three | two & lane);
            (two, one) = (two | one & lane, one | lane);
        }
        [one, two, three, four]
    }

    /// For each lane, the union of the others.
    #[inline(always)]
    pub fn others(self) -> Self {
        let mut others = Self::NONE;
        for turn in 1..R {
            others = others | Self::from_fn(|region| self[(region + turn) % R]);
        }
        others
    }

    #[inline(always)]
    pub fn first_alone(self) -> Self {
        Self::from_fn(|region| self[region].first_alone())
    }

    /// Each lane, or that of `other` where it is empty.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self::from_fn(|region| self[region] | other[region].only_if(self[region].is_empty()))
    }

    /// The first lane that holds `cell`, which one must.
    #[inline(always)]
    pub fn holder(self, cell: B) -> usize {
        let mut holder = 0;
        for region in (0..R).rev() {
            holder = select_unpredictable(self[region].meets(cell), region, holder);
        }
        holder
    }
}

impl<B: Bits, const R: usize> Geometry<Lanes<B, R>> {
    /// The board's geometry in each lane that `game` uses.
    #[inline(always)]
    pub fn of(game: &Lap) -> Self {
        let one = Geometry::<B>::new(game.size());
        Self {
            width: one.width,
            all: Lanes::from_fn(|lane| one.all.only_if(lane < game.regions())),
            has_left: Lanes::splat(one.has_left),
            has_right: Lanes::splat(one.has_right),
        }
    }
}

impl<B: Bits, const R: usize> BitOps for Lanes<B, R> {}

impl<B, const R: usize> Index<usize> for Lanes<B, R> {
    type Output = B;

    #[inline(always)]
    fn index(&self, region: usize) -> &B {
        &self.0[region]
    }
}

impl<B, const R: usize> IndexMut<usize> for Lanes<B, R> {
    #[inline(always)]
    fn index_mut(&mut self, region: usize) -> &mut B {
        &mut self.0[region]
    }
}

macro_rules! lanewise {
    ($($operator:path, $method:ident($($other:ident: $type:ty)?), |$lane:ident, $at:ident| $value:expr;)*) => {$(
        impl<B: Bits, const R: usize> $operator for Lanes<B, R> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self $(, $other: $type)?) -> Self {
                for $at in 0..R {
                    let $lane = self[$at];
                    self[$at] = $value;
                }
                self
            }
        }
    )*};
}

// Shifts are short, and saying so spares the overflow checks that would stop vectors in tests.
lanewise! {
    BitAnd, bitand(other: Self), |lane, at| lane & other[at];
    BitOr, bitor(other: Self), |lane, at| lane | other[at];
    BitXor, bitxor(other: Self), |lane, at| lane ^ other[at];
    Not, not(), |lane, at| !lane;
    Shl<usize>, shl(by: usize), |lane, at| lane << (by % 32);
    Shr<usize>, shr(by: usize), |lane, at| lane >> (by % 32);
}
