//! Judges a shot by playing on to the end in every world, by the rule of thumb.
//!
//! Every line of play fires at all the ships' cells, so only the misses are counted.

use super::cover::Matching;
use super::merit::{Aim, Outlook};
use super::tables::Tables;
use super::worlds::{Ships, World};
use crate::bits::Bits;
use crate::cpu::tuned;
use crate::game::census::partition;

pub(super) struct Playout<'a, B> {
    pub tables: &'a Tables<B>,
    pub ships: &'a Ships<B>,
}

/// What a line of play carries along.
#[derive(Clone, Copy)]
pub(super) struct Line<B> {
    pub hits: B,
    pub matching: Matching<B>,
}

impl<B: Bits> Playout<'_, B> {
    /// The misses in all `worlds` together, if `cell` is shot first.
    pub fn misses_with(&self, worlds: &mut [World<B>], line: Line<B>, cell: usize) -> u64 {
        // Each hit leads to a position that needs counts of its own.
        let depth = (worlds[0].cells & !line.hits).len() + 1;
        let counts = &mut vec![0; depth * self.tables.size.area()];
        let cell = B::at(cell);
        let missed = partition(worlds, |world| !world.cells.meets(cell));
        let (missed, struck) = worlds.split_at_mut(missed);
        missed.len() as u64
            + self.misses(missed, line, counts)
            + self.misses_after_hit(struck, line, cell, counts)
    }

    #[inline(always)]
    fn misses_after_hit(
        &self,
        mut worlds: &mut [World<B>],
        mut line: Line<B>,
        cell: B,
        counts: &mut [u32],
    ) -> u64 {
        line.hits = line.hits | cell;
        let answer = |world: &World<B>| {
            self.ships
                .answer(self.ships.ship_on(world, cell), line.hits)
        };
        let mut misses = 0;
        while worlds.len() > 1 {
            let first = answer(&worlds[0]);
            let alike = partition(worlds, |world| answer(world) == first);
            let (alike, rest) = worlds.split_at_mut(alike);
            misses += self.misses(alike, line, counts);
            worlds = rest;
        }
        misses
    }

    #[inline(always)]
    fn misses(&self, worlds: &mut [World<B>], line: Line<B>, counts: &mut [u32]) -> u64 {
        match worlds {
            [] | [_] => 0,
            [one, other] => u64::from(!one.cells.is_within(other.cells | line.hits)),
            _ => self.misses_of_many(worlds, line, counts),
        }
    }

    /// Follows the line in which every shot misses, and branches off at each hit. It finds and
    /// leaves `counts` at zero.
    fn misses_of_many(
        &self,
        mut worlds: &mut [World<B>],
        mut line: Line<B>,
        counts: &mut [u32],
    ) -> u64 {
        tuned!(move || {
            let open = !line.hits;
            let mut live = worlds.iter().fold(B::NONE, |all, world| all | world.cells) & open;
            let cells_left = (worlds[0].cells & open).len();
            if live.len() == cells_left {
                return 0;
            } else if cells_left == 1 && live.len() == worlds.len() {
                return (worlds.len() * (worlds.len() - 1) / 2) as u64;
            }
            let open_cells = |world: &World<B>| (world.cells & open).iter();
            let (counts, deeper) = counts.split_at_mut(self.tables.size.area());
            for world in &*worlds {
                open_cells(world).for_each(|cell| counts[cell] += 1);
            }
            let aim = Aim::new(
                self.tables.touch,
                self.ships.smallest(&worlds[0], line.hits),
            );
            let mut misses = 0;
            while worlds.len() > 2 {
                let outlook = Outlook {
                    tables: self.tables,
                    aim,
                    live,
                    hits: line.hits,
                    layouts: worlds.len() as f32,
                    count: |cell: usize| counts[cell] as f32,
                };
                let cell = B::at(outlook.best(&mut line.matching));
                live = B::NONE;
                let missed = partition(worlds, |world| {
                    let is_miss = !world.cells.meets(cell);
                    live = live | (world.cells & open).only_if(is_miss);
                    is_miss
                });
                let (missed, struck) = worlds.split_at_mut(missed);
                for world in &*struck {
                    open_cells(world).for_each(|cell| counts[cell] -= 1);
                }
                misses += missed.len() as u64 + self.misses_after_hit(struck, line, cell, deeper);
                worlds = missed;
            }
            live.iter().for_each(|cell| counts[cell] = 0);
            misses + self.misses(worlds, line, deeper)
        })
    }
}
