//! Bradley-Terry ratings on the Elo scale, with intervals that take the round as the unit.

use super::estimate::{Estimate, IMAGINED_ROUNDS, Z95, margin_factor, scatter};
use super::matrix::{self, Matrix};

/// Elo points for each unit of log strength.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;
/// The wins, and losses, that each bot is granted when ratings would otherwise be infinite.
const GRANTED_WINS: f64 = 0.5;
/// Far more than the longest chain of bots that always beat the next needs.
const MOST_STEPS: usize = 1000;

/// The sums over rounds in each of which every pair of bots played so many `games`.
#[derive(Clone, Debug)]
pub(crate) struct RoundRobin<'a> {
    pub rounds: u64,
    pub games: u64,
    /// By winner and loser.
    pub wins: Vec<Vec<u64>>,
    /// By bot and bot, the sum over rounds of the product of their wins in that round.
    pub products: &'a [Vec<u64>],
}

impl RoundRobin<'_> {
    /// Each bot's rating, with that of `anchor` or else their mean as 0. `None` without any game.
    pub fn ratings(&self, anchor: Option<usize>) -> Option<Vec<Estimate>> {
        let bots = self.wins.len();
        if self.rounds == 0 || bots < 2 {
            return None;
        }
        let granted = if self.is_lopsided() {
            GRANTED_WINS / (bots - 1) as f64
        } else {
            0.0
        };
        let wins = matrix::from_fn(bots, |i, j| self.wins[i][j] as f64 + granted);
        let strengths = log_strengths(&wins);
        // The sandwich: how the wins vary from round to round, times how ratings follow the wins.
        let response = response(&wins, &strengths);
        let spread = self.squared_margins_of_wins(&strengths, granted);
        // The interval is that of the difference, in which luck that both bots share cancels.
        let origin = |at: usize| (strengths[at], response[at].clone());
        let (zero, zero_row) = anchor.map_or((0.0, vec![0.0; bots]), origin);
        let rating = |(strength, row): (&f64, &Vec<f64>)| {
            let row = Vec::from_iter(row.iter().zip(&zero_row).map(|(own, zero)| own - zero));
            let squared = matrix::dot(&row, &matrix::times(&spread, &row));
            Estimate::around(ELO * (strength - zero), ELO * squared.max(0.0).sqrt())
        };
        Some(strengths.iter().zip(&response).map(rating).collect())
    }

    /// Whether some bots won every game against the rest, so that the gap has no upper bound.
    pub fn is_lopsided(&self) -> bool {
        let reaches_all = |beat: &dyn Fn(usize, usize) -> bool| {
            let (mut open, mut unreached) = (vec![0], Vec::from_iter(1..self.wins.len()));
            while let Some(bot) = open.pop() {
                open.extend(unreached.extract_if(.., |&mut other| beat(bot, other)));
            }
            unreached.is_empty()
        };
        !reaches_all(&|a, b| self.wins[a][b] > 0) || !reaches_all(&|a, b| self.wins[b][a] > 0)
    }

    /// Whether the ratings of `a` and `b` differ at the 5% level.
    ///
    /// In a round robin, equal ratings mean equal expected wins, so this tests the difference in
    /// wins round by round. Luck that both bots share cancels, as it does not between intervals.
    pub fn tells_apart(&self, a: usize, b: usize) -> bool {
        let lead = self.total(a).abs_diff(self.total(b)) as f64;
        let product = |i: usize, j: usize| i128::from(self.products[i][j]);
        let squares = product(a, a) + product(b, b) - 2 * product(a, b);
        lead * lead > Z95 * Z95 * squares as f64
    }

    fn total(&self, bot: usize) -> u64 {
        self.wins[bot].iter().sum()
    }

    /// The covariance of the bots' total wins, times the squared quantile.
    fn squared_margins_of_wins(&self, strengths: &[f64], granted: f64) -> Matrix {
        let bots = strengths.len();
        // The more rivals share a hunt, the less a few rounds show of how much rounds can vary.
        let imagined_rounds = IMAGINED_ROUNDS + (bots - 2) as f64 / self.rounds as f64;
        let unseen = matrix::laplacian(bots, |i, j| {
            self.games as f64 * imagined_rounds * game_variance(strengths[i] - strengths[j])
                + granted
        });
        let totals: Vec<u64> = (0..bots).map(|bot| self.total(bot)).collect();
        let factor = margin_factor(self.rounds, self.games > 2);
        matrix::from_fn(bots, |i, j| {
            let seen = scatter(self.rounds, [totals[i], totals[j]], self.products[i][j]);
            factor * seen + Z95 * Z95 * unseen[i][j]
        })
    }
}

/// The share of games that a lead of `elo` points wins.
pub(crate) fn expected_score(elo: f64) -> f64 {
    win_chance(elo / ELO)
}

/// The chance to win with this `lead` in log strength.
fn win_chance(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

fn game_variance(lead: f64) -> f64 {
    win_chance(lead) * win_chance(-lead)
}

/// The likeliest log strengths, with mean 0, for `wins` by winner and loser.
fn log_strengths(wins: &Matrix) -> Vec<f64> {
    let bots = 0..wins.len();
    let mut strengths = vec![0.0; wins.len()];
    for _ in 0..MOST_STEPS {
        let surplus = |i: usize, j: usize| {
            let lead = strengths[i] - strengths[j];
            wins[i][j] * win_chance(-lead) - wins[j][i] * win_chance(lead)
        };
        let of_bot = |i| bots.clone().map(|j| surplus(i, j)).sum();
        let surpluses: Vec<f64> = bots.clone().map(of_bot).collect();
        let step = matrix::times(&response(wins, &strengths), &surpluses);
        let range = 2.0 * step.iter().fold(0.0, |most: f64, x| most.max(x.abs()));
        if range < 1e-11 {
            break;
        }
        // Cut so, a Newton step on a logistic likelihood always climbs.
        let cut = libm::log1p(range) / range;
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += cut * step;
        }
    }
    strengths
}

/// How each log strength, about their mean, follows each bot's wins: the inverse information.
fn response(wins: &Matrix, strengths: &[f64]) -> Matrix {
    let bots = strengths.len();
    let mut information = matrix::laplacian(bots, |i, j| {
        (wins[i][j] + wins[j][i]) * game_variance(strengths[i] - strengths[j])
    });
    // Only differences in strength show in games, so one bot is pinned before the mean is removed.
    information[0][0] *= 2.0;
    let pinned = matrix::inverse(information);
    let mean = |row: &Vec<f64>| row.iter().sum::<f64>() / bots as f64;
    let means: Vec<f64> = pinned.iter().map(mean).collect();
    let overall = mean(&means);
    matrix::from_fn(bots, |i, j| pinned[i][j] - means[i] - means[j] + overall)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ratings after `rounds` rounds between two bots, of which the first won `won_both` 2-0
    /// and split `splits`, and whether they are told apart.
    fn duel(rounds: u64, won_both: u64, splits: u64) -> (Vec<Estimate>, bool) {
        let lost = rounds - won_both - splits;
        let table = RoundRobin {
            rounds,
            games: 2,
            wins: vec![vec![0, 2 * won_both + splits], vec![2 * lost + splits, 0]],
            products: &[
                vec![4 * won_both + splits, splits],
                vec![splits, 4 * lost + splits],
            ],
        };
        (table.ratings(None).unwrap(), table.tells_apart(0, 1))
    }

    #[test]
    fn the_fit_gives_the_reference_ratings() {
        let wins = [
            [0, 60, 75, 45],
            [40, 0, 55, 64],
            [25, 45, 0, 33],
            [5, 16, 27, 0],
        ];
        let fit = log_strengths(&matrix::from_fn(4, |i, j| f64::from(wins[i][j])));
        let reference = [143.534_888, 46.392_448, -39.508_004, -150.419_332];
        for (strength, elo) in fit.iter().zip(reference) {
            assert!((ELO * strength - elo).abs() < 1e-6, "{fit:?}");
        }
    }

    #[test]
    fn one_sided_scores_give_finite_ratings_in_the_right_order() {
        let [won, lost, once, never] = [(10, 10, 0), (10, 0, 0), (364, 0, 1), (364, 0, 0)]
            .map(|(rounds, won_both, splits)| duel(rounds, won_both, splits).0[0]);
        assert!(won.low > 0.0 && won.high.is_finite(), "{won:?}");
        assert!((won.value + lost.value).abs() < 1e-9);
        assert!((once.value + 200.0 * 727f64.log10()).abs() < 1e-6);
        assert!(never.value < once.value && never.low.is_finite());
    }

    #[test]
    fn a_single_round_and_a_copy_tell_nothing_apart() {
        for (rounds, won_both, splits) in [(1, 1, 0), (1, 0, 1), (1000, 0, 1000)] {
            let (ratings, is_apart) = duel(rounds, won_both, splits);
            assert!(ratings[0].low < 0.0 && ratings[0].high > 0.0, "{ratings:?}");
            assert!(!is_apart);
        }
        assert!(duel(10, 10, 0).1);
    }

    #[test]
    fn a_long_chain_of_sure_wins_stays_finite_and_ordered() {
        let (bots, rounds) = (30, 1_000_000_000_000);
        let square = |entry: &dyn Fn(u64, u64) -> u64| -> Vec<Vec<u64>> {
            let row = |i| (0..bots).map(|j| entry(i, j)).collect();
            (0..bots).map(row).collect()
        };
        let table = RoundRobin {
            rounds,
            games: 2,
            wins: square(&|i, j| if i > j { 2 * rounds } else { 0 }),
            products: &square(&|i, j| 4 * i * j * rounds),
        };
        let ratings = table.ratings(None).unwrap();
        assert!(ratings.is_sorted_by(|a, b| a.value + 1000.0 < b.value));
        assert!(ratings.iter().all(|r| r.low < r.high && r.high.is_finite()));
    }
}
