//! Seeded random numbers that are the same on every platform and in every release.

use std::fmt;

use rand_chacha::ChaCha8Core;
use rand_chacha::rand_core::block::Generator;
use rand_chacha::rand_core::{Infallible, SeedableRng, TryRng, utils};
use wide::bytemuck::{cast, cast_ref};
use wide::u64x2;

use super::head_start::{HeadStart, WORDS};

/// The 16-bit pieces in one batch of ChaCha8 output.
const PIECES: usize = 128;
/// The largest bound that is drawn from a single piece.
const NARROW: usize = 1 << 12;

/// A ChaCha8 random stream: the only source of chance that a strategy may use.
///
/// The bounded draw and the shuffle are our own, because a library may change its methods and
/// with them every stored result.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::Stream;
///
/// let die = |seed| 1 + Stream::new(seed).below(6);
/// assert_eq!(die(7), die(7));
/// ```
///
/// # With `rand`
/// A stream is also a generator for version 0.10 of the [`rand`](https://docs.rs/rand/0.10) crate,
/// and for the crates that build on it.
///
/// ```
/// # use fogbench_games as fogbench;
/// use rand::RngExt;
/// use rand::seq::IndexedRandom;
///
/// let mut stream = fogbench::Stream::new(7);
/// let row = stream.random_range(1..=10);
/// let column = ['A', 'B', 'C'].choose_weighted(&mut stream, |&c| if c == 'B' { 2 } else { 1 });
/// assert!(row <= 10 && column.is_ok());
/// ```
///
/// The stream's own methods and its raw bits give the same values in every release. What `rand`
/// makes of those bits may change with its version and features, so commit `Cargo.lock` if a
/// stored run must resume or replay.
#[derive(Clone)]
pub struct Stream {
    seed: u64,
    lane: u16,
    /// Keyed at the first draw, so that a seeker that draws nothing pays nothing.
    cipher: Option<ChaCha8Core>,
    batch: [u32; PIECES / 2],
    /// The place of the next piece in the batch.
    next: usize,
    /// The pieces of the cipher's first batch that a [`HeadStart`] has given already.
    head_start: usize,
}

impl Stream {
    /// The stream whose ChaCha8 key is `seed` in little-endian order, padded with zeros.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            lane: 0,
            cipher: None,
            batch: [0; PIECES / 2],
            next: PIECES,
            head_start: 0,
        }
    }

    /// Starts again from `seed`.
    #[inline]
    pub(crate) fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.cipher = None;
        (self.next, self.head_start) = (PIECES, 0);
    }

    /// The same, but the first numbers are at hand.
    #[inline]
    pub(crate) fn restart_with(&mut self, start: &HeadStart) {
        self.restart(start.seed);
        self.batch[PIECES / 2 - WORDS..].copy_from_slice(&start.block);
        (self.next, self.head_start) = (PIECES - 2 * WORDS, 2 * WORDS);
    }

    /// The seed that this stream expands, for a strategy that has a generator of its own.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// An independent stream from the same seed, whose draws leave this one's numbers alone.
    #[doc(hidden)]
    pub fn sibling(&self) -> Self {
        self.in_lane(self.lane + 1)
    }

    /// The start of the stream that has this seed, and that many elder siblings.
    pub(crate) fn in_lane(&self, lane: u16) -> Self {
        Self {
            lane,
            ..Self::new(self.seed)
        }
    }

    /// Whether anything has been drawn since a plain [`restart`](Self::restart).
    #[doc(hidden)]
    pub fn was_used(&self) -> bool {
        self.cipher.is_some()
    }

    /// Makes the next batch, and returns the place of its first unused piece.
    #[cold]
    #[inline(never)]
    fn refill(&mut self) -> usize {
        let cipher = self.cipher.get_or_insert_with(|| {
            // In one piece, since the cipher would stall on reading what was written in several.
            let key = [
                u64x2::new([self.seed.to_le(), u64::from(self.lane).to_le()]),
                u64x2::ZERO,
            ];
            ChaCha8Core::from_seed(cast(key))
        });
        cipher.generate(&mut self.batch);
        std::mem::take(&mut self.head_start)
    }

    #[inline(always)]
    fn piece_at(&self, at: usize) -> u32 {
        let low_half_first = at ^ usize::from(cfg!(target_endian = "big"));
        cast_ref::<_, [u16; PIECES]>(&self.batch)[low_half_first].into()
    }

    /// Sixteen random bits. Most draws need no more, and small pieces make a batch last a hunt.
    #[inline(always)]
    fn piece(&mut self) -> u32 {
        let mut at = self.next;
        if at >= PIECES {
            at = self.refill();
        }
        self.next = at + 1;
        self.piece_at(at % PIECES)
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        (0..4).fold(0, |bits, at| bits | u64::from(self.piece()) << (16 * at))
    }

    /// A seed of 53 bits, which JSON readers that know only doubles keep exactly.
    #[doc(hidden)]
    pub fn portable_seed(&mut self) -> u64 {
        self.bits() >> 11
    }

    /// A number from 0 up to but not including `bound`, each exactly as likely as the others.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        if bound.wrapping_sub(1) >= NARROW {
            return self.below_wide(bound as u128) as usize;
        }
        loop {
            if let Some(drawn) = scale(self.piece(), bound as u32) {
                return drawn;
            }
        }
    }

    /// [`below`](Self::below) for bounds of any size.
    #[inline(never)]
    fn below_wide(&mut self, bound: u128) -> u128 {
        assert!(bound > 0, "there is nothing to draw from");
        let width = u128::BITS - (bound - 1).leading_zeros();
        let mask = u128::MAX.checked_shr(u128::BITS - width).unwrap_or(0);
        loop {
            let pieces = 0..width.div_ceil(16);
            let drawn = pieces.fold(0, |bits, _| bits << 16 | u128::from(self.piece())) & mask;
            if drawn < bound {
                return drawn;
            }
        }
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, or `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut left = items;
        while left.len() > 1 {
            if left.len() > NARROW || self.next >= PIECES {
                let last = left.len() - 1;
                left.swap(last, self.below(last + 1));
                left = &mut left[..last];
                continue;
            }
            // The same steps, straight from the batch, for as long as it is sure to last.
            let end = PIECES.min(self.next + left.len() - 1);
            for at in self.next..end {
                if let Some(drawn) = scale(self.piece_at(at), left.len() as u32) {
                    let last = left.len() - 1;
                    left.swap(last, drawn);
                    left = &mut left[..last];
                }
            }
            self.next = end;
        }
    }
}

/// Lemire's multiply-and-shift from a piece to a number below `bound`. The rare `None` calls for
/// another piece, which removes the bias.
#[inline(always)]
fn scale(piece: u32, bound: u32) -> Option<usize> {
    let product = piece * bound;
    let fraction = product & 0xffff;
    (fraction >= bound || fraction >= 0x1_0000 % bound).then_some((product >> 16) as usize)
}

/// The keystream from where the stream stands, as little-endian words.
impl TryRng for Stream {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.piece() | self.piece() << 16)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.bits())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, RngExt};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_zero_seed_gives_the_published_chacha8_vector() {
        let first = Stream::new(0).bits().to_le_bytes();
        assert_eq!(first, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn bits_are_the_plain_keystream() {
        let mut key = [0; 32];
        key[..2].copy_from_slice(&[0x34, 0x12]);
        let (mut ours, mut plain) = (Stream::new(0x1234), ChaCha8Rng::from_seed(key));
        assert!((0..1000).all(|_| ours.bits() == plain.next_u64()));
    }

    #[test]
    fn rand_draws_from_the_plain_keystream_and_counts_as_use() {
        fn draws(rng: &mut impl Rng) -> (u32, f64, Vec<u8>) {
            let mut bytes = vec![0; 301];
            rng.fill_bytes(&mut bytes);
            bytes.shuffle(rng);
            (rng.random_range(0..1000), rng.random(), bytes)
        }
        let (mut ours, mut plain) = (Stream::new(0), ChaCha8Rng::from_seed([0; 32]));
        assert_eq!(draws(&mut ours), draws(&mut plain));
        assert!(ours.was_used());
    }

    #[test]
    fn bounded_draws_are_even() {
        // 65,536 / 4,000 leaves a large remainder, so a missing rejection would show.
        for bound in [1, 3, 100, 4000, 5000] {
            let mut counts = vec![0.0; bound];
            let mut stream = Stream::new(bound as u64);
            (0..bound * 1000).for_each(|_| counts[stream.below(bound)] += 1.0);
            let chi2: f64 = counts.iter().map(|n| (n - 1e3) * (n - 1e3) / 1e3).sum();
            let freedom = (bound - 1) as f64;
            assert!(chi2 <= freedom + 5.0 * (2.0 * freedom).sqrt(), "{bound}");
        }
    }

    #[test]
    fn a_shuffle_is_one_bounded_draw_for_each_place() {
        for length in [0, 1, 2, 100, 129, 5000] {
            let (mut quick, mut plain) = (Stream::new(3), Stream::new(3));
            let (mut shuffled, mut swapped) =
                (Vec::from_iter(0..length), Vec::from_iter(0..length));
            quick.shuffle(&mut shuffled);
            for last in (1..length).rev() {
                swapped.swap(last, plain.below(last + 1));
            }
            assert_eq!((shuffled, quick.bits()), (swapped, plain.bits()));
        }
    }

    #[test]
    fn a_restart_repeats_the_stream_and_a_sibling_does_not() {
        let mut stream = Stream::new(5);
        assert!(!stream.was_used());
        let first = stream.bits();
        assert!(stream.was_used());
        stream.restart(5);
        assert_ne!(stream.sibling().bits(), first);
        assert_eq!(stream.bits(), first);
    }
}
