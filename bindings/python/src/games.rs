//! How each game's positions and boards are laid out as numbers.

use fogbench::battleship::{self, Battleship};
use fogbench::lap::{self, Lap, Prover, Solver};
use fogbench::{Cell, Error, Game, Picture, Result, Turn, View, Wire};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// One thing for whichever of the games.
#[derive(Clone)]
pub enum Either<B, L> {
    Battleship(B),
    Lap(L),
}

/// Evaluates `$body` with `$inner` bound to what an [`Either`] holds.
macro_rules! each_game {
    ($either:expr, $inner:pat => $body:expr) => {
        match $either {
            Either::Battleship($inner) => $body,
            Either::Lap($inner) => $body,
        }
    };
}

/// The same, and puts the result in an [`Either`] for that game.
macro_rules! map_game {
    ($either:expr, $inner:pat => $body:expr) => {
        match $either {
            Either::Battleship($inner) => Either::Battleship($body),
            Either::Lap($inner) => Either::Lap($body),
        }
    };
}
pub(crate) use {each_game, map_game};

type Place = (usize, usize);
/// The fields of a `fogbot.Turn`.
pub type PlainTurn = (
    Place,
    Py<PyAny>,
    Option<u8>,
    Option<usize>,
    Option<Vec<Place>>,
);

pub trait Gridded: Game + Picture<Self> + Wire<Self> {
    /// What a hunt keeps in order to tell when its board is certain.
    type Proof: Clone + Default + Send + Sync;

    /// The highest value in each plane of an observation.
    fn plane_tops(&self) -> Vec<u8>;
    /// The planes' values at the shot of the last of `turns`.
    fn planes_at(turns: &[Turn<Self>]) -> impl Iterator<Item = u8>;
    /// The number of the first ship or region. Water is 0.
    const FIRST_PIECE: u8;

    /// Adds what the last of `turns` tells in the planes that only some rules have.
    fn observe_more(&self, _turns: &[Turn<Self>], _planes: &mut [u8]) {}

    fn plain_turn(py: Python<'_>, shot: Place, answer: Self::Answer) -> PyResult<PlainTurn>;
    /// The claim to make, once no shot could improve it.
    fn final_claim(proof: &mut Self::Proof, view: &View<Self>) -> Result<Option<Self::Board>>;

    /// Its name, and the `rules` of the bot protocol.
    fn named_rules<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        let rules = py.import("json")?.call_method1("loads", (self.rules(),))?;
        Ok((Self::NAME, rules))
    }

    /// The rows and columns of the shots.
    fn shot_shape(&self) -> [usize; 2] {
        let last = self.shots().last().map(|&shot| self.cell_of(shot));
        last.map_or([0, 0], |cell| [cell.y() + 1, cell.x() + 1])
    }

    /// Adds the last of `turns` to an observation.
    fn observe(&self, turns: &[Turn<Self>], planes: &mut [u8]) {
        let area = self.shots().len();
        if let Some(at) = turns.last().and_then(|turn| self.shot_index(turn.shot)) {
            let cells = planes[at..].iter_mut().step_by(area);
            for (cell, value) in cells.zip(Self::planes_at(turns)) {
                *cell = value;
            }
            self.observe_more(turns, planes);
        }
    }

    /// That of `count` observations.
    fn observations_shape(&self, count: usize) -> [usize; 4] {
        let [rows, columns] = self.shot_shape();
        [count, self.plane_tops().len(), rows, columns]
    }

    /// The shot with this place in reading order.
    fn numbered_shot(&self, action: i64) -> Result<Self::Shot> {
        let place = usize::try_from(action).ok();
        let shot = place.and_then(|at| self.shots().get(at));
        let last = self.shots().len() - 1;
        let unknown = || Error::new(format!("{action} is no action; they run from 0 to {last}"));
        shot.copied().ok_or_else(unknown)
    }

    fn pieces(&self, board: &Self::Board) -> impl Iterator<Item = u8> {
        let tiles = self.size().cells().map(|cell| self.tile(board, cell));
        tiles.map(|tile| tile.map_or(0, |tile| Self::FIRST_PIECE + tile.piece as u8))
    }
}

/// Those that Battleship has under all rules.
const USUAL_PLANES: usize = 5;

impl Gridded for Battleship {
    type Proof = ();
    const FIRST_PIECE: u8 = 1;

    fn plane_tops(&self) -> Vec<u8> {
        let cells: usize = self.fleet().iter().sum();
        let mut tops = vec![1, 1, 1, self.fleet()[0] as u8, cells.min(255) as u8];
        let more =
            usize::from(self.is_named()) + usize::from(self.sunk() == battleship::Sunk::Cells);
        tops.resize(USUAL_PLANES + more, self.fleet().len() as u8);
        tops
    }

    /// A ship is made of the hits before its sinking, so the order of the hits tells something.
    fn planes_at(turns: &[Turn<Self>]) -> impl Iterator<Item = u8> {
        use battleship::Answer::{Hit, Miss, Sunk};
        let earlier_hits = || (turns.iter().filter(|turn| turn.answer != Miss).count() - 1) as u8;
        match turns.last().map(|turn| turn.answer.plain()) {
            Some(Hit) => [0, 1, 0, 0, earlier_hits()],
            Some(Sunk(length)) => [0, 0, 1, length.unwrap_or(0), earlier_hits()],
            _ => [1, 0, 0, 0, 0],
        }
        .into_iter()
    }

    /// The ship's place in the fleet, and on a wreck's cells its place among the sinkings, from 1.
    fn observe_more(&self, turns: &[Turn<Self>], planes: &mut [u8]) {
        let mut more = planes.chunks_mut(self.shots().len()).skip(USUAL_PLANES);
        let Some(last) = turns.last() else { return };
        let at = |cell: Cell| cell.y() * self.size().width() + cell.x();
        if let Some(ship) = last.answer.ship()
            && let Some(plane) = more.next()
        {
            plane[at(last.shot)] = ship as u8 + 1;
        }
        if let Some(wreck) = last.answer.wreck()
            && let Some(plane) = more.next()
        {
            let sinkings = turns.iter().filter_map(|turn| turn.answer.wreck()).count();
            wreck
                .iter()
                .for_each(|cell| plane[at(cell)] = sinkings as u8);
        }
    }

    fn plain_turn(py: Python<'_>, shot: Place, answer: battleship::Answer) -> PyResult<PlainTurn> {
        let (word, length) = match answer.plain() {
            battleship::Answer::Miss => ("miss", None),
            battleship::Answer::Sunk(length) => ("sunk", length),
            _ => ("hit", None),
        };
        let places = |wreck: battleship::Cells| wreck.iter().map(|it| (it.x(), it.y())).collect();
        let cells = answer.wreck().map(places);
        Ok((shot, word.into_py_any(py)?, length, answer.ship(), cells))
    }

    fn final_claim((): &mut (), _: &View<Self>) -> Result<Option<battleship::Board>> {
        Ok(None)
    }
}

impl Gridded for Lap {
    type Proof = Prover;
    const FIRST_PIECE: u8 = 0;

    fn plane_tops(&self) -> Vec<u8> {
        [vec![1], vec![4; self.regions()]].concat()
    }

    fn planes_at(turns: &[Turn<Self>]) -> impl Iterator<Item = u8> {
        let last = turns.last().into_iter();
        let counts = last.flat_map(|turn| turn.answer.counts());
        [1].into_iter().chain(counts.copied())
    }

    fn plain_turn(py: Python<'_>, shot: Place, answer: lap::Answer) -> PyResult<PlainTurn> {
        // Bytes would not become a list.
        let counts = Vec::from_iter(answer.counts().iter().map(|&count| u32::from(count)));
        Ok((shot, counts.into_py_any(py)?, None, None, None))
    }

    fn final_claim(prover: &mut Prover, view: &View<Self>) -> Result<Option<lap::Board>> {
        let claim = prover.final_claim(view)?;
        if claim.is_some() || view.open_shots().next().is_some() {
            return Ok(claim);
        }
        let best = Solver::new(view.game()).candidates(view).best_claim();
        Ok(best.map(|(board, _)| board))
    }
}

/// A shot as text, or as `(x, y)`.
#[derive(FromPyObject)]
pub enum ShotChoice {
    Text(String),
    Cell(i64, i64),
}

impl ShotChoice {
    pub fn of<G: Gridded>(&self, game: &G) -> Result<G::Shot> {
        let [rows, columns] = game.shot_shape().map(|side| side as i64);
        match *self {
            Self::Text(ref text) => game.parse_shot(text),
            Self::Cell(x, y) if (0..columns).contains(&x) && (0..rows).contains(&y) => {
                Ok(game.shot_at(Cell::new(x as usize, y as usize)))
            }
            Self::Cell(x, y) => Err(Error::new(format!(
                "({x}, {y}) is no legal shot; they run from (0, 0) to ({}, {})",
                columns - 1,
                rows - 1
            ))),
        }
    }
}
