//! How often some things have happened of late.

/// For each thing a count, and what it is out of. Older games count for less.
#[derive(Clone)]
pub(crate) struct Rates {
    /// The share of the counts that outlasts a game.
    memory: f64,
    /// A count that never fades, which steadies a rate that has little behind it.
    imagined: [f64; 2],
    counts: Vec<[f64; 2]>,
}

impl Rates {
    pub fn new(things: usize, memory: f64, imagined: [f64; 2]) -> Self {
        Self {
            memory,
            imagined,
            counts: vec![[0.0; 2]; things],
        }
    }

    /// Takes in one game.
    pub fn add(&mut self, latest: impl IntoIterator<Item = [f64; 2]>) {
        for (old, new) in self.counts.iter_mut().zip(latest) {
            *old = [0, 1].map(|at| old[at] * self.memory + new[at]);
        }
    }

    pub fn of(&self, thing: usize) -> f64 {
        let [count, out_of] = self.counts[thing];
        (count + self.imagined[0]) / (out_of + self.imagined[1])
    }

    pub fn all(&self) -> impl Iterator<Item = f64> + Clone {
        (0..self.counts.len()).map(|thing| self.of(thing))
    }
}
