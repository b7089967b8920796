//! The narrowest [`Bits`] that holds a board, with its cells packed row after row.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::bits::{BitOps, Bits};

/// 256 bits, the lower half first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct U256(u128, u128);

impl BitOps for U256 {}

impl Bits for U256 {
    const NONE: Self = Self(0, 0);
    const FIRST: Self = Self(1, 0);

    fn from_u128(cells: u128) -> Self {
        Self(cells, 0)
    }

    fn to_u128(self) -> u128 {
        self.0
    }

    fn count(self) -> u32 {
        self.0.count() + self.1.count()
    }

    fn first_index(self) -> usize {
        match self.0 {
            0 => 128 + self.1.first_index(),
            low => low.first_index(),
        }
    }

    fn without_first(self) -> Self {
        match self.0 {
            0 => Self(0, self.1.without_first()),
            low => Self(low.without_first(), self.1),
        }
    }

    fn nth_index(self, rank: u32) -> usize {
        match rank.checked_sub(self.0.count()) {
            Some(rank) => 128 + self.1.nth_index(rank),
            None => self.0.nth_index(rank),
        }
    }

    fn byte(self, at: usize) -> u8 {
        [self.0, self.1][usize::from(at >= 16)].byte(at % 16)
    }
}

macro_rules! by_halves {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for U256 {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

by_halves!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for U256 {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Shl<usize> for U256 {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        match by {
            0 => self,
            1..128 => Self(self.0 << by, self.1 << by | self.0 >> (128 - by)),
            _ => Self(0, self.0 << (by - 128)),
        }
    }
}

impl Shr<usize> for U256 {
    type Output = Self;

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
pub(crate) enum AnyWidth<Small, Medium, Large> {
    Small(Small),
    Medium(Medium),
    Large(Large),
}

/// The type that holds a `$generic<B>` for any width `B`.
macro_rules! any_width {
    ($generic:ident) => {
        AnyWidth<$generic<u64>, $generic<u128>, $generic<U256>>
    };
}

/// Evaluates `$make` at the width that suits `$game`.
macro_rules! at_width {
    ($game:expr, $make:expr) => {
        match $game.size().area() {
            ..=64 => AnyWidth::Small($make),
            65..=128 => AnyWidth::Medium($make),
            _ => AnyWidth::Large($make),
        }
    };
}

/// Evaluates `$body` with `$inner` bound to what an [`AnyWidth`] holds.
macro_rules! each_width {
    ($any:expr, $inner:pat => $body:expr) => {
        match $any {
            AnyWidth::Small($inner) => $body,
            AnyWidth::Medium($inner) => $body,
            AnyWidth::Large($inner) => $body,
        }
    };
}

pub(crate) use {any_width, at_width, each_width};
