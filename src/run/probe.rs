//! A few fixed hunts or boards of one strategy, which tell whether it still plays as it did.
//!
//! Stored runs hold digests of these, so the seeds, the counts and the text must never change.
//! The effort is bounded in moves, not time, so that a probe is the same on every machine.

use super::any_field::AnyField;
use super::lineup::Mode;
use crate::game::{Profile, Role};

/// The seeds of the boards that are hunted or hidden, and of the seekers that hunt them.
const BOARD_SEEDS: u64 = 7_000_000_000;
const SEEKER_SEEDS: u64 = 8_000_000_000;

/// What a probe found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// The moves or the boards, as text.
    Played(String),
    Failed,
    /// The strategy does not repeat from its seed, or is the user's list of boards.
    Nothing,
}

/// Probes the seeker or the hider with the place `at` in the lineup of `field`.
pub(crate) fn probe(field: &dyn AnyField, role: Role, at: usize) -> Probe {
    let lineup = field.lineup();
    match role {
        Role::Seeker => {
            let mut seeker = field.seeker(at);
            trials(&lineup.seekers[at], |trial, most_moves| {
                let mut left = 0..most_moves;
                let goes_on = &mut || left.next().is_some();
                let hunt = seeker(BOARD_SEEDS + trial, SEEKER_SEEDS + trial, goes_on).ok()?;
                let claim = hunt.claim.map(|board| format!("claim {board}"));
                let moves = Vec::from_iter(hunt.turns.into_iter().chain(claim));
                hunt.failure.is_none().then(|| moves.join("; "))
            })
        }
        Role::Hider if lineup.mode == Mode::GivenBoards => Probe::Nothing,
        Role::Hider => {
            let mut hider = field.hider(at);
            let profile = &lineup.hiders[at].profile;
            trials(profile, |trial, _| hider(BOARD_SEEDS + trial).ok())
        }
    }
}

/// Joins the texts of the trials that suit a strategy. `play` takes a number and the most moves.
fn trials(profile: &Profile, mut play: impl FnMut(u64, usize) -> Option<String>) -> Probe {
    let (count, moves) = match (profile.is_slow, profile.is_outside) {
        (true, _) => (1, 10),
        (_, true) => (2, 40),
        _ => (3, usize::MAX),
    };
    let texts = (0..count).map(|trial| play(trial, moves));
    let Some(texts) = texts.collect::<Option<Vec<_>>>() else {
        return Probe::Failed;
    };
    match profile.is_outside.then(|| play(0, moves)) {
        Some(None) => Probe::Failed,
        Some(Some(again)) if again != texts[0] => Probe::Nothing,
        _ => Probe::Played(texts.join("\n")),
    }
}
