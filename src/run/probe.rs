//! A few fixed hunts or boards of one strategy, which tell whether it still plays as it did.
//!
//! Stored runs hold digests of these, so the seeds, the counts and the text must never change.
//! The effort is bounded in moves, not time, so that a probe is the same on every machine.

use super::field::Field;
use super::transcript;
use crate::game::catalogue::Profile;
use crate::game::player::{Concealer, Hunter};
use crate::game::referee::Finish;
use crate::game::{Ending, Game, Stream};

/// The seeds of the boards that are hunted or hidden, and of the seekers that hunt them.
const BOARD_SEEDS: u64 = 7_000_000_000;
const SEEKER_SEEDS: u64 = 8_000_000_000;

/// A strategy, by its place in the lineup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Seeker(usize),
    Hider(usize),
}

/// What a probe found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    /// The moves or the boards, as text.
    Played(String),
    Failed,
    /// The strategy does not repeat from its seed, or is the user's list of boards.
    Nothing,
}

impl<G: Game> Field<G> {
    pub(super) fn probe_strategy(&self, subject: Subject) -> Probe {
        match subject {
            Subject::Seeker(at) => {
                let profile = &self.lineup.seekers[at];
                let mut hunter = Hunter::new(&self.game, &self.seekers[at]);
                trials(profile, |trial, moves| {
                    self.probe_hunt(&mut hunter, trial, moves)
                })
            }
            Subject::Hider(at) => {
                let Some(mut concealer) = self.hiders.get(at).map(Concealer::new) else {
                    return Probe::Nothing;
                };
                trials(&self.lineup.hiders[at].profile, |trial, _| {
                    let board = concealer.hide(&self.game, BOARD_SEEDS + trial);
                    board.ok().map(|board| board.to_string())
                })
            }
        }
    }

    fn probe_hunt(&self, hunter: &mut Hunter<G>, trial: u64, moves: usize) -> Option<String> {
        let board = self.game.draw(&mut Stream::new(BOARD_SEEDS + trial)).ok()?;
        hunter.begin(SEEKER_SEEDS + trial).ok()?;
        let finish = (0..moves).find_map(|_| hunter.step(&board));
        let ending = finish.as_ref().map_or(Ending::Unfinished, Finish::ending);
        hunter.end(ending).ok()?;
        let claim = match &finish {
            Some(Finish::Forfeit(_)) => return None,
            Some(Finish::Claim { board, .. }) => Some(&**board),
            _ => None,
        };
        Some(transcript::write(hunter.view.turns(), claim))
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
