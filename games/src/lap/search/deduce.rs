//! What follows from the answers and the rules without trying anything.

use super::clues::Clues;
use super::lanes::Lanes;
use crate::Turn;
use crate::bits::Bits;
use crate::lap::Lap;

/// A partly known board: the cells that each region must have, and those that it can have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds<B, const R: usize> {
    pub must: Lanes<B, R>,
    pub can: Lanes<B, R>,
}

/// The deductions for one position. Each narrows [`Bounds`], or gives `None` if no board fits.
pub(crate) struct Deducer<B, const R: usize> {
    pub clues: Clues<B, R>,
    /// The cells outside a set of windows that do not overlap.
    rest: B,
    /// How many of `rest` each region has: a tighter bound than its size.
    quotas: [u32; R],
    /// For each region, cells of which it has at least one.
    anchors: Lanes<B, R>,
}

impl<B: Bits, const R: usize> Deducer<B, R> {
    #[inline(always)]
    pub fn new(game: &Lap, turns: &[Turn<Lap>]) -> Option<Self> {
        let clues = Clues::<B, R>::new(game, turns);
        let mut rest = clues.one.all;
        let mut quotas = [0; R];
        quotas[..game.regions()].fill(game.region_cells() as u32);
        for turn in turns {
            let window = B::from_u128(turn.shot.mask(game.size()));
            if rest & window == window {
                rest = rest ^ window;
                for (quota, &count) in quotas.iter_mut().zip(turn.answer.counts()) {
                    *quota = quota.checked_sub(count.into())?;
                }
            }
        }
        let seen = clues.each.windows_at(clues.sightings().first_alone());
        let anchors = seen.or(Lanes::splat(clues.one.all));
        Some(Self {
            clues,
            rest,
            quotas,
            anchors,
        })
    }

    /// Applies every deduction, the cheapest first, until none has more to say. Once all cells
    /// are settled, the bounds are a legal board that fits every answer.
    #[inline(always)]
    pub fn narrow(&self, mut bounds: Bounds<B, R>) -> Option<Bounds<B, R>> {
        loop {
            let before = bounds;
            bounds = self.by_windows(bounds)?;
            if bounds != before {
                continue;
            }
            bounds = self.by_reach(self.by_quotas(bounds)?)?;
            if bounds != before {
                continue;
            }
            bounds = self.by_bottlenecks(bounds);
            if bounds == before {
                return Some(bounds);
            }
        }
    }

    /// Each cell has one region, each window its answer, and regions do not cross.
    #[inline(always)]
    fn by_windows(&self, Bounds { must, can }: Bounds<B, R>) -> Option<Bounds<B, R>> {
        let (each, asked) = (&self.clues.each, Lanes::splat(self.clues.asked));
        let can = can & !must.others();
        let must = must | can & !can.others();
        let (wanting, overfull) = self.clues.misfits(must);
        let (starved, spare) = self.clues.misfits(can);
        let faults = overfull | starved | must & !can;
        if !faults.union().is_empty() || can.union() != self.clues.one.all {
            return None;
        }
        // Two regions cannot each hold a diagonal of one window, since both are connected.
        let width = each.width;
        let (right, below) = (each.left_of(must), must >> width);
        let far = right >> width;
        let (rising, falling) = ((right & below).others(), (must & far).others());
        let crossing = (rising & must) << (width + 1)
            | rising & far
            | (falling & right) << width
            | (falling & below) << 1;
        Some(Bounds {
            must: must | can & each.windows_at(asked & !spare),
            can: can & !crossing & (must | !each.windows_at(asked & !wanting)),
        })
    }

    /// Each region has its size.
    #[inline(always)]
    fn by_quotas(&self, Bounds { mut must, mut can }: Bounds<B, R>) -> Option<Bounds<B, R>> {
        for (region, &quota) in self.quotas.iter().enumerate() {
            let (sure, possible) = (must[region] & self.rest, can[region] & self.rest);
            if sure.count() > quota || possible.count() < quota {
                return None;
            } else if sure.count() == quota {
                can[region] = can[region] & (sure | !self.rest);
            } else if possible.count() == quota {
                must[region] = must[region] | possible;
            }
        }
        Some(Bounds { must, can })
    }

    /// A region is connected, and reaches no farther than its unspent quota pays for.
    #[inline(always)]
    fn by_reach(&self, Bounds { must, can }: Bounds<B, R>) -> Option<Bounds<B, R>> {
        let each = &self.clues.each;
        let free = must | can & !Lanes::splat(self.rest);
        let mut steps = self.quotas;
        for (region, steps) in steps.iter_mut().enumerate() {
            *steps = steps.saturating_sub((must[region] & self.rest).count());
        }
        let mut reach = must.first_alone().or(self.anchors) & can;
        for step in 0.. {
            reach = each.flood(reach, reach | free);
            let paid = Lanes::from_fn(|r| can[r].only_if(step < steps[r]));
            let further = each.beside(reach) & paid & !reach;
            if further == Lanes::NONE {
                break;
            }
            reach = reach | further;
        }
        (must & !reach == Lanes::NONE).then_some(Bounds { must, can: reach })
    }

    /// A region has every cell without which it would fall apart or be too small.
    #[inline(always)]
    fn by_bottlenecks(&self, Bounds { mut must, can }: Bounds<B, R>) -> Bounds<B, R> {
        let each = &self.clues.each;
        let first = must.first_alone();
        let begun = Lanes::from_fn(|r| can[r].only_if(!first[r].is_empty()));
        let mut suspects = each.arms(can)[1] & begun & !must;
        while suspects != Lanes::NONE {
            let suspect = suspects.first_alone();
            suspects = suspects ^ suspect;
            let reach = each.flood(first, can ^ suspect);
            let lost = must & !reach;
            let needed = Lanes::from_fn(|r| {
                let is_cramped = (reach[r] & self.rest).count() < self.quotas[r];
                suspect[r].only_if(!lost[r].is_empty() | is_cramped)
            });
            must = must | needed;
        }
        Bounds { must, can }
    }
}
