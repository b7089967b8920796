//! The running digest of a hunt's answers.

use super::cells::bit_of;
use super::options::MOST_SHIPS;
use super::ruleset::Rules;
use crate::Cell;
use crate::battleship::{Answer, Cells, Sunk};

/// The answers so far, as sets of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    misses: Cells,
    hits: Cells,
    ships_sunk: u16,
    /// By ship, the bit of a hit that has named it, if `named` has the ship.
    named_at: [u8; MOST_SHIPS],
    named: u32,
}

impl Notes {
    /// The cells that have been shot.
    #[inline(always)]
    pub fn fired(&self) -> Cells {
        self.misses | self.hits
    }

    /// The shots that found water.
    #[inline(always)]
    pub fn misses(&self) -> Cells {
        self.misses
    }

    /// The shots that found a ship, those that sank one among them.
    #[inline(always)]
    pub fn hits(&self) -> Cells {
        self.hits
    }

    /// The number of ships that have sunk. Under [`Sunk::None`] it is 0 until all have.
    #[inline(always)]
    pub fn ships_sunk(&self) -> usize {
        self.ships_sunk.into()
    }

    /// Adds `shots` at a board with these cells `occupied`, but none of their sinkings.
    #[inline(always)]
    pub(in crate::battleship) fn add_all(&mut self, shots: Cells, occupied: Cells) {
        self.misses |= shots - occupied;
        self.hits |= shots & occupied;
    }

    #[inline(always)]
    pub(in crate::battleship) fn was_fired(&self, cell: Cell) -> bool {
        self.misses.has_bit(bit_of(cell)) | self.hits.has_bit(bit_of(cell))
    }

    /// Adds a turn whose answer is plain.
    #[inline(always)]
    pub(in crate::battleship) fn add(&mut self, shot: Cell, answer: Answer) {
        let bit = bit_of(shot);
        if matches!(answer, Answer::Miss) {
            return self.misses.insert(bit);
        }
        self.hits |= Cells::at(bit);
        if matches!(answer, Answer::Sunk(_)) {
            self.ships_sunk += 1;
        }
    }

    /// Adds a turn under any rules.
    pub(in crate::battleship) fn add_any(&mut self, rules: &Rules, shot: Cell, answer: Answer) {
        self.add(shot, answer.plain());
        if let Some(ship) = answer.ship() {
            self.named |= 1 << ship;
            self.named_at[ship] = bit_of(shot) as u8;
        }
        if rules.sunk == Sunk::None && self.hits.len() >= rules.fleet.iter().sum() {
            self.ships_sunk = rules.fleet.len() as u16;
        }
    }

    /// The place of `ship` in the `fleet`: the one that it was given, or else the first of its size
    /// that is free. So equal ships are numbered in the order in which they are first hit.
    pub(in crate::battleship) fn name_of(&self, fleet: &[usize], ship: Cells) -> Option<usize> {
        let is_taken = |&name: &usize| self.named >> name & 1 == 1;
        let mut equals = (0..fleet.len()).filter(|&name| fleet[name] == ship.len());
        let mut taken = equals.clone().filter(is_taken);
        let given = taken.find(|&name| ship.has_bit(self.named_at[name].into()));
        given.or_else(|| equals.find(|name| !is_taken(name)))
    }
}
