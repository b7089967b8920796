//! Win rates. The games of a round share their boards, so the round is the independent unit.

use super::{Estimate, Z95};

/// The share of games won, from `rounds` rounds of `games` games each, given the sums of the wins
/// per round and of their squares. `None` without any game.
///
/// As in Agresti and Coull's interval, about two lost and two won rounds join the sample before
/// its mean and variance are taken. So the interval has width even if all rounds were alike.
pub(crate) fn share_over_rounds(
    rounds: u64,
    games: u64,
    wins: u64,
    squares: u64,
) -> Option<Estimate> {
    if rounds == 0 || games == 0 {
        return None;
    }
    let (games, extra) = (games as f64, Z95 * Z95);
    let (sum, squares) = (wins as f64 / games, squares as f64 / (games * games));
    let count = rounds as f64 + extra;
    let centre = (sum + extra / 2.0) / count;
    let variance = (squares + extra / 2.0) / count - centre * centre;
    let margin = Z95 * (variance.max(0.0) / count).sqrt();
    let value = sum / rounds as f64;
    Some(Estimate {
        value,
        low: (centre - margin).clamp(0.0, value),
        high: (centre + margin).clamp(value, 1.0),
    })
}
