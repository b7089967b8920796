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

impl<G: Game> Field<G> {
    /// The moves or boards of `subject`; `None` if it fails, or does not repeat from its seed.
    pub(super) fn probe_text(&self, subject: Subject) -> Option<String> {
        match subject {
            Subject::Seeker(at) => {
                let profile = &self.lineup.seekers[at];
                let mut hunter = Hunter::new(&self.game, &self.seekers[at]);
                trials(profile, |trial, moves| {
                    self.probe_hunt(&mut hunter, trial, moves)
                })
            }
            Subject::Hider(at) => {
                // The user's own boards stand in for a hider that does not exist.
                let mut concealer = Concealer::new(self.hiders.get(at)?);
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
fn trials(profile: &Profile, mut play: impl FnMut(u64, usize) -> Option<String>) -> Option<String> {
    let (count, moves) = match (profile.is_slow, profile.is_outside) {
        (true, _) => (1, 10),
        (_, true) => (2, 40),
        _ => (3, usize::MAX),
    };
    let texts = (0..count).map(|trial| play(trial, moves));
    let texts: Vec<String> = texts.collect::<Option<_>>()?;
    let repeats = !profile.is_outside || play(0, moves)? == texts[0];
    repeats.then(|| texts.join("\n"))
}
