//! Counts the ways to place one-cell ships.

use super::sums::Sums;
use super::tables::Tables;
use crate::battleship::Touch;
use crate::bits::Bits;
use crate::cpu::tuned;

impl<B: Bits> Sums<'_, B> {
    /// Counts the ways to put `ships` one-cell ships in `free`.
    #[inline(always)]
    pub fn singles(&mut self, free: B, ships: usize, ways: u64) -> Option<u64> {
        let room = free.len();
        self.spend(room)?;
        match ships {
            0 => self.find(1, ways),
            _ if room < ships => Some(0),
            1..=3 if self.is_rehearsal && surely_fit(self.tables, free, ships) => Some(1),
            1 => {
                let total = self.find(room as u64, ways)?;
                self.add(free, ways);
                Some(total)
            }
            _ if self.tables.touch == Touch::Any => {
                let total = self.find(choose(room, ships)?, ways)?;
                self.add(free, choose(room - 1, ships - 1)? * ways);
                Some(total)
            }
            2 => {
                let total = self.find(pairs(self.tables, free), ways)?;
                for cell in free.iter() {
                    self.cells[cell % 256] +=
                        (free & !self.tables.berths[cell]).len() as u64 * ways;
                }
                Some(total)
            }
            3 => self.three_singles(free, ways),
            _ => self.many_singles(free, ships, ways),
        }
    }

    #[inline(always)]
    fn three_singles(&mut self, free: B, ways: u64) -> Option<u64> {
        // Every layout is met once from each of its ships, which is put right at the end.
        let mut thrice = 0;
        for cell in free.iter() {
            let layouts = self.find(pairs(self.tables, free & !self.tables.berths[cell]), ways)?;
            self.cells[cell % 256] += layouts;
            thrice += layouts;
        }
        self.found -= thrice - thrice / 3;
        Some(thrice / 3)
    }

    /// Tries each cell for the first ship in reading order.
    fn many_singles(&mut self, free: B, ships: usize, ways: u64) -> Option<u64> {
        tuned!(move || {
            let (mut later, mut total) = (free, 0);
            for cell in free.iter() {
                later = later.without_first();
                let layouts = self.singles(later & !self.tables.berths[cell], ships - 1, ways)?;
                self.cells[cell % 256] += layouts;
                total += layouts;
            }
            Some(total)
        })
    }
}

/// Whether the ships fit if each takes the first cell that is left.
#[inline(always)]
fn surely_fit<B: Bits>(tables: &Tables<B>, mut free: B, ships: usize) -> bool {
    for _ in 1..ships {
        let Some(first) = free.iter().next() else {
            return false;
        };
        free = free & !tables.berths[first];
    }
    !free.is_empty()
}

/// The ways to put two one-cell ships in `free`: all pairs but those in contact.
#[inline(always)]
fn pairs<B: Bits>(tables: &Tables<B>, free: B) -> u64 {
    let room = free.len();
    let mut pairs = room * room.wrapping_sub(1) / 2;
    for &(step, from) in &tables.contacts {
        // A step is at most a row and a cell, and saying so halves the work of the shift.
        pairs -= (free & from & (free >> (step % 32))).len();
    }
    pairs as u64
}

/// The binomial coefficient, if it fits.
#[inline]
pub(crate) fn choose(all: usize, chosen: usize) -> Option<u64> {
    (1..=chosen as u64).try_fold(1u64, |ways, count| {
        Some(ways.checked_mul((all - chosen) as u64 + count)? / count)
    })
}
