//! Picks tuned machine code at run time, so that a plain build is both fast and portable.

use std::hint::select_unpredictable;

/// Runs a closure, compiled for AVX2, BMI and POPCNT where the CPU has them.
///
/// Only code that is inlined into the closure is compiled twice, so the hot functions under it are
/// `#[inline(always)]`. Bots need no such care: each public method that gains from those
/// instructions picks its copy itself. Both copies come from one source and give the same results;
/// setting `FOGBENCH_PORTABLE` forces the plain one, so that tests can prove it.
macro_rules! tuned {
    ($($closure:tt)*) => {
        $crate::cpu::run(#[inline(always)] $($closure)*)
    };
}
pub(crate) use tuned;

#[inline(always)]
pub(crate) fn run<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_TUNED {
        // SAFETY: `IS_TUNED` has found every feature that `run` is compiled for.
        #[allow(unsafe_code)]
        return unsafe { x86::run(work) };
    }
    run_plain(work)
}

/// The ones in four words, by POPCNT where the CPU has it. Unlike [`run`] it costs a bot no call.
#[inline(always)]
pub(crate) fn count_ones([a, b, c, d]: [u64; 4]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_TUNED {
        let sum: u64;
        // SAFETY: `IS_TUNED` has found POPCNT, and only these registers and the flags change.
        #[allow(unsafe_code)]
        unsafe {
            std::arch::asm!(
                "popcnt {0}, {0}; popcnt {1}, {1}; popcnt {2}, {2}; popcnt {3}, {3}",
                "add {0}, {1}; add {2}, {3}; add {0}, {2}",
                inout(reg) a => sum, inout(reg) b => _, inout(reg) c => _, inout(reg) d => _,
                options(nomem, nostack),
            );
        }
        return sum as usize;
    }
    (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
}

/// The place of the one in `word` that has `rank` ones below it, which there must be. It takes no
/// branch on them, since a random rank would mislead each.
#[inline(always)]
pub(crate) fn nth_one(word: u64, mut rank: u32) -> usize {
    #[cfg(target_arch = "x86_64")]
    if x86::HAS_QUICK_PDEP.load(std::sync::atomic::Ordering::Relaxed) {
        let one: u64;
        // SAFETY: the flag is set only where there is BMI2, and only this register changes.
        #[allow(unsafe_code)]
        unsafe {
            std::arch::asm!(
                "pdep {0}, {0}, {1}",
                inout(reg) 1u64.wrapping_shl(rank) => one, in(reg) word,
                options(nomem, nostack, preserves_flags),
            );
        }
        return one.trailing_zeros() as usize;
    }
    let mut shift = 0;
    for half in [32, 16, 8] {
        let below = (word >> shift & ((1 << half) - 1)).count_ones();
        shift = select_unpredictable(below <= rank, shift + half, shift);
        rank = select_unpredictable(below <= rank, rank.wrapping_sub(below), rank);
    }
    shift + usize::from(ONES[(word >> shift) as usize % 256][rank as usize % 8])
}

/// By byte, the places of its ones.
static ONES: [[u8; 8]; 256] = {
    let mut ones = [[0; 8]; 256];
    let mut at = 0;
    while at < 8 * 256 {
        let (byte, bit) = (at / 8, at % 8);
        ones[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        at += 1;
    }
    ones
};

/// Out of line, so that a caller holds nothing but the choice between the copies.
#[inline(never)]
fn run_plain<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;
    use std::sync::atomic::{AtomicBool, Ordering};

    /// Set with `IS_TUNED`, and cheaper to read.
    pub(super) static HAS_QUICK_PDEP: AtomicBool = AtomicBool::new(false);

    pub(super) static IS_TUNED: LazyLock<bool> = LazyLock::new(|| {
        let is_tuned = std::env::var_os("FOGBENCH_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // AMD's PDEP is very slow before Zen 3, which is also its first with ERMSB.
        let is_quick = is_tuned && is_x86_feature_detected!("ermsb");
        HAS_QUICK_PDEP.store(is_quick, Ordering::Relaxed);
        is_tuned
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
