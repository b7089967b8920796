//! Weighs guesses about the rival by how well they have predicted of late.

/// The share of the trust that is dealt anew after each game. No guess is ever ruled out, so a rival
/// who drops a habit is soon found out (Herbster and Warmuth's fixed share, 1998).
const DOUBT: f64 = 0.05;

/// A share for each guess. They add up to 1.
#[derive(Clone)]
pub(crate) struct Trust(Vec<f64>);

impl Trust {
    pub fn even(guesses: usize) -> Self {
        Self(vec![1.0 / guesses as f64; guesses])
    }

    pub fn shares(&self) -> &[f64] {
        &self.0
    }

    /// Bayes's rule, from the chance that each guess gave to what happened. What none of them
    /// allowed changes nothing.
    pub fn weigh(&mut self, chances: impl IntoIterator<Item = f64>) {
        let weighed = Vec::from_iter(self.0.iter().zip(chances).map(|(old, new)| old * new));
        let sum: f64 = weighed.iter().sum();
        if sum > 0.0 {
            self.0 = weighed.iter().map(|share| share / sum).collect();
        }
    }

    pub fn end_game(&mut self) {
        let even = 1.0 / self.0.len() as f64;
        for share in &mut self.0 {
            *share += DOUBT * (even - *share);
        }
    }

    /// The mean of a value that each guess gives.
    pub fn mean(&self, values: impl IntoIterator<Item = f64>) -> f64 {
        self.0.iter().zip(values).map(|(a, b)| a * b).sum()
    }
}
