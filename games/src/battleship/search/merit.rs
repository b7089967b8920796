//! A rule of thumb that beats shooting the likeliest cell: a shot is also worth what it does for
//! the search for the smallest ship, which is usually the last to be found.

use super::cover::Matching;
use crate::battleship::counting::tables::Tables;
use crate::battleship::{Sunk, Touch};
use crate::bits::Bits;

// These were tuned on smaller boards and on a simpler model of the game. None is sharp.
/// The share of its chance that a cell loses if all its neighbours are live.
const CROWDING: f32 = 0.8;
/// The further share that it loses beside a hit: a wounded ship's neighbours may be ruled out too.
const PATIENCE: f32 = 0.2;
/// What a cell of a smallest cover is worth, in placements of the two-cell ship.
const COVER_BONUS: f32 = 7.0;
/// How much more than its chance a placement of that ship is worth.
const SMALL_SHIP_BONUS: f32 = 1.5;
/// The share of its neighbours' chances that a miss takes from them, and so from the next shots.
const SPOILAGE: f32 = 0.07;

/// What the smallest ship afloat calls for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// One-cell ships that rule out their neighbours. A cell with many live neighbours may yet be
    /// ruled out for free, so lonely cells go first.
    LonelyCells,
    /// A two-cell ship: keep to a smallest set of shots that is sure to find it.
    Cover,
    Other,
}

impl Aim {
    #[inline(always)]
    pub fn new<B>(tables: &Tables<B>, smallest_ship: usize) -> Self {
        match smallest_ship {
            // It may have sunk long ago.
            _ if tables.telling.sunk == Sunk::None => Self::Other,
            1 if tables.touch != Touch::Any => Self::LonelyCells,
            2 => Self::Cover,
            _ => Self::Other,
        }
    }
}

/// A position, as far as the rule of thumb looks at it.
pub(crate) struct Rater<'a, B, Count> {
    pub tables: &'a Tables<B>,
    pub aim: Aim,
    /// The cells that have not been shot and may hold a ship. There is at least one.
    pub live: B,
    pub hits: B,
    pub layouts: f32,
    /// Gives the layouts with a ship on a cell.
    pub count: Count,
}

impl<B: Bits, Count: Fn(usize) -> f32> Rater<'_, B, Count> {
    /// The live cell of most merit, the first on a tie.
    #[inline(always)]
    pub fn best(&self, matching: &mut Matching<B>) -> usize {
        let mut best = Best::default();
        self.rate(matching, |cell, merit| best.consider(cell, merit));
        best.cell()
    }

    /// Gives `rated` each cell that is worth a thought, with its merit.
    #[inline(always)]
    pub fn rate(&self, matching: &mut Matching<B>, mut rated: impl FnMut(usize, f32)) {
        let mut likeliest = Best::default();
        for cell in self.live.iter() {
            likeliest.consider(cell, (self.count)(cell));
        }
        let likeliest = likeliest.cell();
        let most = (self.count)(likeliest);
        if most >= self.layouts {
            return rated(likeliest, most);
        }
        let near_hits = self.tables.beside(self.hits);
        if self.aim == Aim::LonelyCells {
            let neighbours = 2.0 * self.tables.contacts.len() as f32;
            let crowding = CROWDING / neighbours.max(1.0);
            for cell in self.live.iter() {
                let around = self.tables.berths[cell] & self.live & !B::at(cell);
                let patience = if near_hits.has(cell) { PATIENCE } else { 0.0 };
                let share = 1.0 - crowding * around.len() as f32 - patience;
                rated(cell, (self.count)(cell) * share.max(0.01));
            }
            return;
        }
        // A wounded ship is finished off by the chances alone.
        if near_hits.has(likeliest) {
            let cells = self.live.iter();
            return cells.for_each(|cell| rated(cell, (self.count)(cell)));
        }
        let (mut cover, mut one_place) = (B::NONE, 0.0);
        if self.aim == Aim::Cover {
            cover = matching.cover(self.tables, self.live);
            one_place = self.layouts / self.tables.links(self.live).max(1) as f32;
        }
        for cell in self.live.iter() {
            let sides = self.tables.sides[cell] & self.live;
            let bonus = if cover.has(cell) { COVER_BONUS } else { 0.0 };
            let bonus = bonus + SMALL_SHIP_BONUS * sides.len() as f32;
            let spoiled: f32 = sides.iter().map(&self.count).sum();
            let merit = (self.count)(cell) + bonus * one_place - SPOILAGE * spoiled;
            rated(cell, merit.max(0.0));
        }
    }
}

/// The cell with the highest value so far, the first in reading order on a tie.
#[derive(Default)]
struct Best(u64);

impl Best {
    /// Floats that are not negative sort as their bits do, which saves a branch.
    fn consider(&mut self, cell: usize, value: f32) {
        let key = u64::from(value.to_bits()) << 8 | u64::from(!(cell as u8));
        self.0 = self.0.max(key);
    }

    fn cell(&self) -> usize {
        usize::from(!(self.0 as u8))
    }
}
