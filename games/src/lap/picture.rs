//! LAP as a picture, with the chance of each region in each cell.

use super::rules::text::{self, NUMERALS};
use super::{Answer, Board, Lap, Solver};
use crate::{Analyst, Cell, Content, Mark, Picture, Result, Tile};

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

    fn board(&self, cells: &[&str]) -> Result<Board> {
        let regions = text::regions(self.regions(), cells)?;
        Lap::board(self, |cell| {
            regions[cell.y() * self.size().width() + cell.x()]
        })
    }

    fn gloss(&self, answer: Answer) -> Option<&'static str> {
        let words = "one cell in each region; for all four in region I, write I I I I";
        (answer.counts() == [1; 4]).then_some(words)
    }

    fn mark(&self, _: Answer) -> Mark {
        Mark::Reading
    }

    fn analyst(&self) -> Box<dyn Analyst<Self>> {
        Box::new(Solver::new(self))
    }
}
