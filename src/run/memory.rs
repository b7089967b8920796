//! Tests whether a seeker does better on a board that it has seen.
//!
//! It hunts each of some boards twice running, with one seed. If it forgets, the second hunt is as
//! likely to be the worse as the better, whatever chance it uses. So the odds of a bet on the
//! second never reach [`PROOF`], but for once in that many tests (Ville's inequality).

use std::cmp::Ordering;

use fogbench_games::{Ending, Result, RoundSeeds};

use super::any_field::TextSeeker;

/// The bet: of two hunts that differ, the second is the better with this chance.
const BETTER: f64 = 0.85;
/// The odds at which a seeker is taken to remember, and to forget.
const PROOF: f64 = 1e6;
const DISPROOF: f64 = 1e-3;
/// A seeker also passes with this many solved boards, if no two hunts have differed. An unsolved
/// board may have left nothing to remember.
const EQUAL_BOARDS: u32 = 16;
const MOST_BOARDS: u32 = 200;

/// What a seeker gains from having seen a board, in words, if it surely does.
///
/// `seed` must be newly drawn, or the seeker may know the boards from an earlier command. `hunt`
/// takes the seeds of a board and of the seeker, and returns the shots, or else `unsolved`. Once
/// it `is_late`, the test goes on only while the seeker seems to gain.
pub(crate) fn gain(
    seed: u64,
    unsolved: u32,
    mut hunt: impl FnMut(u64, u64) -> Result<u32>,
    is_late: impl Fn() -> bool,
) -> Result<Option<String>> {
    let (mut odds, mut solved, mut sums) = (1.0, 0, [0, 0]);
    for boards in 1..=MOST_BOARDS {
        let (board, seeker) = RoundSeeds::of_hunt(seed, boards.into());
        let (first, again) = (hunt(board, seeker)?, hunt(board, seeker)?);
        sums = [sums[0] + first, sums[1] + again];
        solved += u32::from(first < unsolved);
        odds *= match again.cmp(&first) {
            Ordering::Less => 2.0 * BETTER,
            Ordering::Equal => 1.0,
            Ordering::Greater => 2.0 * (1.0 - BETTER),
        };
        if odds >= PROOF {
            let [first, again] = sums.map(|sum| f64::from(sum) / f64::from(boards));
            return Ok(Some(format!(
                "it plays a board better the second time, in {again:.1} shots and not {first:.1}"
            )));
        }
        let repeats = odds == 1.0 && solved >= EQUAL_BOARDS;
        if odds <= DISPROOF || repeats || (odds <= 1.0 && is_late()) {
            break;
        }
    }
    Ok(None)
}

/// The [`gain`] of `seeker` on uniform boards.
pub(crate) fn uniform_gain(
    seeker: &mut TextSeeker<'_>,
    seed: u64,
    unsolved: u32,
    is_late: impl Fn() -> bool,
) -> Result<Option<String>> {
    let shots = |board_seed, seed| {
        let hunt = seeker(board_seed, seed, &mut || true)?;
        match (hunt.failure, hunt.ending) {
            (Some(error), _) => Err(error.broke(format!("turn {}", hunt.shots + 1))),
            (None, Ending::Solved) => Ok(hunt.shots),
            (None, _) => Ok(unsolved),
        }
    };
    gain(seed, unsolved, shots, is_late)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fogbench_games::Stream;

    const UNSOLVED: u32 = 37;

    /// How many of 2,000 tests find a gain, if `shots` takes chance, the board and whether it is seen.
    fn found(shots: impl Fn(&mut Stream, u64, bool) -> u32) -> usize {
        let has_gain = |&seed: &u64| {
            let (mut chance, mut last) = (Stream::new(seed), None);
            let hunt = |board, _| {
                Ok(shots(
                    &mut chance,
                    board,
                    last.replace(board) == Some(board),
                ))
            };
            gain(seed, UNSOLVED, hunt, || false).unwrap().is_some()
        };
        (0..2000).filter(has_gain).count()
    }

    #[test]
    fn a_seeker_that_forgets_passes_whatever_chance_it_uses() {
        for spread in [1, 2, 5, 28] {
            assert_eq!(found(|chance, _, _| 10 + chance.below(spread) as u32), 0);
        }
    }

    #[test]
    fn a_gain_is_found_under_noise_and_among_unsolved_boards() {
        let noisy = |chance: &mut Stream, _, is_seen| {
            chance.below(12) as u32 + if is_seen { 12 } else { 20 }
        };
        assert!(found(noisy) >= 1995);
        let seldom = |_: &mut Stream, board: u64, is_seen| match (board % 4, is_seen) {
            (0, true) => 5,
            (0, false) => 20,
            _ => UNSOLVED,
        };
        assert!(found(seldom) >= 1995);
    }
}
