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
impl<T: PartialEq> Lottery<T> {
    /// The chance of a thing that was given once.
    pub fn chance_of(&self, thing: &T) -> f64 {
        let sum_before = |end: usize| self.0[..end].last().map_or(0.0, |(_, sum)| *sum);
        let at = self.0.iter().position(|(other, _)| other == thing);
        at.map_or(0.0, |at| sum_before(at + 1) - sum_before(at)) / sum_before(self.0.len())
    }
}
