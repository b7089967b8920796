//! Summaries of a distribution of shot counts.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Estimate, Z95};

/// How often each whole number from 0 up was seen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Histogram<'a>(pub &'a [u64]);

impl Histogram<'_> {
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    fn weighted_sum(self, of: impl Fn(f64) -> f64) -> f64 {
        let values = self.0.iter().enumerate();
        values.map(|(x, &times)| of(x as f64) * times as f64).sum()
    }

    pub fn mean(self) -> Option<f64> {
        (self.count() > 0).then(|| self.weighted_sum(|x| x) / self.count() as f64)
    }

    /// The sample standard deviation, which takes two values.
    pub fn sd(self) -> Option<f64> {
        let (mean, freedom) = (self.mean()?, self.count() - 1);
        let squares = self.weighted_sum(|x| (x - mean) * (x - mean));
        (freedom > 0).then(|| (squares / freedom as f64).sqrt())
    }

    /// The mean with Student's interval, which takes two values.
    pub fn mean_estimate(self) -> Option<Estimate> {
        let (value, count) = (self.mean()?, self.count());
        let margin = self.sd()? / (count as f64).sqrt() * t95(count - 1);
        Some(Estimate {
            value,
            low: (value - margin).max(0.0),
            high: value + margin,
        })
    }

    /// The least value that `percent` in a hundred of the sample do not exceed.
    pub fn percentile(self, percent: u8) -> Option<usize> {
        let needed = (u128::from(self.count()) * u128::from(percent)).div_ceil(100);
        let mut seen = 0;
        self.0.iter().position(|&times| {
            seen += u128::from(times);
            seen >= needed.max(1)
        })
    }
}

/// The two-sided 95% quantile of Student's distribution.
fn t95(freedom: u64) -> f64 {
    let freedom = freedom as f64;
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(t) if freedom <= 1000.0 => t.inverse_cdf(0.975),
        // Fisher's expansion is exact to five decimals here, where the library's search slows down.
        _ => Z95 + (Z95 * Z95 * Z95 + Z95) / (4.0 * freedom),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_is_summarised_as_by_hand() {
        // The values 1, 3, 3, 5; Student's quantile for 3 degrees of freedom is 3.182446.
        let sample = Histogram(&[0, 1, 0, 2, 0, 1]);
        let sd = (8.0f64 / 3.0).sqrt();
        let mean = sample.mean_estimate().unwrap();
        assert_eq!(mean.value, 3.0);
        assert!((mean.high - (3.0 + 3.182_446 * sd / 2.0)).abs() < 1e-5);
        let percentiles = [25, 50, 95, 100].map(|percent| sample.percentile(percent));
        assert_eq!(percentiles, [1, 3, 5, 5].map(Some));
    }

    #[test]
    fn too_few_values_give_no_number() {
        assert_eq!(Histogram(&[]).mean(), None);
        assert_eq!(Histogram(&[0, 0]).percentile(50), None);
        assert_eq!(Histogram(&[0, 1]).mean_estimate(), None);
    }
}
