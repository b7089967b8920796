//! A Markov chain over boards, behind the uniform draw, the hiders and the solver's samples.
//!
//! A step hands one cell to a neighbouring region. Regions stay connected, but sizes and answers
//! may go wrong on the way, at a price. Such steps join all divisions of a grid into connected
//! regions, whatever their sizes (Akitaya et al., "Reconfiguration of connected graph partitions",
//! 2019), so no board is out of reach. Every possible step is tried at the same rate and taken by
//! the Metropolis rule. The clock runs only while the board is right in every way, so at a stop all
//! right boards are equally likely.

use super::dice::{Dice, DiceAhead};
use crate::Turn;
use crate::bits::Bits;
use crate::lap::search::clues::Clues;
use crate::lap::search::exhaustive::unseen_regions;
use crate::lap::search::lanes::{Lanes, in_lanes};
use crate::lap::{Board, Lap};

/// How a walk is made. A price of 1 halves a board's chance.
#[derive(Clone, Copy)]
pub(crate) struct RandomWalk<'a> {
    pub game: &'a Lap,
    /// The answers that boards must fit.
    pub turns: &'a [Turn<Lap>],
    /// The price of a cut edge: 0 for uniform boards, below 0 for long borders.
    pub border_price: i32,
    /// The time between two stops. In one unit, each possible step is tried about once.
    pub stride: f64,
    /// The tries on wrong boards after which the walk goes back to the last right one. This bounds
    /// the work and favours no board, since a detour is as long as its reverse.
    pub patience: u32,
}

/// The prices of what may go wrong.
#[derive(Clone, Copy)]
struct Prices {
    /// For each cell that a window has in the wrong region.
    clue: u32,
    /// For half the square of the cells that a region has too many or too few.
    size: i32,
    border: i32,
}

impl RandomWalk<'_> {
    /// The boards at `stops` stops, in equal shares from each of `starts`, which fit the answers.
    pub fn run(&self, starts: &[Board], stops: usize, dice: &mut Dice) -> Vec<Board> {
        in_lanes!(self.game, run(self, starts, stops, dice))
    }

    /// The same, but it deals the labels that no answer has shown anew on each board, which a walk
    /// would do only slowly.
    pub fn sample(&self, starts: &[Board], stops: usize, dice: &mut Dice) -> Vec<Board> {
        let unseen = unseen_regions(self.game, self.turns);
        let mut boards = self.run(starts, stops, dice);
        for board in &mut boards {
            for last in 1..unseen.len() {
                board.masks.swap(unseen[last], unseen[dice.below(last + 1)]);
            }
        }
        boards
    }

    /// The first right board on a walk from `start`, which need not fit the answers, unless its
    /// patience ends before.
    pub fn mend(&self, start: &Board, dice: &mut Dice) -> Option<Board> {
        in_lanes!(self.game, mend(self, start, dice))
    }

    /// The more there is to go wrong, the dearer each fault, or the clock would hardly ever run.
    fn prices(&self) -> Prices {
        Prices {
            clue: 5 + self.turns.len().min(40) as u32 / 10,
            size: if self.game.regions() > 4 { 2 } else { 1 },
            border: self.border_price,
        }
    }
}

#[inline(always)]
fn mend<B: Bits, const R: usize>(
    walk: &RandomWalk,
    start: &Board,
    dice: &mut Dice,
) -> Option<Board> {
    let (clues, prices) = (Clues::<B, R>::new(walk.game, walk.turns), walk.prices());
    let (mut here, mut tries) = (Walker::new(&clues, Lanes::of(start)), 0..walk.patience);
    loop {
        let steps = Steps::new(&clues, &here, prices.clue);
        if steps.is_right {
            return Some(walk.game.board_of(&here.regions.0));
        }
        tries.find(|_| steps.weight > 0 && here.try_step(&clues, &steps, prices, dice.bits()))?;
    }
}

#[inline(always)]
fn run<B: Bits, const R: usize>(
    walk: &RandomWalk,
    starts: &[Board],
    stops: usize,
    dice: &mut Dice,
) -> Vec<Board> {
    let (clues, prices) = (Clues::<B, R>::new(walk.game, walk.turns), walk.prices());
    let mut boards = Vec::with_capacity(stops);
    let mut ahead = DiceAhead::new(dice);
    for (done, start) in (1..).zip(starts) {
        let mut here = Walker::new(&clues, Lanes::of(start));
        let mut last_right = here.regions;
        let (mut clock, mut detour) = (walk.stride, 0);
        let share_end = done * stops / starts.len();
        while boards.len() < share_end {
            let steps = Steps::new(&clues, &here, prices.clue);
            let mut tick = 0.0;
            if steps.is_right {
                (last_right, detour, tick) = (here.regions, 0, steps.time_per_try());
            }
            loop {
                if steps.is_right {
                    clock -= tick;
                    // Where steps are scarce, one try can span several stops; with none, all of them.
                    while clock < 0.0 && boards.len() < share_end {
                        boards.push(walk.game.board_of(&here.regions.0));
                        clock += walk.stride;
                    }
                }
                detour += u32::from(!steps.is_right);
                if detour > walk.patience || steps.weight == 0 {
                    here = Walker::new(&clues, last_right);
                    break;
                } else if here.try_step(&clues, &steps, prices, ahead.bits()) {
                    break;
                }
            }
        }
    }
    *dice = ahead.dice;
    boards
}

/// Where a walk stands.
struct Walker<B, const R: usize> {
    regions: Lanes<B, R>,
    /// How many cells each region has too many.
    excess: [i32; R],
    /// The regions that close a ring, where a cell that looks like a bottleneck may be none.
    ringed: B,
}

impl<B: Bits, const R: usize> Walker<B, R> {
    #[inline(always)]
    fn new(clues: &Clues<B, R>, regions: Lanes<B, R>) -> Self {
        Self {
            regions,
            excess: [0; R],
            ringed: Lanes::<B, R>::from_fn(|region| clues.one.if_ringed(regions[region])).union(),
        }
    }

    /// Tries one of `steps`, and says whether it was taken.
    #[inline(always)]
    fn try_step(
        &mut self,
        clues: &Clues<B, R>,
        steps: &Steps<B, R>,
        prices: Prices,
        luck: u64,
    ) -> bool {
        let one = &clues.one;
        let (cell, to, prepaid) = steps.pick(luck as u32);
        let from = self.regions.holder(cell);
        let pair = cell | cell >> 1;
        let windows = (pair | pair >> one.width) & clues.asked;
        let mended = (windows & steps.many[from]).count() + (windows & steps.few[to]).count();
        let broken = windows.count().saturating_sub(mended + u32::from(prepaid));
        let mut price = prices.size * (self.excess[to] - self.excess[from] + 1);
        if prices.border != 0 {
            let touching = |region: usize| (one.beside(cell) & self.regions[region]).count() as i32;
            price += prices.border * (touching(from) - touching(to));
        }
        if luck.leading_zeros() < price.max(0) as u32 + prices.clue * broken
            || self.ringed.meets(cell) && !one.is_connected(self.regions[from] ^ cell)
        {
            return false;
        }
        let (giver, taker) = (self.regions[from] ^ cell, self.regions[to] ^ cell);
        let ringed = self.ringed & !(giver | taker) | one.if_ringed(giver) | one.if_ringed(taker);
        if ringed != self.ringed {
            self.ringed = rarely(ringed);
        }
        self.regions = self.regions & !Lanes::splat(cell) | Lanes::only(to, cell);
        for (region, excess) in self.excess.iter_mut().enumerate() {
            *excess += i32::from(region == to) - i32::from(region == from);
        }
        true
    }
}

/// Makes its caller branch, so that the processor goes on without waiting for `value`.
#[cold]
#[inline(never)]
fn rarely<T>(value: T) -> T {
    std::hint::black_box(value)
}

/// The cells that each region could take next.
struct Steps<B, const R: usize> {
    is_right: bool,
    /// The windows in which each region has too few cells, and too many.
    few: Lanes<B, R>,
    many: Lanes<B, R>,
    harmless: Lanes<B, R>,
    /// These break an answer and mend none. Trying them rarely is quicker than refusing them often.
    harmful: Lanes<B, R>,
    clue_price: u32,
    harmless_weight: u32,
    weight: u32,
}

impl<B: Bits, const R: usize> Steps<B, R> {
    #[inline(always)]
    fn new(clues: &Clues<B, R>, place: &Walker<B, R>, clue_price: u32) -> Self {
        let (each, regions) = (&clues.each, place.regions);
        let (few, many) = clues.misfits(regions);
        let (few, many) = (few.as_vector(), many.as_vector());
        let [joined, bottlenecks] = each.arms(regions);
        let loose = (joined ^ bottlenecks).as_vector().union() | place.ringed;
        let all = (each.beside(regions) & !regions).as_vector() & Lanes::splat(loose);
        let unwanted = (each.windows_at(many) & regions).as_vector().union();
        let settled = clues.one.windows_at(clues.asked) & !unwanted;
        let harmful = all & Lanes::splat(settled) & !each.windows_at(few);
        let harmless = all ^ harmful;
        let harmless_weight = harmless.count() << clue_price;
        Self {
            is_right: few.union().is_empty() & (place.excess == [0; R]),
            few,
            many,
            harmless,
            harmful,
            clue_price,
            harmless_weight,
            weight: harmless_weight + harmful.count(),
        }
    }

    fn time_per_try(&self) -> f64 {
        f64::from(1u32 << self.clue_price) / f64::from(self.weight)
    }

    /// A cell, the region that takes it, and whether its rarity has paid for one broken answer.
    #[inline(always)]
    fn pick(&self, luck: u32) -> (B, usize, bool) {
        let drawn = ((u64::from(luck) * u64::from(self.weight)) >> 32) as u32;
        let (steps, rank) = match drawn.checked_sub(self.harmless_weight) {
            Some(rank) => (&self.harmful, rarely(rank)),
            None => (&self.harmless, drawn >> self.clue_price),
        };
        let (to, cell) = steps.nth(rank);
        (cell, to, drawn >= self.harmless_weight)
    }
}

#[cfg(test)]
mod tests {
    use super::super::draw::free_walk;
    use super::*;
    use crate::{Cell, Game};

    #[test]
    fn a_ring_around_another_region_can_open() {
        let game = Lap::from_spec("lap:regions=2").unwrap();
        let ring = "11111111/11222211/12222221/12222221/12222221/12222221/11222211/11111111";
        let start = [game.parse_board(ring).unwrap()];
        let boards = free_walk(&game, 1.0).run(&start, 200, &mut Dice(0));
        assert!(boards.iter().all(|board| game.check_board(board).is_ok()));
        let on_top = |board: &Board| (0..8).any(|x| board.region_at(Cell::new(x, 0)) == Some(1));
        assert!(boards.iter().any(on_top));
    }
}
