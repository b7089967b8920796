//! The first block of eight streams at once. A board seldom needs more, and one stream alone would
//! leave most of a vector unused.

use std::array::from_fn;

use crate::cpu::tuned;

const LANES: usize = 8;
/// The words in a block of ChaCha.
pub(super) const WORDS: usize = 16;

/// A seed, with the first block of its [`Stream`](super::Stream).
pub struct HeadStart {
    pub(super) seed: u64,
    pub(super) block: [u32; WORDS],
}

impl HeadStart {
    /// One for the `seed` of each of `items`.
    pub fn for_each<T>(items: &[T], seed: impl Fn(&T) -> u64) -> impl Iterator<Item = Self> {
        items.chunks(LANES).flat_map(move |items| {
            let seeds = from_fn(|lane| items.get(lane).map_or(0, &seed));
            let words = first_blocks(seeds);
            (0..items.len()).map(move |lane| Self {
                seed: seeds[lane],
                block: from_fn(|word| words[word][lane]),
            })
        })
    }
}

/// By word and lane. The loops over the lanes are innermost, so that they become vectors.
fn first_blocks(seeds: [u64; LANES]) -> [[u32; LANES]; WORDS] {
    tuned!(move || {
        let mut start = [[0; LANES]; WORDS];
        for (word, bytes) in start.iter_mut().zip(b"expand 32-byte k".as_chunks().0) {
            *word = [u32::from_le_bytes(*bytes); LANES];
        }
        for (lane, seed) in seeds.into_iter().enumerate() {
            (start[4][lane], start[5][lane]) = (seed as u32, (seed >> 32) as u32);
        }
        let mut state = start;
        for _ in 0..4 {
            for lane in 0..LANES {
                let mut words = [0; WORDS];
                for (word, lanes) in words.iter_mut().zip(&state) {
                    *word = lanes[lane];
                }
                two_rounds(&mut words);
                for (word, lanes) in words.into_iter().zip(&mut state) {
                    lanes[lane] = word;
                }
            }
        }
        for (word, start) in state
            .as_flattened_mut()
            .iter_mut()
            .zip(start.as_flattened())
        {
            *word = word.wrapping_add(*start);
        }
        state
    })
}

/// Mixes the columns and then the diagonals, as in RFC 8439.
#[inline(always)]
fn two_rounds(words: &mut [u32; WORDS]) {
    for slant in 0..2 {
        for column in 0..4 {
            let at = |row: usize| 4 * row + (column + slant * row) % 4;
            for (sum, addend, mixed, turn) in
                [(0, 1, 3, 16), (2, 3, 1, 12), (0, 1, 3, 8), (2, 3, 1, 7)]
            {
                words[at(sum)] = words[at(sum)].wrapping_add(words[at(addend)]);
                words[at(mixed)] = (words[at(mixed)] ^ words[at(sum)]).rotate_left(turn);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;

    #[test]
    fn a_head_start_changes_none_of_a_streams_numbers() {
        let seeds = Vec::from_iter((0..11).map(|at| Stream::new(at).bits()));
        let (starts, mut quick) = (HeadStart::for_each(&seeds, |&seed| seed), Stream::new(0));
        assert_eq!(
            HeadStart::for_each(&seeds, |&seed| seed).count(),
            seeds.len()
        );
        for (start, &seed) in starts.zip(&seeds) {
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
