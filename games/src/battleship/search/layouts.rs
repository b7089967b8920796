//! The layouts that fit a position, listed so that a line of play is only a matter of sorting them.

use crate::battleship::counting::clues::Clues;
use crate::battleship::counting::listing::list;
use crate::battleship::counting::tables::Tables;
use crate::bits::Bits;

/// The ships afloat in one layout.
#[derive(Clone, Copy)]
pub(crate) struct Layout<B> {
    pub cells: B,
    /// Where its ships start in [`LayoutShips`].
    first: u32,
}

/// The ships of more than one cell in each [`Layout`], padded with empty sets to the same number.
pub(crate) struct LayoutShips<B> {
    cells: Vec<B>,
    each: usize,
}

/// Lists a position's layouts. One that comes about in several ways is listed as often.
pub(crate) fn list_layouts<B: Bits>(
    tables: &Tables<B>,
    clues: &Clues<B>,
) -> (Vec<Layout<B>>, LayoutShips<B>) {
    let fleets = clues.remainders().map(|(rest, _)| rest.afloat);
    let longer = fleets.map(|fleet| fleet.len() - tables.singles(fleet));
    let mut all = LayoutShips {
        cells: Vec::new(),
        each: longer.max().unwrap_or(0),
    };
    let mut layouts = Vec::new();
    for (rest, ways) in clues.remainders() {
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
            layouts.extend((0..ways).map(|_| Layout { cells, first }));
        });
    }
    (layouts, all)
}

impl<B: Bits> LayoutShips<B> {
    fn of(&self, layout: &Layout<B>) -> &[B] {
        &self.cells[layout.first as usize..][..self.each]
    }

    /// The ship of `layout` on `cell`, which must hold one.
    pub fn ship_on(&self, layout: &Layout<B>, cell: B) -> B {
        let struck = |all, &ship: &B| all | ship.only_if(ship.meets(cell));
        self.of(layout).iter().fold(cell, struck)
    }

    /// The size of the smallest ship in `layout` that `hits` have not sunk.
    #[inline(always)]
    pub fn smallest(&self, layout: &Layout<B>, hits: B) -> usize {
        let ships = self.of(layout).iter();
        let longer_or_hit = ships.clone().fold(hits, |all, &ship| all | ship);
        if !layout.cells.is_within(longer_or_hit) {
            return 1;
        }
        let afloat = ships.filter(|ship| !ship.is_within(hits));
        afloat.map(|ship| ship.len()).min().unwrap_or(0)
    }
}
