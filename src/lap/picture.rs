//! LAP as a picture, with the chance of each region in each cell.

use super::rules::text::NUMERALS;
use super::{Answer, Board, Lap, Solver};
use crate::game::{Analyst, Cell, Content, Mark, Picture, Tile};

impl Picture<Self> for Lap {
    fn kinds(&self) -> Vec<Content> {
        let kind = |&symbol| Content {
            symbol,
            phrase: format!("region {symbol}"),
        };
        NUMERALS[..self.regions()].iter().map(kind).collect()
    }

    fn tile(&self, board: &Board, cell: Cell) -> Option<Tile> {
        let region = board.region_at(cell)?;
        Some(Tile {
            kind: region,
            piece: region,
        })
    }

    fn mark(&self, _: Answer) -> Mark {
        Mark::Reading
    }

    fn analyst(&self) -> Box<dyn Analyst<Self>> {
        Box::new(Solver::new(self))
    }
}
