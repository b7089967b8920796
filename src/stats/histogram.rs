//! Summaries of a distribution of shot counts.

use super::estimate::{Estimate, Z95, t95};

/// How often each whole number from 0 up was seen.
#[derive(Clone, Debug)]
pub(crate) struct Histogram<T = Vec<u64>>(pub T);

impl<T: AsRef<[u64]>> Histogram<T> {
    pub fn count(&self) -> u64 {
        self.0.as_ref().iter().sum()
    }

    fn weighted_sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        let values = self.0.as_ref().iter().enumerate();
        values.map(|(x, &times)| of(x as f64) * times as f64).sum()
    }

    fn squares_about(&self, mean: f64) -> f64 {
        self.weighted_sum(|x| (x - mean) * (x - mean))
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.weighted_sum(|x| x) / self.count() as f64)
    }

    /// The sample standard deviation, which takes two values.
    pub fn sd(&self) -> Option<f64> {
        let (mean, freedom) = (self.mean()?, self.count() - 1);
        (freedom > 0).then(|| (self.squares_about(mean) / freedom as f64).sqrt())
    }

    /// The mean with its interval, which takes two values.
    pub fn mean_estimate(&self) -> Option<Estimate> {
        let (value, count) = (self.mean()?, self.count());
        let moment = |power| self.weighted_sum(|x| libm::pow(x - value, power));
        let mut mean = mean_with_interval(count, value, moment(2.0), moment(3.0))?;
        mean.low = mean.low.max(0.0);
        Some(mean)
    }

    /// The mean and the standard deviation, if these are all the values and not a sample.
    pub fn as_population(&self) -> Option<(Estimate, f64)> {
        let mean = self.mean()?;
        let sd = (self.squares_about(mean) / self.count() as f64).sqrt();
        Some((Estimate::around(mean, 0.0), sd))
    }

    /// The least value that `percent` in a hundred of the sample do not exceed.
    pub fn percentile(&self, percent: u8) -> Option<usize> {
        let needed = (u128::from(self.count()) * u128::from(percent)).div_ceil(100);
        let mut seen = 0;
        self.0.as_ref().iter().position(|&times| {
            seen += u128::from(times);
            seen >= needed.max(1)
        })
    }
}

/// Student's interval for `count` whole numbers, given the sums of their squared and cubed
/// deviations from the `mean`. Its small additions fade as the sample grows, but without them a
/// few hunts of a bot with a long tail cover the truth less than 90 times in 100.
pub(super) fn mean_with_interval(
    count: u64,
    mean: f64,
    squares: f64,
    cubes: f64,
) -> Option<Estimate> {
    let freedom = count.checked_sub(1).filter(|&freedom| freedom > 0)?;
    // As if one more value were a whole step away, so that equal values leave some width.
    let squares = squares + 1.0;
    let margin = t95(freedom) * squares.sqrt() / freedom as f64;
    // Johnson's term for skew, which only ever moves the bound on the long tail's side.
    let tail = (2.0 * Z95 * Z95 + 1.0) / 6.0 * cubes / squares / freedom as f64;
    Some(Estimate {
        value: mean,
        low: mean - margin + tail.min(0.0),
        high: mean + margin + tail.max(0.0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_is_summarised_as_by_hand() {
        // The values 1, 3, 3, 5; Student's quantile for 3 degrees of freedom is 3.182446.
        let sample = Histogram(&[0, 1, 0, 2, 0, 1]);
        assert_eq!(sample.sd(), Some((8.0f64 / 3.0).sqrt()));
        let mean = sample.mean_estimate().unwrap();
        assert_eq!(mean.value, 3.0);
        assert!((mean.high - (3.0 + 3.182_446)).abs() < 1e-5);
        let percentiles = [25, 50, 95, 100].map(|percent| sample.percentile(percent));
        assert_eq!(percentiles, [1, 3, 5, 5].map(Some));
    }

    #[test]
    fn too_few_values_give_no_number() {
        assert_eq!(Histogram([0; 0]).mean(), None);
        assert_eq!(Histogram(&[0, 0]).percentile(50), None);
        assert_eq!(Histogram(&[0, 1]).mean_estimate(), None);
    }
}
