//! LAP as a picture, with the chance of each region in each cell.

use super::rules::geometry::Geometry;
use super::rules::text::{self, NUMERALS};
use super::{Answer, Board, Lap, Solver, Window};
use crate::bits::Bits;
use crate::{Analyst, Cell, Content, Mark, Picture, Result, Size, Tile};

impl Picture<Self> for Lap {
    fn size(&self) -> Size {
        Lap::size(self)
    }

    fn shot_cells(&self, shot: Window) -> Vec<Cell> {
        shot.cells().to_vec()
    }

    fn marked_cells(&self, board: &Board) -> Vec<Cell> {
        let geometry = Geometry::<u128>::new(self.size());
        let border = |mask| geometry.beside(mask) & !mask;
        let borders = board.masks.iter().fold(0, |all, &mask| all | border(mask));
        let marked = (borders & geometry.all).iter();
        marked.map(|index| self.cell_at(index)).collect()
    }

    fn mark_meaning(&self) -> &'static str {
        "lie on a border between regions"
    }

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
        Box::new(Solver::thorough(self))
    }
}
