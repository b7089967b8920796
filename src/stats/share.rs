//! Win rates. The games of a round share their boards, so the round is the independent unit.

use super::estimate::{Estimate, IMAGINED_ROUNDS, Z95, margin_factor, scatter};

/// By the games won in a round, the rounds in which one bot did so against one rival.
#[derive(Clone, Copy)]
pub(crate) struct Scores<'a>(pub &'a [u64]);

impl Scores<'_> {
    pub fn win_rate(self) -> Option<Estimate> {
        let sum = |power| {
            (0u64..)
                .zip(self.0)
                .map(|(won, rounds)| won.pow(power) * rounds)
                .sum()
        };
        share_over_rounds(sum(0), [1, self.0.len() as u64 - 1], sum(1), sum(2))
    }

    /// The rounds in which it won less than half of the games, just half, and more.
    pub fn lost_split_won(self) -> [u64; 3] {
        let (all, half) = (self.0.len(), self.0.len() / 2);
        [0..half, half..all - half, all - half..all].map(|scores| self.0[scores].iter().sum())
    }
}

/// The share of games won, from `rounds` rounds of so many `games` each, given the sums of the wins
/// per round and of their squares. Each hunt of a round counts against so many `rivals` at once.
/// `None` without any game.
///
/// It is Wilson's interval for the number of independent games that would vary as much as these
/// rounds do. A round is never worth less than one such game.
pub(crate) fn share_over_rounds(
    rounds: u64,
    [rivals, games]: [u64; 2],
    wins: u64,
    squares: u64,
) -> Option<Estimate> {
    if rounds == 0 || games == 0 {
        return None;
    }
    let seen = margin_factor(rounds, games > 2 * rivals) / (Z95 * Z95)
        * scatter(rounds, [wins; 2], squares);
    let other_rivals = rivals.saturating_sub(1) as f64;
    let (games, total) = (games as f64, rounds as f64 * games as f64);
    let share = wins as f64 / total;
    let of_a_game = share * (1.0 - share);
    // One lucky hunt beats every rival at once, and a bot that seldom wins may not have had it yet.
    let unseen = IMAGINED_ROUNDS * games * of_a_game + other_rivals * other_rivals / 2.0;
    let independent = if rounds > 1 && of_a_game > 0.0 {
        of_a_game * total * total / (seen + unseen)
    } else {
        0.0
    };
    Some(wilson(share, independent.max(rounds as f64)))
}

/// Wilson's interval for a `share` of `count` independent trials.
fn wilson(share: f64, count: f64) -> Estimate {
    let pull = Z95 * Z95 / count;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    Estimate {
        value: share,
        low: (centre - margin).clamp(0.0, share),
        high: (centre + margin).clamp(share, 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn independent_games_get_wilsons_interval() {
        for (wins, games, low, high) in [(0, 20, 0.0, 0.161_125), (81, 263, 0.255_289, 0.366_210)] {
            let share = share_over_rounds(games, [1, 1], wins, wins).unwrap();
            assert!((share.low - low).abs() < 1e-6, "{share:?}");
            assert!((share.high - high).abs() < 1e-6, "{share:?}");
        }
    }

    #[test]
    fn two_games_that_always_end_alike_count_as_one() {
        let doubled = share_over_rounds(263, [1, 2], 2 * 81, 4 * 81).unwrap();
        assert!((doubled.low - 0.255_289).abs() < 1e-6, "{doubled:?}");
    }

    #[test]
    fn rounds_that_are_all_split_leave_an_interval_with_width() {
        for rounds in [1, 2, 100, 1_000_000_000_000] {
            let share = share_over_rounds(rounds, [1, 2], rounds, rounds).unwrap();
            assert_eq!(share.value, 0.5);
            assert!(share.low < 0.5 && share.high > 0.5, "{share:?}");
        }
        assert_eq!(share_over_rounds(0, [1, 2], 0, 0), None);
    }
}
