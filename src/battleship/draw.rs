//! The exactly uniform draw.

use super::options::MOST_SHIPS;
use super::rules::Rules;
use super::{Board, Cells};
use crate::error::{Error, Result};
use crate::game::Stream;

/// Draws boards for one set of rules.
pub(super) struct Dealer;

impl Dealer {
    pub fn new(rules: &Rules) -> Result<Self> {
        if rules.fleet.iter().any(|&n| rules.placements[n].is_empty()) {
            return Err(Error::new("the fleet cannot fit on the board"));
        }
        Self.draw(rules, &mut Stream::new(0))?;
        Ok(Self)
    }

    /// Redraws the whole fleet on a clash.
    pub fn draw(&self, rules: &Rules, stream: &mut Stream) -> Result<Board> {
        let mut ships = [Cells::EMPTY; MOST_SHIPS];
        'fleet: for _ in 0..5_000_000 {
            let mut denied = Cells::EMPTY;
            for (ship, &length) in ships.iter_mut().zip(&rules.fleet) {
                let placements = &rules.placements[length];
                *ship = placements[stream.below(placements.len())];
                if ship.meets(denied) {
                    continue 'fleet;
                }
                denied |= rules.berth(*ship);
            }
            let ships = ships[..rules.fleet.len()].iter().copied();
            return Ok(Board::new(rules.size, ships));
        }
        Err(Error::new("the fleet is too tight to draw from"))
    }
}
