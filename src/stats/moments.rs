//! The mean of a stream of whole numbers, such as differences in shots.

use super::estimate::Estimate;
use super::histogram::mean_with_interval;

/// The mean of `values` that are counted in shots or the like, with its interval. It takes two.
pub(crate) fn mean_of(values: &[f64]) -> Option<Estimate> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let moment = |power| {
        values
            .iter()
            .map(|value| libm::pow(value - mean, power))
            .sum()
    };
    mean_with_interval(values.len() as u64, mean, moment(2.0), moment(3.0))
}

/// The sums of the powers 0 to 3 of some small whole numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments([i128; 4]);

impl FromIterator<i64> for Moments {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

impl Moments {
    pub fn add(&mut self, value: i64) {
        for (power, sum) in (0..).zip(&mut self.0) {
            *sum += i128::from(value).pow(power);
        }
    }

    pub fn count(&self) -> u64 {
        self.0[0] as u64
    }

    /// The mean with its interval, which takes two values.
    pub fn mean_estimate(&self) -> Option<Estimate> {
        let [count, sum, squares, cubes] = self.0.map(|sum| sum as f64);
        let mean = sum / count;
        let cubes = cubes - 3.0 * mean * squares + 2.0 * mean * mean * sum;
        mean_with_interval(self.count(), mean, (squares - mean * sum).max(0.0), cubes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Histogram;

    #[test]
    fn shifted_values_give_the_shifted_interval_of_their_histogram() {
        let mut moments = Moments::default();
        assert_eq!(moments.mean_estimate(), None);
        for value in [5, 5, 5, 6, 6, 9] {
            moments.add(value - 20);
        }
        let found = moments.mean_estimate().unwrap();
        let expected = Histogram(&[0, 0, 0, 0, 0, 3, 2, 0, 0, 1]).mean_estimate();
        let expected = expected.unwrap();
        assert_eq!(found.value, -14.0);
        assert!((found.low + 20.0 - expected.low).abs() < 1e-9);
        assert!((found.high + 20.0 - expected.high).abs() < 1e-9);
    }
}
