//! A few fixed hunts or boards of one strategy, which tell whether it still plays as it did.
//!
//! Stored runs hold digests of these, so the seeds, the counts and the text must never change.
//! The effort is bounded in moves, not time, so that a probe is the same on every machine.

use fogbench_games::{Profile, Result, Role};

use super::any_field::{AnyField, TextHider, TextSeeker};
use super::lineup::Mode;

/// The seeds of the boards that are hunted or hidden, and of the seekers that hunt them.
const BOARD_SEEDS: u64 = 7_000_000_000;
const SEEKER_SEEDS: u64 = 8_000_000_000;

/// The moves or the boards, as text, of the seeker or the hider with the place `at` in the lineup
/// of `field`. There are none if it does not repeat from its seed, or cannot be asked.
pub(crate) fn probe(field: &dyn AnyField, role: Role, at: usize) -> Result<Option<String>> {
    let profile = field.lineup().profile(role, at);
    let hunt = |seeker: &mut TextSeeker<'_>, trial, most_moves| {
        let mut left = 0..most_moves;
        let goes_on = &mut || left.next().is_some();
        let hunt = seeker(BOARD_SEEDS + trial, SEEKER_SEEDS + trial, goes_on)?;
        hunt.failure.map_or(Ok(hunt.moves), Err)
    };
    let hide = |hider: &mut TextHider<'_>, trial, _| hider(BOARD_SEEDS + trial);
    match role {
        _ if profile.is_costly => Ok(None),
        // It expects a rival, and to play nothing else.
        _ if profile.is_outside && field.lineup().series.is_some() => Ok(None),
        Role::Seeker => trials(profile, &|| field.seeker(at), &hunt),
        Role::Hider if field.lineup().mode == Mode::GivenBoards => Ok(None),
        Role::Hider => trials(profile, &|| field.hider(at), &hide),
    }
}

/// Joins the texts of the trials that suit a strategy. `play` takes a copy of it, a number and the
/// most moves.
fn trials<T>(
    profile: &Profile,
    copy: &dyn Fn() -> T,
    play: &dyn Fn(&mut T, u64, usize) -> Result<String>,
) -> Result<Option<String>> {
    let (count, moves) = match (profile.is_slow, profile.is_outside) {
        (true, _) => (1, 10),
        (_, true) => (2, 40),
        _ => (3, usize::MAX),
    };
    let mut first = copy();
    // That copy ends here: in a fair run the repeat then falls to a new process.
    let texts = (0..count).map(move |trial| play(&mut first, trial, moves));
    let texts = texts.collect::<Result<Vec<_>>>()?;
    let repeats = !profile.is_outside || play(&mut copy(), 0, moves)? == texts[0];
    Ok(repeats.then(|| texts.join("\n")))
}
