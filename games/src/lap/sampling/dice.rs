//! Random numbers for inner loops, where ChaCha8 would cost more than the work itself.

/// A SplitMix64 generator, seeded from a [`Stream`](crate::Stream) or from a position.
#[derive(Clone, Debug)]
pub(crate) struct Dice(pub u64);

impl Dice {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// A number under `bound`, even to one part in 2^64 / `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }
}

/// The same numbers, each worked out a draw early, so that a loop need not wait for it.
pub(crate) struct DiceAhead {
    pub dice: Dice,
    next: u64,
}

impl DiceAhead {
    #[inline(always)]
    pub fn new(dice: &Dice) -> Self {
        let (dice, next) = (dice.clone(), dice.clone().bits());
        Self { dice, next }
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        self.dice.bits();
        std::mem::replace(&mut self.next, self.dice.clone().bits())
    }
}

/// Spreads every bit of `value` over the whole result.
#[inline(always)]
pub(crate) fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
