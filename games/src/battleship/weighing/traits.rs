//! What the mixing seeker sees of each cell, and the numbers by which it judges that.

use super::odds::Odds;
use crate::Cell;
use crate::battleship::counting::tables::Tables;
use crate::battleship::search::cover::Matching;
use crate::bits::Bits;
use crate::cpu::tuned;

/// A hunt's stage is the number of ships afloat, less one. Larger fleets begin in the last.
pub(super) const STAGES: usize = 7;
/// The values that each trait can take. In order, the traits are a cell's distance from the rim; its
/// live sides, live corners, and sides that need no shot; the hits around it; whether it corners a
/// two-cell ship, and lies beside a wound; the live cells two steps away; and its place on the rim
/// together with the shots saved so far. A cell is live if it may hold a ship and is not shot.
const VALUES: [usize; 9] = [10, 2 * 5, 5, 5, 2 * 4, 2 * 2, 2, 5, SAVINGS * 3];
const SAVINGS: usize = 6;
/// A stage's numbers: the power of a cell's chance in each [`Aim`], and then what
/// each value of each trait adds to the binary logarithm of its share.
pub(super) const NUMBERS: usize = FIRSTS[VALUES.len()];
/// By trait, the place of its first number.
pub(super) const FIRSTS: [usize; VALUES.len() + 1] = {
    let (mut firsts, mut at) = ([Aim::Wound as usize + 1; VALUES.len() + 1], 0);
    while at < VALUES.len() {
        firsts[at + 1] = firsts[at] + VALUES[at];
        at += 1;
    }
    firsts
};

pub(super) type Policy = [[f32; NUMBERS]; STAGES];

/// What the seeker is after.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Aim {
    /// Any ship, and a two-cell ship is afloat.
    #[default]
    Pair,
    /// Any ship, and none such is.
    Others,
    /// The rest of a wounded ship.
    Wound,
}

/// A cell that may hold a ship.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub cell: Cell,
    /// The binary logarithm of its chance, roughly.
    pub log_chance: f32,
    /// For each trait, the place of its value among the [`NUMBERS`].
    pub traits: [u8; VALUES.len()],
    /// How often it is drawn.
    pub share: f32,
}

/// A position, as far as a [`Policy`] looks at it.
#[derive(Clone, Default)]
pub(super) struct Survey {
    pub stage: usize,
    pub aim: Aim,
    pub targets: Vec<Target>,
}

impl Survey {
    /// Looks at the latest position of `odds`.
    pub fn take<B: Bits>(
        &mut self,
        odds: &Odds<B>,
        sites: &[Site<B>],
        matching: &mut Matching<B>,
    ) -> Option<()> {
        let (tables, now) = (odds.tables(), odds.clues.now);
        let open = tables.board & !now.fired;
        let live = B::of(open.iter().filter(|&cell| odds.chances[cell % 256] > 0.0));
        let rest = odds.clues.remainders().next()?.0;
        let is_pair = |class: usize| tables.classes[class].size == 2;
        let has_pair = rest.afloat.classes().any(is_pair);
        let cover = if has_pair {
            matching.cover(tables, live)
        } else {
            B::NONE
        };
        let (spared, leads) = (open & !live, tables.beside(rest.wounds));
        self.stage = rest.afloat.len().clamp(1, STAGES) - 1;
        self.aim = match (rest.wounds.is_empty(), has_pair) {
            (true, true) => Aim::Pair,
            (true, false) => Aim::Others,
            (false, _) => Aim::Wound,
        };
        let wounded = usize::from(self.aim == Aim::Wound);
        let savings = (18 * spared.len() / tables.size.area()).min(SAVINGS - 1);
        self.targets.clear();
        tuned!(|| {
            for at in live.iter() {
                let (sides, site) = (tables.sides[at], sites[at]);
                let (corners, [near, far]) = (site.corners, site.depths);
                let values = [
                    far * (far + 1) / 2 + near,
                    5 * wounded + (sides & live).len(),
                    (corners & live).len(),
                    (sides & spared).len(),
                    4 * wounded + ((sides | corners) & now.hits).len().min(3),
                    2 * wounded + usize::from(cover.has(at)),
                    usize::from(leads.has(at)),
                    (site.beyond & live).len(),
                    3 * savings + usize::from(near > 0) + usize::from(far > 0),
                ];
                self.targets.push(Target {
                    cell: tables.cells[at],
                    log_chance: rough_log2(odds.chances[at % 256]),
                    traits: std::array::from_fn(|of| (FIRSTS[of] + values[of]) as u8),
                    share: 0.0,
                });
            }
        });
        (!live.is_empty()).then_some(())
    }

    /// Gives each target its share.
    pub fn weigh(&mut self, policy: &Policy) {
        let (numbers, mut most) = (&policy[self.stage], f32::MIN);
        let power = numbers[self.aim as usize];
        for target in &mut self.targets {
            let added = target.traits.iter().map(|&at| numbers[usize::from(at)]);
            target.share = added.fold(power * target.log_chance, |sum, number| sum + number);
            most = most.max(target.share);
        }
        let mut sum = 0.0;
        for target in &mut self.targets {
            target.share = rough_exp2(target.share - most);
            sum += target.share;
        }
        for target in &mut self.targets {
            target.share /= sum;
        }
    }
}

/// Where a cell lies.
#[derive(Clone, Copy)]
pub(super) struct Site<B> {
    /// The cells that share only a corner with it.
    corners: B,
    /// Those two steps away along its row or column.
    beyond: B,
    /// Its steps to the rim across and down, at most 3, the fewer first.
    depths: [usize; 2],
}

impl<B: Bits> Site<B> {
    pub fn new(tables: &Tables<B>, cell: Cell) -> Self {
        let (size, x, y) = (tables.size, cell.x(), cell.y());
        let gap = |other: Cell| [other.x().abs_diff(x), other.y().abs_diff(y)];
        let at_gap = |gaps: &[[usize; 2]]| {
            let cells = size.cells().filter(|&other| gaps.contains(&gap(other)));
            B::of(cells.map(|other| tables.index(other)))
        };
        let depth = |at: usize, side: usize| at.min(side - 1 - at).min(3);
        let mut depths = [depth(x, size.width()), depth(y, size.height())];
        depths.sort_unstable();
        Self {
            corners: at_gap(&[[1, 1]]),
            beyond: at_gap(&[[2, 0], [0, 2]]),
            depths,
        }
    }
}

// A float's bits are nearly its logarithm. That is quick, and the same on every platform.
const ONE: f32 = (1 << 23) as f32;

pub(super) fn rough_log2(value: f32) -> f32 {
    value.to_bits() as f32 / ONE - 127.0
}

fn rough_exp2(log: f32) -> f32 {
    f32::from_bits(((log.max(-100.0) + 127.0) * ONE) as u32)
}
