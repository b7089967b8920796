//! An estimate with its interval, and the arithmetic that all intervals share.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The normal quantile of a two-sided 95% interval.
pub(super) const Z95: f64 = 1.959_963_984_540_054;

/// Imagined rounds of independent games, whose spread joins that of the rounds played. They keep
/// an interval from shrinking to nothing when every round ends alike.
pub(super) const IMAGINED_ROUNDS: f64 = 4.0;

/// A value with the bounds of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn times(self, factor: f64) -> Self {
        let [value, one, other] = [self.value, self.low, self.high].map(|part| factor * part);
        Self {
            value,
            low: one.min(other),
            high: one.max(other),
        }
    }

    pub fn around(value: f64, margin: f64) -> Self {
        Self {
            value,
            low: value - margin,
            high: value + margin,
        }
    }
}

/// The two-sided 95% quantile of Student's distribution.
pub(super) fn t95(freedom: u64) -> f64 {
    student_quantile(0.975, freedom)
}

pub(super) fn student_quantile(chance: f64, freedom: u64) -> f64 {
    let freedom = freedom.max(1) as f64;
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(t) if freedom <= 1000.0 => t.inverse_cdf(chance),
        // Fisher's expansion is exact to four decimals here, where the library's search slows down.
        _ => {
            let z = Normal::standard().inverse_cdf(chance);
            z + (z * z * z + z) / (4.0 * freedom)
        }
    }
}

/// The sum over `count` samples of (a − mean a)(b − mean b), from the sums of a, b and ab.
pub(super) fn scatter(count: u64, sums: [u64; 2], products: u64) -> f64 {
    // In integers, because the two terms of a long run agree in more digits than a float has.
    let wide = i128::from;
    (wide(count) * wide(products) - wide(sums[0]) * wide(sums[1])) as f64 / count as f64
}

/// What turns a [`scatter`] over `rounds` into the squared margin of a sum over those rounds.
/// It leaves room for the imagined rounds, so it divides by one round more, not one fewer.
/// But beside series, whose games may be strongly dependent, those count for next to nothing.
pub(super) fn margin_factor(rounds: u64, are_series: bool) -> f64 {
    if rounds < 2 {
        return 0.0;
    }
    let t = t95(rounds - 1);
    t * t * rounds as f64 / if are_series { rounds - 1 } else { rounds + 1 } as f64
}
