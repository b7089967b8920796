//! A hunt's answers as bitboards, so that a board is checked against all of them at once.

use super::lanes::Lanes;
use crate::Turn;
use crate::bits::Bits;
use crate::lap::Lap;
use crate::lap::rules::geometry::Geometry;

/// What the answers demand of each region.
pub(crate) struct Clues<B, const R: usize> {
    pub one: Geometry<B>,
    pub each: Geometry<Lanes<B, R>>,
    /// The corners of the windows that were shot.
    pub asked: B,
    /// The corners of those where a region has at least 1, 2, 3 and 4 cells.
    at_least: [Lanes<B, R>; 4],
}

impl<B: Bits, const R: usize> Clues<B, R> {
    #[inline(always)]
    pub fn new(game: &Lap, turns: &[Turn<Lap>]) -> Self {
        let mut clues = Self {
            one: Geometry::new(game.size()),
            each: Geometry::of(game),
            asked: B::NONE,
            at_least: [Lanes::NONE; 4],
        };
        for turn in turns {
            let corner = B::at(turn.shot.corner(game.size()));
            clues.asked = clues.asked | corner;
            for (region, &count) in turn.answer.counts().iter().enumerate().take(R) {
                for plane in &mut clues.at_least[..usize::from(count)] {
                    plane[region] = plane[region] | corner;
                }
            }
        }
        clues
    }

    /// The corners of the windows where each lane has too few of its `cells`, and too many.
    #[inline(always)]
    pub fn misfits(&self, cells: Lanes<B, R>) -> (Lanes<B, R>, Lanes<B, R>) {
        let (mut few, mut many) = (Lanes::NONE, Lanes::NONE);
        let counts = self.each.window_counts(cells);
        for (has, needs) in counts.into_iter().zip(self.at_least) {
            few = few | needs & !has;
            many = many | has & !needs;
        }
        (few, many & Lanes::splat(self.asked))
    }

    /// The corners of the windows in which each region was seen.
    pub fn sightings(&self) -> Lanes<B, R> {
        self.at_least[0]
    }
}
