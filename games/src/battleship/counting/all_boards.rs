//! Answers about all the legal boards of a game.

use super::clues::Remainder;
use super::counter::count_all;
use super::frontier;
use super::listing::list;
use super::occupancy::Occupancy;
use super::tables::{Placement, Tables};
use super::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::{Answer, Battleship, Board, Cells, Notes, Touch};
use crate::bits::Bits;
use crate::rules::counting::{by_listing, partition};
use crate::{Cell, Codebook, Coded, Counting, Error, Result, limits};

impl Counting<Self> for Battleship {
    fn count(&self) -> Result<u128> {
        match count_all(self) {
            Some(layouts) => Ok(layouts.into()),
            None => frontier::count(self),
        }
    }

    fn for_each_board(&self, visit: &mut dyn FnMut(&Board)) -> Result<()> {
        count_up_to(self, limits::LISTED_BOARDS)?;
        let tables: any_width!(Tables) = at_width!(self, Tables::new(self));
        each_width!(&tables, tables => each_layout(tables, &mut |ships| {
            visit(&tables.board_of(ships.iter().map(|ship| ship.cells)));
        }));
        Ok(())
    }

    fn codebook(&self, game: &Self) -> Result<Coded<Self>> {
        let Some(packed) = Packed::new(self) else {
            return by_listing(game, self);
        };
        let mut codes = Vec::with_capacity(count_up_to(self, limits::PACKED_BOARDS)?);
        let tables: any_width!(Tables) = at_width!(self, Tables::new(self));
        if self.touch() != Touch::Any
            && self.rules.is_plain()
            && let AnyWidth::Small(tables) = tables
        {
            each_layout(&tables, &mut |ships| {
                codes.push(ships.iter().map(|ship| ship.cells).sum())
            });
            return Ok((Box::new(Occupancy(tables)), codes));
        }
        each_width!(&tables, tables => each_layout(tables, &mut |ships| {
            let fields = ships.iter().zip(&packed.fields);
            codes.push(fields.map(|(ship, field)| u64::from(ship.number) << field.shift).sum());
        }));
        Ok((Box::new(packed), codes))
    }
}

/// The number of layouts, or a refusal if there are more than `most`.
fn count_up_to(game: &Battleship, most: u64) -> Result<usize> {
    let boards = match game.count() {
        Ok(boards) if boards <= u128::from(most) => return Ok(boards as usize),
        Ok(boards) => format!("{boards} legal boards"),
        Err(_) => "too many legal boards to count".to_owned(),
    };
    Err(Error::unsupported(format!(
        "it has {boards}, and --exact takes at most {most} with this fleet; choose smaller \
         rules, or sample with --rounds"
    )))
}

/// Visits each layout, with its ships in the order of the fleet.
fn each_layout<B: Bits>(tables: &Tables<B>, visit: &mut impl FnMut(&[&Placement<B>])) {
    list(tables, &Remainder::start(tables), visit);
}

/// Codes that hold the number of each ship's placement.
struct Packed {
    game: Battleship,
    fields: Vec<BitField>,
}

/// One ship's part of a code.
struct BitField {
    shift: u32,
    mask: u64,
    length: usize,
    /// By cell in reading order and then by placement: whether the one lies under the other.
    covers: Vec<bool>,
}

impl BitField {
    fn number(&self, code: u64) -> usize {
        (code >> self.shift & self.mask) as usize
    }
}

impl Packed {
    /// `None` if a layout takes more than 64 bits.
    fn new(game: &Battleship) -> Option<Self> {
        let mut fields = Vec::new();
        let mut shift = 0;
        for &length in game.fleet() {
            let placements = game.placements(length);
            let numbers = placements.len().next_power_of_two().max(2);
            (shift + numbers.ilog2() <= u64::BITS).then_some(())?;
            let covers = |cell| {
                let covers = move |at| placements.get(at).is_some_and(|s: &Cells| s.contains(cell));
                (0..numbers).map(covers)
            };
            fields.push(BitField {
                shift,
                mask: numbers as u64 - 1,
                length,
                covers: game.size().cells().flat_map(covers).collect(),
            });
            shift += numbers.ilog2();
        }
        let game = game.clone();
        Some(Self { game, fields })
    }

    fn ship(&self, field: &BitField, code: u64) -> Cells {
        self.game.placements(field.length)[field.number(code)]
    }
}

impl Codebook<Battleship> for Packed {
    fn board(&self, code: u64) -> Board {
        let ships = self.fields.iter().map(|field| self.ship(field, code));
        Board::new(self.game.size(), ships)
    }

    fn gather(&self, codes: &mut [u64], shot: Cell, notes: &Notes) -> (Answer, usize) {
        let cell = self.game.size().index_of(shot).unwrap_or(0);
        let covers = |field: &BitField, code| {
            field.covers[cell * (field.mask as usize + 1) + field.number(code)]
        };
        // Most boards answer with a miss, and telling that takes no branch.
        let fields = || self.fields.iter();
        let is_struck = |code| fields().fold(false, |any, f| any | covers(f, code));
        let misses = partition(codes, |&code| !is_struck(code));
        if misses > 0 {
            return (Answer::Miss, misses);
        }
        let answer = |&code: &u64| match self.fields.iter().find(|field| covers(field, code)) {
            Some(field) => self.game.answer_on(&self.ship(field, code), shot, notes),
            None => Answer::Miss,
        };
        let first = answer(&codes[0]);
        (first, partition(codes, |code| answer(code) == first))
    }
}
