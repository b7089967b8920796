//! The question that a comparison asks, and what its rounds say about the first of two bots.

use std::ops::RangeInclusive;

use fogbench_games::{Seat, unsolved_cost};
use serde_json::{Value, json};

use super::results::{bounds, value};
use crate::run::{Batch, Lineup};
use crate::stats::{Estimate, Moments, Scores, SequentialTest};

/// When the first bot counts as stronger than the second. The defaults are the command's.
///
/// ```
/// let mut criterion = fogbench::Criterion::default();
/// criterion.elo1 = 50.0;
/// let pair = fogbench::Tournament::new().game("classic").bot("density").bot("random");
/// assert_eq!(pair.compare(&criterion)?[0].is_stronger(), Some(true));
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Criterion {
    /// A lead in Elo that counts as not stronger.
    pub elo0: f64,
    /// A lead in Elo that counts as stronger.
    pub elo1: f64,
    /// The chance of "stronger" when the lead is only `elo0`.
    pub alpha: f64,
    /// The chance of "not stronger" when the lead is `elo1`.
    pub beta: f64,
    /// The rounds after which the test gives up, undecided.
    pub max_rounds: u64,
}

impl Default for Criterion {
    fn default() -> Self {
        Self {
            elo0: 0.0,
            elo1: 10.0,
            alpha: 0.05,
            beta: 0.05,
            max_rounds: 100_000,
        }
    }
}

/// What the rounds of one game say about the first of two bots.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) game: String,
    pub(crate) bots: [String; 2],
    pub(crate) criterion: Criterion,
    pub(crate) seed: u64,
    /// `None` if the number of rounds is fixed.
    pub(crate) test: Option<SequentialTest>,
    pub(crate) is_stronger: Option<bool>,
    pub(crate) is_cancelled: bool,
    pub(crate) evidence: Evidence,
}

impl Comparison {
    /// The game's name.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The seed that repeats it, given or drawn.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether the first bot is stronger, or `None` while that is undecided.
    pub fn is_stronger(&self) -> Option<bool> {
        self.is_stronger
    }

    /// The rounds that have been played.
    pub fn rounds(&self) -> u64 {
        self.evidence.rounds()
    }

    /// The share of the games that the first bot won. A test that stops early flatters it.
    pub fn win_rate(&self) -> f64 {
        value(self.evidence.win_rate())
    }

    /// The 95% interval of that share.
    pub fn win_interval(&self) -> RangeInclusive<f64> {
        bounds(self.evidence.win_rate())
    }

    /// All its figures, as `compare --json` prints them.
    pub fn to_json(&self) -> Value {
        let seen = &self.evidence;
        let parts = |of: Option<Estimate>| of.map_or([f64::NAN; 3], |e| [e.value, e.low, e.high]);
        let [win_rate, win_low, win_high] = parts(seen.win_rate());
        let [difference, low, high] = parts(seen.differences.mean_estimate());
        let [lost, split, won] = Scores(&seen.scores).lost_split_won();
        let [solved_rate, rival_solved_rate] = seen
            .solved
            .map(|n| n as f64 / seen.differences.count() as f64);
        json!({
            "game": self.game,
            "bot": self.bots[0],
            "rival": self.bots[1],
            "is_stronger": self.is_stronger,
            "rounds": seen.rounds(),
            "won": won,
            "split": split,
            "lost": lost,
            "win_rate": win_rate,
            "win_low": win_low,
            "win_high": win_high,
            "shots_difference": difference,
            "difference_low": low,
            "difference_high": high,
            "llr": self.test.map(|test| test.llr(&seen.scores)),
            "solved_rate": solved_rate,
            "rival_solved_rate": rival_solved_rate,
            // As text, because many JSON readers round large numbers.
            "seed": self.seed.to_string(),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    /// By the games that the first bot won in a round, the rounds in which it did.
    pub scores: Vec<u64>,
    /// By bot, the boards that it solved.
    pub solved: [u64; 2],
    /// By bot, its shots on all boards.
    pub shots: [u64; 2],
    /// The first bot's shots less the second's, on each board.
    pub differences: Moments,
}

impl Evidence {
    pub fn new(lineup: &Lineup) -> Self {
        Self {
            scores: vec![0; lineup.pair_games() as usize + 1],
            ..Self::default()
        }
    }

    /// Adds the round with the place `at` in `batch`: its series, or else its two games and its two
    /// uniform boards.
    pub fn add(&mut self, lineup: &Lineup, batch: &Batch, at: usize) {
        if let Some((series, verdicts)) = batch.series.get(at) {
            let winners = (0..).zip(verdicts).map(|(number, verdict)| {
                series.seated(series.bots, number)[verdict.winner as usize]
            });
            self.scores[winners.filter(|&bot| bot == 0).count()] += 1;
            return;
        }
        let wins_as_starter = batch.verdicts[0][1][at].winner == Seat::Starter;
        let wins_as_second = batch.verdicts[1][0][at].winner == Seat::Second;
        self.scores[usize::from(wins_as_starter) + usize::from(wins_as_second)] += 1;
        let unsolved = unsolved_cost(lineup.most_shots);
        for hunt in [2 * at, 2 * at + 1] {
            let shots = [0, 1].map(|bot| batch.cost(lineup, bot, 0, hunt).unwrap_or(unsolved));
            for (bot, shots) in shots.into_iter().enumerate() {
                self.solved[bot] += u64::from(shots < unsolved);
                self.shots[bot] += u64::from(shots);
            }
            let [first, second] = shots.map(i64::from);
            self.differences.add(first - second);
        }
    }

    pub fn rounds(&self) -> u64 {
        self.scores.iter().sum()
    }

    pub fn win_rate(&self) -> Option<Estimate> {
        Scores(&self.scores).win_rate()
    }
}
