//! The first block of eight streams at once. A board seldom needs more, and one stream alone would
//! leave most of a vector unused.

use std::array::from_fn;

use crate::cpu::tuned;

const LANES: usize = 8;
/// The words in a block of ChaCha.
pub(super) const WORDS: usize = 16;

/// A seed, with the first block of its [`Stream`](crate::Stream).
pub struct HeadStart {
    pub(super) seed: u64,
    pub(super) block: [u32; WORDS],
}

impl HeadStart {
    /// One for each of `seeds`, in place of those in `starts`.
    pub fn for_each(seeds: &[u64], starts: &mut Vec<Self>) {
        starts.clear();
        for seeds in seeds.chunks(LANES) {
            tuned!(|| Self::add_some(seeds, starts));
        }
    }

    /// Adds one for each of up to [`LANES`] `seeds`. The loop over the lanes becomes vectors.
    #[inline(always)]
    fn add_some(seeds: &[u64], starts: &mut Vec<Self>) {
        let mut start = [[0; LANES]; WORDS];
        for (word, bytes) in start.iter_mut().zip(b"expand 32-byte k".as_chunks().0) {
            *word = [u32::from_le_bytes(*bytes); LANES];
        }
        for (lane, &seed) in (0..LANES).zip(seeds) {
            (start[4][lane], start[5][lane]) = (seed as u32, (seed >> 32) as u32);
        }
        let mut state = start;
        for _ in 0..4 {
            for lane in 0..LANES {
                // The columns and then the diagonals, as in RFC 8439.
                mix(&mut state, lane, [0, 4, 8, 12]);
                mix(&mut state, lane, [1, 5, 9, 13]);
                mix(&mut state, lane, [2, 6, 10, 14]);
                mix(&mut state, lane, [3, 7, 11, 15]);
                mix(&mut state, lane, [0, 5, 10, 15]);
                mix(&mut state, lane, [1, 6, 11, 12]);
                mix(&mut state, lane, [2, 7, 8, 13]);
                mix(&mut state, lane, [3, 4, 9, 14]);
            }
        }
        for (word, start) in state
            .as_flattened_mut()
            .iter_mut()
            .zip(start.as_flattened())
        {
            *word = word.wrapping_add(*start);
        }
        for (lane, &seed) in (0..LANES).zip(seeds) {
            let block = from_fn(|word| state[word][lane]);
            starts.push(Self { seed, block });
        }
    }
}

/// ChaCha's quarter round. It has no loop, which the compiler would unroll too late to use vectors.
#[inline(always)]
fn mix(state: &mut [[u32; LANES]; WORDS], lane: usize, [a, b, c, d]: [usize; 4]) {
    let mut step = |sum: usize, addend: usize, mixed: usize, turn| {
        state[sum][lane] = state[sum][lane].wrapping_add(state[addend][lane]);
        state[mixed][lane] = (state[mixed][lane] ^ state[sum][lane]).rotate_left(turn);
    };
    step(a, b, d, 16);
    step(c, d, b, 12);
    step(a, b, d, 8);
    step(c, d, b, 7);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;

    #[test]
    fn a_head_start_changes_none_of_a_streams_numbers() {
        let seeds = Vec::from_iter((0..11).map(|at| Stream::new(at).bits()));
        let (mut starts, mut quick) = (Vec::new(), Stream::new(0));
        HeadStart::for_each(&seeds, &mut starts);
        assert_eq!(starts.len(), seeds.len());
        for (start, &seed) in starts.into_iter().zip(&seeds) {
            let draws = |stream: &mut Stream| {
                let mut cards = Vec::from_iter(0..50);
                stream.shuffle(&mut cards);
                (cards, Vec::from_iter((0..100).map(|_| stream.bits())))
            };
            quick.restart_with(&start);
            assert_eq!(draws(&mut quick), draws(&mut Stream::new(seed)));
            quick.restart(seed);
            assert_eq!(draws(&mut quick), draws(&mut Stream::new(seed)));
        }
    }
}
