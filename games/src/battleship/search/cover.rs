//! The fewest shots that are sure to find a two-cell ship.
//!
//! They are a smallest vertex cover of the grid of cells where the ship may lie. On an open board
//! that is one colour of a chessboard. The grid is bipartite, so by the theorems of Kőnig and of
//! Dulmage and Mendelsohn a cell is in some smallest cover exactly when every largest matching
//! holds it.

use crate::battleship::counting::tables::Tables;
use crate::bits::Bits;

/// Pairs of neighbouring cells, each known by its first cell. It is only a head start for the next
/// position, and has no effect on the result.
#[derive(Clone, Copy)]
pub(crate) struct Matching<B> {
    across: B,
    down: B,
}

impl<B: Bits> Matching<B> {
    pub const EMPTY: Self = Self {
        across: B::NONE,
        down: B::NONE,
    };

    /// The cells of `live` that lie in some smallest cover.
    #[inline(always)]
    pub fn cover(&mut self, tables: &Tables<B>, live: B) -> B {
        let width = tables.size.width();
        self.across = self.across & live & (live >> 1);
        self.down = self.down & live & (live >> width);
        let live = live & tables.beside(live);
        loop {
            let unmatched = live & !self.mates(width, live);
            // The cells that some largest matching leaves out, if this one is largest.
            let mut spare = unmatched;
            let mut front = unmatched;
            while !front.is_empty() {
                front = self.mates(width, tables.beside(front)) & !spare;
                spare = spare | front;
            }
            let Some(start) = (unmatched & tables.beside(spare)).iter().next() else {
                return live & !spare;
            };
            self.augment(tables, start, unmatched & !B::at(start), &mut B::at(start));
        }
    }

    fn mates(&self, width: usize, cells: B) -> B {
        let across = ((cells & self.across) << 1) | ((cells >> 1) & self.across);
        across | ((cells & self.down) << width) | ((cells >> width) & self.down)
    }

    /// Gives `cell` a mate, by moving other pairs along until one reaches an `unmatched` cell.
    fn augment(&mut self, tables: &Tables<B>, cell: usize, unmatched: B, seen: &mut B) -> bool {
        let width = tables.size.width();
        let beside = tables.beside(B::at(cell));
        if let Some(mate) = (beside & unmatched).iter().next() {
            self.toggle(width, cell, mate);
            return true;
        }
        for mate in beside.iter() {
            let Some(rival) = (self.mates(width, B::at(mate)) & !*seen).iter().next() else {
                continue;
            };
            *seen = *seen | B::at(rival);
            if self.augment(tables, rival, unmatched, seen) {
                self.toggle(width, rival, mate);
                self.toggle(width, cell, mate);
                return true;
            }
        }
        false
    }

    fn toggle(&mut self, width: usize, one: usize, other: usize) {
        let (pair, is_down) = (B::at(one.min(other)), one.abs_diff(other) == width);
        self.down = self.down ^ pair.only_if(is_down);
        self.across = self.across ^ pair.only_if(!is_down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battleship::Battleship;
    use crate::{Game, Stream};

    #[test]
    fn the_cells_of_smallest_covers_agree_with_brute_force() {
        let mut stream = Stream::new(1);
        for size in ["4x3", "3x4", "1x9", "9x1", "2x6"] {
            let game = Battleship::from_spec(&format!("classic:size={size},fleet=2")).unwrap();
            let tables = Tables::<u64>::new(&game);
            let mut matching = Matching::EMPTY;
            for _ in 0..40 {
                let live = tables.board & (stream.bits() | stream.bits());
                let is_cover = |&shots: &u64| !(live & !shots).meets(tables.beside(live & !shots));
                let covers = (0..=live)
                    .filter(|shots| shots.is_within(live))
                    .filter(is_cover);
                let fewest = covers.clone().map(Bits::len).min();
                let smallest = covers.filter(|shots| Some(shots.len()) == fewest);
                let expected = smallest.fold(0, |all, shots| all | shots);
                assert_eq!(matching.cover(&tables, live), expected, "{size} {live:b}");
            }
        }
    }
}
