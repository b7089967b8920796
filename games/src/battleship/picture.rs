//! Battleship as a picture, with the chance of a ship in each cell.

use super::rules::drawn;
use super::{Answer, Battleship, Board, Cells, Chart, Posterior, Sunk, Touch};
use crate::{
    Analyst, Cell, Content, Effort, Game, Mark, Outlook, Picture, Result, Size, Stream, Tile, Turn,
    View,
};

impl Picture<Self> for Battleship {
    fn size(&self) -> Size {
        Battleship::size(self)
    }

    fn shot_cells(&self, shot: Cell) -> Vec<Cell> {
        vec![shot]
    }

    fn marked_cells(&self, board: &Board) -> Vec<Cell> {
        board.occupied().iter().collect()
    }

    fn mark_meaning(&self) -> &'static str {
        "hold a ship"
    }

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

    fn board(&self, cells: &[&str]) -> Result<Board> {
        drawn::board(&self.rules, cells)
    }

    fn mark(&self, answer: Answer) -> Mark {
        match answer.plain() {
            Answer::Miss => Mark::Miss,
            Answer::Sunk(_) => Mark::Sunk,
            _ => Mark::Hit,
        }
    }

    fn wrecks(&self, turns: &[Turn<Self>]) -> Vec<Cell> {
        let (mut chart, mut view) = (Chart::new(self), View::new(self));
        let record = |turn: &Turn<Self>| view.record(turn.shot, turn.answer);
        if turns.iter().try_for_each(record).is_ok() {
            chart.update(&view);
        }
        if self.sunk() == Sunk::None {
            return chart.wrecks().iter().collect();
        }
        // Where ships touch, later shots can settle it: no ship afloat has room on the hit.
        let (open, wounded) = (chart.open(), chart.wounded());
        let ships = chart.afloat().flat_map(|length| self.placements(length));
        let afloat = ships.filter(|ship| ship.meets(open) && ship.is_within(open | wounded));
        let afloat = afloat.fold(Cells::EMPTY, |all, &ship| all | ship);
        (chart.wrecks() | (wounded - afloat)).iter().collect()
    }

    fn laxer(&self) -> Option<(Self, &'static str)> {
        (self.touch() != Touch::Any).then_some(())?;
        let spec = format!("{self:?}").replace(&format!("touch={}", self.touch()), "touch=any");
        let cure = "if ships may touch, give the game the option touch=any";
        Some((Self::from_spec(&spec).ok()?, cure))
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
