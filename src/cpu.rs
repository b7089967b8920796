//! Picks tuned machine code at run time, so that a plain build is both fast and portable.

/// Runs `work`, compiled for AVX2, BMI and POPCNT where the CPU has them.
///
/// Only code that is inlined into `work` is compiled twice, so mark the closure and the hot
/// functions under it `#[inline(always)]`. Both copies come from one source and give the same
/// results; setting `FOGBENCH_PORTABLE` forces the plain one, so that tests can prove it.
#[inline(always)]
pub(crate) fn tuned<T>(work: impl FnOnce() -> T) -> T {
    tuned_on(
        (),
        (),
        (),
        (),
        #[inline(always)]
        |(), (), (), ()| work(),
    )
}

/// [`tuned`] for a hot loop over references. As arguments they are known not to overlap, so their
/// fields can stay in registers; captured by a closure they are not.
#[inline(always)]
pub(crate) fn tuned_on<A, B, C, D, T>(
    a: A,
    b: B,
    c: C,
    d: D,
    work: impl FnOnce(A, B, C, D) -> T,
) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::is_tuned() {
        // SAFETY: `is_tuned` has found every feature that `run` is compiled for.
        #[allow(unsafe_code)]
        return unsafe { x86::run(a, b, c, d, work) };
    }
    work(a, b, c, d)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    static IS_TUNED: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("FOGBENCH_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[inline(always)]
    pub(super) fn is_tuned() -> bool {
        *IS_TUNED
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<A, B, C, D, T>(
        a: A,
        b: B,
        c: C,
        d: D,
        work: impl FnOnce(A, B, C, D) -> T,
    ) -> T {
        work(a, b, c, d)
    }
}
