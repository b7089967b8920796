//! LAP as a picture, with the chance of each region in each cell.

use super::rules::text::NUMERALS;
use super::{Answer, Board, Lap, Solver};
use crate::game::{Analyst, Cell, Content, Mark, Outlook, Picture, Tile, View};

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

impl Analyst<Lap> for Solver {
    fn outlook(&mut self, view: &View<Lap>) -> Option<Outlook<Lap>> {
        let (game, candidates) = (view.game(), self.candidates(view));
        if candidates.is_impossible() {
            return None;
        }
        let boards = candidates.boards();
        let mut chances = vec![Vec::new(); game.regions()];
        for cell in game.size().cells() {
            let regions = chances.iter_mut().zip(candidates.chances(cell));
            regions.for_each(|(cells, chance)| cells.push(chance));
        }
        if boards.is_empty() {
            chances.clear();
        }
        Some(Outlook {
            chances,
            boards: candidates.is_complete().then_some(boards.len() as u128),
            certain: candidates.sure_claim(),
        })
    }
}
