//! The seed of each hider and seeker in each round.
//!
//! A seed is 53 bits of the ChaCha8 keystream that the run's seed keys, at a place fixed by the
//! role, the round and the seat. So it owes nothing to names, threads or order, runs with nearby
//! seeds share nothing, and a seeker's seed does not lead to the hider's.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{Seat, SideSeeds, Stream};

/// The seed where none is given, and none must be drawn.
pub const DEFAULT_SEED: u64 = 1;

/// What a keystream of seeds follows from.
#[derive(Clone, Copy)]
pub struct SeedKey(pub [u8; 32]);

impl SeedKey {
    /// The one key of a run that is not fair.
    pub fn shared(seed: u64) -> Self {
        // The tag keeps these keys apart from those of the strategies' own streams.
        let mut key = *b"________fogbench round seeds v1.";
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(key)
    }

    pub fn round(self, round: u64) -> RoundSeeds {
        Seeds::from_round(self, round).next_round()
    }
}

/// The seeds of one round, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundSeeds {
    hide: [u64; 2],
    seek: [u64; 2],
}

impl RoundSeeds {
    /// The seeds of `round` in a run with this `seed` that is not fair.
    pub fn of(seed: u64, round: u64) -> Self {
        SeedKey::shared(seed).round(round)
    }

    /// The seeds of the board and of the seeker in the run's hunt with this `number`, from 0.
    pub fn of_hunt(seed: u64, number: u64) -> (u64, u64) {
        let seeds = Self::of(seed, number / 2);
        let seat = Seat::BOTH[(number % 2) as usize];
        (seeds.target(seat), seeds.seeker(seat))
    }

    /// The seed of the board that `seat` shoots at, which the other seat hides.
    #[inline]
    pub fn target(&self, seat: Seat) -> u64 {
        self.hide[seat.other() as usize]
    }

    /// The seed of the seeker in `seat`.
    #[inline]
    pub fn seeker(&self, seat: Seat) -> u64 {
        self.seek[seat as usize]
    }

    /// Both seeds of the bot in `seat`.
    pub fn side(&self, seat: Seat) -> SideSeeds {
        SideSeeds {
            hider: self.target(seat.other()),
            seeker: self.seeker(seat),
        }
    }
}

/// What follows from the seed of a game between a person and a bot, whoever starts it.
pub struct PersonSeeds {
    /// Of the person's board, if that is left to chance.
    pub board: u64,
    /// The person's seat, if that is left to chance.
    pub lot: Seat,
    pub bot: SideSeeds,
}

impl PersonSeeds {
    pub fn of(seed: u64) -> Self {
        let round = RoundSeeds::of(seed, 0);
        let own = round.side(Seat::Starter);
        Self {
            board: own.hider,
            lot: Seat::BOTH[Stream::new(own.seeker).below(2)],
            bot: round.side(Seat::Second),
        }
    }
}

/// The seeds of consecutive rounds.
pub struct Seeds {
    hide: ChaCha8Rng,
    seek: ChaCha8Rng,
}

impl Seeds {
    pub fn from_round(SeedKey(key): SeedKey, round: u64) -> Self {
        const WORDS_PER_ROUND: u128 = 4;
        let role = |number| {
            let mut keystream = ChaCha8Rng::from_seed(key);
            keystream.set_stream(number);
            keystream.set_word_pos(u128::from(round) * WORDS_PER_ROUND);
            keystream
        };
        Self {
            hide: role(0),
            seek: role(1),
        }
    }

    #[inline]
    pub fn next_round(&mut self) -> RoundSeeds {
        // JSON readers that know only doubles keep 53 bits exactly.
        let both = |role: &mut ChaCha8Rng| [role.next_u64() >> 11, role.next_u64() >> 11];
        RoundSeeds {
            hide: both(&mut self.hide),
            seek: both(&mut self.seek),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use sha2::{Digest, Sha256};

    use super::*;

    const LAST_ROUND: u64 = 1_000_000_000_000 - 1;

    fn all(seed: u64, rounds: usize) -> Vec<u64> {
        let mut seeds = Seeds::from_round(SeedKey::shared(seed), 0);
        let rounds = (0..rounds).map(|_| seeds.next_round());
        rounds.flat_map(|r| [r.hide, r.seek].concat()).collect()
    }

    #[test]
    fn a_round_has_the_same_seeds_wherever_a_block_starts() {
        let mut seeds = Seeds::from_round(SeedKey::shared(9), 0);
        assert!((0..200).all(|round| seeds.next_round() == RoundSeeds::of(9, round)));
    }

    #[test]
    fn nearby_runs_share_no_seed_at_any_offset() {
        let seeds: HashSet<u64> = (0..4).flat_map(|seed| all(seed, 5000)).collect();
        assert_eq!(seeds.len(), 4 * 5000 * 4);
        assert!(seeds.iter().all(|&seed| seed < 1 << 53));
    }

    /// The digest comes from a separate Python implementation of ChaCha8.
    #[test]
    fn a_long_sequence_of_seeds_never_changes() {
        let last = RoundSeeds::of(1, LAST_ROUND);
        let seeds = [all(1, 10_000), [last.hide, last.seek].concat()].concat();
        let bytes: Vec<u8> = seeds.into_iter().flat_map(u64::to_le_bytes).collect();
        assert_eq!(
            format!("{:x}", Sha256::digest(bytes)),
            "b3851e2be252289eef839b9b188b00636d4342b154eafe104e9472138ca8e966"
        );
    }
}
