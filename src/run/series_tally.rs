//! The sums over one bot's series against one rival.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::tally::add_counts;

/// A learning curve has at most this many points, each for a stretch of the series.
const STRETCHES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeriesTally {
    /// By the games that it won of a series, the series in which it did.
    pub by_score: Vec<u64>,
    /// By the number of a game, the series in which it won that one.
    pub by_number: Vec<u64>,
    /// By stretch, the sum over series of its squared wins there, for the curve's interval.
    pub squares: Vec<u64>,
}

impl SeriesTally {
    pub fn new(games: u32) -> Self {
        let games = games as usize;
        Self {
            by_score: vec![0; games + 1],
            by_number: vec![0; games],
            squares: vec![0; games.min(STRETCHES)],
        }
    }

    /// The numbers of the games in each stretch.
    pub fn stretches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (games, count) = (self.by_number.len(), self.squares.len());
        (0..count).map(move |at| at * games / count..(at + 1) * games / count)
    }

    /// Counts a series, by whether it `won` each game.
    pub fn count(&mut self, won: &[bool]) {
        let wins = |games: &[bool]| games.iter().filter(|&&won| won).count();
        self.by_score[wins(won)] += 1;
        for (total, &won) in self.by_number.iter_mut().zip(won) {
            *total += u64::from(won);
        }
        for (stretch, squares) in self.stretches().zip(&mut self.squares) {
            *squares += wins(&won[stretch]).pow(2) as u64;
        }
    }

    pub fn add(&mut self, other: &Self) {
        add_counts(&mut self.by_score, &other.by_score);
        add_counts(&mut self.by_number, &other.by_number);
        add_counts(&mut self.squares, &other.squares);
    }
}
