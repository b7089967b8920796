//! The keys from which a run's seeds follow. In a fair run each [`Purpose`] has a key of its own, so
//! that no seed is used for two boards.

use fogbench_games::SeedKey;
use sha2::{Digest, Sha256};

use super::lineup::Lineup;

/// What seeds are wanted for, by places in a lineup.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// The seekers of whole hunts.
    Hunts,
    /// One hider's boards for those hunts.
    Boards(usize),
    /// The boards and the seekers of a game that is played turn by turn, the starter first.
    Match([usize; 2]),
    /// Those of a pair's series, whose games take the place of rounds.
    Series([usize; 2]),
}

impl Purpose {
    /// Its key in a run of `lineup` with this `seed`.
    pub fn key(self, seed: u64, lineup: &Lineup) -> SeedKey {
        if !lineup.is_fair && lineup.series.is_none() {
            return SeedKey::shared(seed);
        }
        let label = |bot: usize| lineup.bots[bot].label.as_str();
        // By names, so that one more entrant changes nobody else's games.
        let words = match self {
            Self::Hunts => ["hunts", "", ""],
            Self::Boards(hider) => ["boards", &lineup.hiders[hider].name, ""],
            Self::Match([starter, second]) => ["match", label(starter), label(second)],
            Self::Series([one, other]) => ["series", label(one), label(other)],
        };
        let (game, words) = (&lineup.game, words.join("\0"));
        SeedKey(Sha256::digest(format!("fogbench fair seeds v1\0{seed}\0{game}\0{words}")).into())
    }
}
