//! The generalised sequential probability ratio test on rounds of games, with the exact likelihood.

use super::elo::expected_score;

/// Stands for a count of zero, so that every hypothesis has a likeliest distribution.
const UNSEEN: f64 = 0.001;
/// Enough for plain bisection to use up a float's digits.
const MOST_STEPS: usize = 200;

/// A test of "the lead is `elo0`" against "the lead is `elo1`".
#[derive(Clone, Copy, Debug)]
pub(crate) struct SequentialTest {
    expected: [f64; 2],
    /// The log-likelihood ratios at which it settles for `elo0` and for `elo1`.
    pub bounds: [f64; 2],
}

impl SequentialTest {
    /// A test that settles for `elo1` with chance `alpha` if `elo0` is true, and for `elo0` with
    /// chance `beta` if `elo1` is. It takes `elo0 < elo1`, and chances between 0 and ½.
    pub fn new(elo: [f64; 2], alpha: f64, beta: f64) -> Self {
        let [alpha, beta, not_alpha, not_beta] =
            [alpha, beta, 1.0 - alpha, 1.0 - beta].map(libm::log);
        Self {
            expected: elo.map(expected_score),
            bounds: [beta - not_alpha, not_beta - alpha],
        }
    }

    /// The log-likelihood ratio, from the counts of rounds by the games won in them.
    pub fn llr(&self, scores: &[u64]) -> f64 {
        // The reference also counts half games, which never occur here.
        let counts = Vec::from_iter(scores.iter().flat_map(|&rounds| [0, rounds]));
        self.llr_with_draws(&counts[1..])
    }

    /// Whether this ratio settles for `elo1`, or `None` while it is between the bounds.
    pub fn decide(&self, llr: f64) -> Option<bool> {
        (llr <= self.bounds[0] || llr >= self.bounds[1]).then_some(llr > 0.0)
    }

    fn llr_with_draws(&self, counts: &[u64]) -> f64 {
        let counts = Vec::from_iter(counts.iter().map(|&count| (count as f64).max(UNSEEN)));
        let [null, other] = self.expected.map(|mean| divisors(&counts, mean));
        let term = |at: usize| counts[at] * libm::log(null[at] / other[at]);
        (0..counts.len()).map(term).sum()
    }
}

/// What each score's frequency is divided by in the likeliest distribution with this `mean`.
///
/// The divisor is 1 + tilt × (score − mean), for the one tilt that gives that mean. Newton's
/// method finds it, kept by bisection to where every divisor is positive.
fn divisors(counts: &[f64], mean: f64) -> Vec<f64> {
    let gaps = (0..counts.len()).map(|score| score as f64 / (counts.len() - 1) as f64 - mean);
    let (mut low, mut high, mut tilt) = (-1.0 / (1.0 - mean), 1.0 / mean, 0.0);
    for _ in 0..MOST_STEPS {
        let (mut excess, mut slope) = (0.0, 0.0);
        for (count, gap) in counts.iter().zip(gaps.clone()) {
            let pull = gap / (1.0 + tilt * gap);
            excess += count * pull;
            slope += count * pull * pull;
        }
        // The log-likelihood is now within about this much of its maximum.
        if excess * excess / slope < 1e-14 {
            break;
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        tilt += excess / slope;
        if !(low < tilt && tilt < high) {
            tilt = f64::midpoint(low, high);
        }
    }
    gaps.map(|gap| (1.0 + tilt * gap).max(f64::MIN_POSITIVE))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_and_the_bounds_are_those_of_the_reference() {
        for (counts, elo, llr) in [
            ([223, 9863, 21279, 10037, 246], [0.5, 2.5], -3.074_126),
            ([30, 0, 100, 0, 50], [0.0, 20.0], 1.932_567),
            ([0, 0, 0, 0, 100], [0.0, 10.0], 2.836_872),
            ([0, 0, 100, 0, 0], [0.0, 10.0], -2.911_175),
        ] {
            let test = SequentialTest::new(elo, 0.05, 0.05);
            let found = test.llr_with_draws(&counts);
            assert!((found - llr).abs() < 1e-6, "{found} for {llr}");
            assert!((test.bounds[0] + 2.944_439).abs() < 1e-6);
            assert!((test.bounds[1] - 2.944_439).abs() < 1e-6);
        }
    }

    #[test]
    fn extreme_hypotheses_and_counts_give_a_number_on_the_right_side() {
        for elo in [[-2000.0, 2000.0], [1999.0, 2000.0], [-2000.0, -1999.0]] {
            let test = SequentialTest::new(elo, 1e-300, 0.49);
            assert!(test.bounds[0] < 0.0 && test.bounds[1].is_finite());
            for rounds in [1000, 1_000_000_000_000] {
                let [lost, split, won] = [[rounds, 0, 0], [0, rounds, 0], [0, 0, rounds]];
                assert!(test.llr(&lost) < 0.0 && test.llr(&won) > 0.0, "{elo:?}");
                assert!(test.llr(&split).is_finite());
            }
        }
        assert_eq!(
            SequentialTest::new([0.0, 1.0], 0.1, 0.1).decide(f64::NAN),
            None
        );
    }
}
