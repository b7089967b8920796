//! Judges a shot by playing on to the end in every layout, by the rule of thumb.
//!
//! Every line of play fires at all the ships' cells, so only the misses are counted.

use super::cover::Matching;
use super::layouts::{Layout, LayoutShips};
use super::merit::{Aim, Rater};
use crate::battleship::counting::tables::Tables;
use crate::bits::Bits;
use crate::cpu::tuned;
use crate::rules::counting::partition;

pub(crate) struct Playout<'a, B> {
    pub tables: &'a Tables<B>,
    pub ships: &'a LayoutShips<B>,
}

/// What a line of play carries along.
#[derive(Clone, Copy)]
pub(crate) struct PlayState<B> {
    pub hits: B,
    pub matching: Matching<B>,
}

impl<B: Bits> Playout<'_, B> {
    /// The misses in all `layouts` together, if `cell` is shot first.
    pub fn misses_with(&self, layouts: &mut [Layout<B>], state: PlayState<B>, cell: usize) -> u64 {
        // Each hit leads to a position that needs counts of its own.
        let depth = (layouts[0].cells & !state.hits).len() + 1;
        let counts = &mut vec![0; depth * self.tables.size.area()];
        let cell = B::at(cell);
        let missed = partition(layouts, |layout| !layout.cells.meets(cell));
        let (missed, struck) = layouts.split_at_mut(missed);
        missed.len() as u64
            + self.misses(missed, state, counts)
            + self.misses_after_hit(struck, state, cell, counts)
    }

    #[inline(always)]
    fn misses_after_hit(
        &self,
        mut layouts: &mut [Layout<B>],
        mut state: PlayState<B>,
        cell: B,
        counts: &mut [u32],
    ) -> u64 {
        state.hits = state.hits | cell;
        let (ships, telling) = (self.ships, self.tables.telling);
        let answer = |layout: &Layout<B>| telling.news(ships.ship_on(layout, cell), state.hits);
        let mut misses = 0;
        while layouts.len() > 1 {
            let first = answer(&layouts[0]);
            let alike = partition(layouts, |layout| answer(layout) == first);
            let (alike, rest) = layouts.split_at_mut(alike);
            misses += self.misses(alike, state, counts);
            layouts = rest;
        }
        misses
    }

    #[inline(always)]
    fn misses(&self, layouts: &mut [Layout<B>], state: PlayState<B>, counts: &mut [u32]) -> u64 {
        match layouts {
            [] | [_] => 0,
            [one, other] => u64::from(!one.cells.is_within(other.cells | state.hits)),
            _ => self.misses_of_many(layouts, state, counts),
        }
    }

    /// Follows the line in which every shot misses, and branches off at each hit. It finds and
    /// leaves `counts` at zero.
    fn misses_of_many(
        &self,
        mut layouts: &mut [Layout<B>],
        mut state: PlayState<B>,
        counts: &mut [u32],
    ) -> u64 {
        tuned!(move || {
            let open = !state.hits;
            let occupied = layouts.iter().map(|layout| layout.cells);
            let mut live = occupied.fold(B::NONE, B::bitor) & open;
            let cells_left = (layouts[0].cells & open).len();
            if live.len() == cells_left {
                return 0;
            } else if cells_left == 1 && live.len() == layouts.len() {
                return (layouts.len() * (layouts.len() - 1) / 2) as u64;
            }
            let open_cells = |layout: &Layout<B>| (layout.cells & open).iter();
            let (counts, deeper) = counts.split_at_mut(self.tables.size.area());
            for layout in &*layouts {
                open_cells(layout).for_each(|cell| counts[cell] += 1);
            }
            let smallest = self.ships.smallest(&layouts[0], state.hits);
            let aim = Aim::new(self.tables.touch, smallest);
            let mut misses = 0;
            while layouts.len() > 2 {
                let rater = Rater {
                    tables: self.tables,
                    aim,
                    live,
                    hits: state.hits,
                    layouts: layouts.len() as f32,
                    count: |cell: usize| counts[cell] as f32,
                };
                let cell = B::at(rater.best(&mut state.matching));
                live = B::NONE;
                let missed = partition(layouts, |layout| {
                    let is_miss = !layout.cells.meets(cell);
                    live = live | (layout.cells & open).only_if(is_miss);
                    is_miss
                });
                let (missed, struck) = layouts.split_at_mut(missed);
                for layout in &*struck {
                    open_cells(layout).for_each(|cell| counts[cell] -= 1);
                }
                misses += missed.len() as u64 + self.misses_after_hit(struck, state, cell, deeper);
                layouts = missed;
            }
            live.iter().for_each(|cell| counts[cell] = 0);
            misses + self.misses(layouts, state, deeper)
        })
    }
}
