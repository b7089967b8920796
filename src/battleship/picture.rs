//! Battleship as a picture, with the chance of a ship in each cell.

use super::{Answer, Battleship, Board, Posterior};
use crate::game::{Analyst, Cell, Content, Effort, Mark, Outlook, Picture, Stream, Tile, View};

impl Picture<Self> for Battleship {
    fn kinds(&self) -> Vec<Content> {
        vec![Content {
            symbol: "#",
            phrase: "a ship".to_owned(),
        }]
    }

    fn tile(&self, board: &Board, cell: Cell) -> Option<Tile> {
        let piece = board.ships().position(|ship| ship.contains(cell))?;
        Some(Tile { kind: 0, piece })
    }

    fn mark(&self, answer: Answer) -> Mark {
        match answer {
            Answer::Miss => Mark::Miss,
            Answer::Hit => Mark::Hit,
            Answer::Sunk(_) => Mark::Sunk,
        }
    }

    fn analyst(&self) -> Box<dyn Analyst<Self>> {
        Box::new(Posterior::new(self))
    }
}

impl Analyst<Battleship> for Posterior {
    fn outlook(&mut self, view: &View<Battleship>, _: &Effort) -> Option<Outlook<Battleship>> {
        // A fixed stream, so that an estimate reads the same each time it is shown.
        let chances = self.chances(view, &mut Stream::new(0))?;
        let cells = || view.game().size().cells();
        let margin = |cell| chances.margin(cell) * f64::from(view.is_open(cell));
        let margins = chances
            .layouts()
            .is_none()
            .then(|| cells().map(margin).collect());
        Some(Outlook {
            chances: vec![cells().map(|cell| chances.of(cell)).collect()],
            margins: Vec::from_iter(margins),
            boards: chances.layouts(),
            certain: None,
        })
    }

    fn sample(
        &mut self,
        view: &View<Battleship>,
        count: usize,
        stream: &mut Stream,
        _: &Effort,
    ) -> Vec<Board> {
        self.fleets(view, count, stream)
    }
}
