//! Seeded simulations that hold each method to its claim. With `--nocapture` they print the
//! figures of docs/reference/statistics.md.

mod intervals;
mod sequential;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1u64 << 32) as f64
    }

    fn pick<'a, T>(&mut self, pool: &'a [T]) -> &'a T {
        &pool[(self.fraction() * pool.len() as f64) as usize]
    }

    /// Nearly normal, with mean 0 and variance 1.
    fn bell(&mut self) -> f64 {
        2.0 * (self.fraction() + self.fraction() + self.fraction()) - 3.0
    }
}
