//! A draw among things of different weights.

/// Each thing with the sum of the weights up to it.
#[derive(Clone)]
pub struct Lottery<T>(Vec<(T, f64)>);

impl<T> Lottery<T> {
    /// `None` unless some weight is above 0.
    pub fn new(weighted: impl IntoIterator<Item = (T, f64)>) -> Option<Self> {
        let add_up = |sum: &mut f64, (thing, weight)| {
            *sum += weight;
            Some((thing, *sum))
        };
        let possible = weighted.into_iter().filter(|(_, weight)| *weight > 0.0);
        Some(Self(possible.scan(0.0, add_up).collect())).filter(|all| !all.0.is_empty())
    }

    /// The thing that a `fraction` from 0 to 1 stands for.
    pub fn at(&self, fraction: f64) -> &T {
        let last = self.0.len() - 1;
        let drawn = fraction * self.0[last].1;
        &self.0[self.0[..last].partition_point(|(_, sum)| *sum <= drawn)].0
    }
}

#[cfg(test)]
impl<T> Lottery<T> {
    /// For each thing, a fraction that stands for it, and its chance.
    pub fn lots(&self) -> Vec<(f64, f64)> {
        let (all, mut before) = (self.0[self.0.len() - 1].1, 0.0);
        let lot = |&(_, sum): &(T, f64)| {
            let start = std::mem::replace(&mut before, sum);
            ((start + sum) / 2.0 / all, (sum - start) / all)
        };
        self.0.iter().map(lot).collect()
    }
}
