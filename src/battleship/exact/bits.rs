//! Sets of cells packed row after row, in the narrowest integer that holds the board.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// A set of cell indices. Counting spends its time on these, so a small board gets a small type.
pub(super) trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    const NONE: Self;
    const FIRST: Self;

    fn len(self) -> usize;

    /// The lowest index in a set that is not empty.
    fn lowest(self) -> usize;

    fn without_lowest(self) -> Self;

    /// The eight indices from `8 * at`.
    fn byte(self, at: usize) -> u8;

    #[inline(always)]
    fn at(index: usize) -> Self {
        Self::FIRST << index
    }

    /// Every index after `index`.
    #[inline(always)]
    fn after(index: usize) -> Self {
        !Self::FIRST << index
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn has(self, index: usize) -> bool {
        self.meets(Self::at(index))
    }

    #[inline(always)]
    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    #[inline(always)]
    fn iter(self) -> Indices<Self> {
        Indices(self)
    }

    fn of(indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = indices.into_iter();
        indices.fold(Self::NONE, |set, index| set | Self::at(index))
    }
}

/// The indices in a set, from the lowest.
#[derive(Clone)]
pub(super) struct Indices<B>(B);

impl<B: Bits> Iterator for Indices<B> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0.is_empty() {
            return None;
        }
        let lowest = self.0.lowest();
        self.0 = self.0.without_lowest();
        Some(lowest)
    }
}

macro_rules! native_bits {
    ($($int:ty),*) => {$(
        impl Bits for $int {
            const NONE: Self = 0;
            const FIRST: Self = 1;

            #[inline(always)]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn byte(self, at: usize) -> u8 {
                self.to_le_bytes().get(at).copied().unwrap_or(0)
            }
        }
    )*};
}

native_bits!(u64, u128);

/// 256 bits, the lower half first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Wide(u128, u128);

impl Bits for Wide {
    const NONE: Self = Self(0, 0);
    const FIRST: Self = Self(1, 0);

    #[inline(always)]
    fn len(self) -> usize {
        self.0.len() + self.1.len()
    }

    #[inline(always)]
    fn lowest(self) -> usize {
        match self.0 {
            0 => 128 + self.1.lowest(),
            low => low.lowest(),
        }
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        match self.0 {
            0 => Self(0, self.1.without_lowest()),
            low => Self(low.without_lowest(), self.1),
        }
    }

    #[inline(always)]
    fn byte(self, at: usize) -> u8 {
        if at < 16 {
            self.0.byte(at)
        } else {
            self.1.byte(at - 16)
        }
    }
}

impl BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Shl<usize> for Wide {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        match by {
            0 => self,
            1..128 => Self(self.0 << by, self.1 << by | self.0 >> (128 - by)),
            _ => Self(0, self.0 << (by - 128)),
        }
    }
}

impl Shr<usize> for Wide {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        match by {
            0 => self,
            1..128 => Self(self.0 >> by | self.1 << (128 - by), self.1 >> by),
            _ => Self(self.1 >> (by - 128), 0),
        }
    }
}

/// One value for whichever width of [`Bits`] suits the board.
#[derive(Clone)]
pub(super) enum AnyWidth<Small, Medium, Large> {
    Small(Small),
    Medium(Medium),
    Large(Large),
}

/// The type that holds a `$generic<B>` for any width `B`.
macro_rules! any_width {
    ($generic:ident) => {
        $crate::battleship::exact::bits::AnyWidth<
            $generic<u64>,
            $generic<u128>,
            $generic<$crate::battleship::exact::bits::Wide>,
        >
    };
}

/// Evaluates `$make` at the width that suits `$game`.
macro_rules! at_width {
    ($game:expr, $make:expr) => {
        match $game.size().area() {
            ..=64 => $crate::battleship::exact::bits::AnyWidth::Small($make),
            65..=128 => $crate::battleship::exact::bits::AnyWidth::Medium($make),
            _ => $crate::battleship::exact::bits::AnyWidth::Large($make),
        }
    };
}

/// Evaluates `$body` with `$inner` bound to what an [`AnyWidth`] holds.
macro_rules! each_width {
    ($any:expr, $inner:pat => $body:expr) => {
        match $any {
            $crate::battleship::exact::bits::AnyWidth::Small($inner) => $body,
            $crate::battleship::exact::bits::AnyWidth::Medium($inner) => $body,
            $crate::battleship::exact::bits::AnyWidth::Large($inner) => $body,
        }
    };
}

pub(super) use {any_width, at_width, each_width};
