//! Sets of cells as the bits of an integer, in reading order.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::cpu::nth_one;

/// A set of cells, or several sets that are worked on side by side.
pub(crate) trait BitOps:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
}

/// A set of cell indices. Counting and searching spend their time on these, so they are generic,
/// and a small board gets a narrow type.
pub(crate) trait Bits: BitOps + Ord + Hash + Send + Sync + 'static {
    const NONE: Self;
    const FIRST: Self;

    /// The set with as many of `cells` as the type holds.
    fn from_u128(cells: u128) -> Self;
    /// The indices below 128.
    fn to_u128(self) -> u128;
    fn count(self) -> u32;
    /// The lowest index in a set that is not empty.
    fn first_index(self) -> usize;
    fn without_first(self) -> Self;
    /// The index that has `rank` others below it, which there must be.
    fn nth_index(self, rank: u32) -> usize;
    /// The eight indices from `8 * at`.
    fn byte(self, at: usize) -> u8;

    fn at(index: usize) -> Self {
        Self::FIRST << index
    }

    /// Every index after `index`.
    fn after(index: usize) -> Self {
        !Self::FIRST << index
    }

    fn of(indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = indices.into_iter();
        indices.fold(Self::NONE, |set, index| set | Self::at(index))
    }

    /// The set of the lowest index alone, or the empty set.
    #[inline(always)]
    fn first_alone(self) -> Self {
        self & !self.without_first()
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    fn len(self) -> usize {
        self.count() as usize
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn has(self, index: usize) -> bool {
        self.meets(Self::at(index))
    }

    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    /// The indices, from the lowest.
    fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first_index())?;
            self = self.without_first();
            Some(first)
        })
    }
}

macro_rules! integer_bits {
    ($($int:ty),*) => {$(
        impl BitOps for $int {}

        impl Bits for $int {
            const NONE: Self = 0;
            const FIRST: Self = 1;

            fn from_u128(cells: u128) -> Self {
                cells as Self
            }

            fn to_u128(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first_index(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn nth_index(self, rank: u32) -> usize {
                let (low, high) = (self as u64, (self as u128 >> 64) as u64);
                let is_high = <$int>::BITS > 64 && rank >= low.count_ones();
                let skipped = select_unpredictable(is_high, low.count_ones(), 0);
                let word = select_unpredictable(is_high, high, low);
                64 * usize::from(is_high) + nth_one(word, rank - skipped)
            }

            fn byte(self, at: usize) -> u8 {
                self.to_le_bytes().get(at).copied().unwrap_or(0)
            }
        }
    )*};
}

integer_bits!(u64, u128);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;
    use crate::cpu::tuned;

    #[test]
    fn the_nth_index_is_that_of_the_iterator() {
        let mut stream = Stream::new(1);
        for _ in 0..200 {
            let mut word = || stream.bits() & stream.bits().wrapping_shl(stream.below(64) as u32);
            let (low, high) = (word(), word());
            let wide = u128::from(high) << 64 | u128::from(low);
            tuned!(|| {
                assert!(
                    (0..low.count())
                        .map(|rank| low.nth_index(rank))
                        .eq(low.iter())
                );
                assert!(
                    (0..wide.count())
                        .map(|rank| wide.nth_index(rank))
                        .eq(wide.iter())
                );
            });
        }
    }
}
