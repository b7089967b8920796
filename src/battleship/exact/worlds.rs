//! The layouts that fit a position, listed so that a line of play is only a matter of sorting them.

use super::evidence::Evidence;
use super::listing::list;
use super::tables::Tables;
use crate::battleship::Sunk;
use crate::bits::Bits;

/// The ships afloat in one layout.
#[derive(Clone, Copy)]
pub(super) struct World<B> {
    pub cells: B,
    /// Where its ships start in [`Ships`].
    first: u32,
}

/// The ships of more than one cell in each [`World`], padded with empty sets to the same number.
pub(super) struct Ships<B> {
    cells: Vec<B>,
    each: usize,
    sunk: Sunk,
}

/// Lists a position's worlds. One that comes about in several ways is listed as often.
pub(super) fn list_worlds<B: Bits>(
    tables: &Tables<B>,
    evidence: &Evidence<B>,
) -> (Vec<World<B>>, Ships<B>) {
    let fleets = evidence.remainders().map(|(rest, _)| rest.afloat);
    let each = fleets
        .map(|fleet| fleet.len() - tables.singles(fleet))
        .max();
    let mut all = Ships {
        cells: Vec::new(),
        each: each.unwrap_or(0),
        sunk: tables.sunk,
    };
    let mut worlds = Vec::new();
    for (rest, ways) in evidence.remainders() {
        list(tables, &rest, &mut |ships| {
            let first = all.cells.len();
            let mut cells = B::NONE;
            for ship in ships {
                cells = cells | ship.cells;
                if !ship.cells.without_first().is_empty() {
                    all.cells.push(ship.cells);
                }
            }
            all.cells.resize(first + all.each, B::NONE);
            let first = first as u32;
            worlds.extend((0..ways).map(|_| World { cells, first }));
        });
    }
    (worlds, all)
}

impl<B: Bits> Ships<B> {
    #[inline(always)]
    fn of(&self, world: &World<B>) -> &[B] {
        &self.cells[world.first as usize..][..self.each]
    }

    /// The ship of `world` on `cell`, which must hold one.
    #[inline(always)]
    pub fn ship_on(&self, world: &World<B>, cell: B) -> B {
        let struck = |all, &ship: &B| all | ship.only_if(ship.meets(cell));
        self.of(world).iter().fold(cell, struck)
    }

    /// The answer to a shot on `ship` that brings the hits to `hits`, as a number: 0 for a hit,
    /// else the size that is told, or 1.
    #[inline(always)]
    pub fn answer(&self, ship: B, hits: B) -> usize {
        let told = match self.sunk {
            Sunk::Length => ship.len(),
            Sunk::Plain => 1,
        };
        told * usize::from(ship.is_within(hits))
    }

    /// The size of the smallest ship in `world` that `hits` have not sunk.
    #[inline(always)]
    pub fn smallest(&self, world: &World<B>, hits: B) -> usize {
        let ships = self.of(world).iter();
        let longer_or_hit = ships.clone().fold(hits, |all, &ship| all | ship);
        if !world.cells.is_within(longer_or_hit) {
            return 1;
        }
        let afloat = ships.filter(|ship| !ship.is_within(hits));
        afloat.map(|ship| ship.len()).min().unwrap_or(0)
    }
}
