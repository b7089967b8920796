//! One game with its options, and what starts from it.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Error, Game, Result, Stream, View};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::games::{Either, Gridded, ShotChoice, each_game, map_game};
use crate::lessons::{Course, Lessons, lessons};
use crate::positions::{Batch, Positions};
use crate::shared::Shared;
use crate::sources::{Boards, HiderChoice};
use crate::work::{Array, array, check_room, for_each, raised};

#[pyclass(frozen, module = "fogbench._core")]
pub struct Rules(pub Either<Arc<Shared<Battleship>>, Arc<Shared<Lap>>>);

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python<'_>, spec: &str) -> PyResult<Self> {
        let made = py.detach(|| match fogbench::game_name(spec)? {
            Lap::NAME => Shared::new(Lap::from_spec(spec)?).map(Either::Lap),
            _ => Shared::new(Battleship::from_spec(spec)?).map(Either::Battleship),
        });
        made.map(Self).map_err(raised)
    }

    /// The game's name and its options.
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        each_game!(&self.0, shared => shared.game.named_rules(py))
    }

    fn shot_shape(&self) -> (usize, usize) {
        each_game!(&self.0, shared => shared.game.shot_shape().into())
    }

    fn plane_tops(&self) -> Vec<u8> {
        each_game!(&self.0, shared => shared.game.plane_tops())
    }

    fn positions(&self, hunts: Vec<Vec<(ShotChoice, String)>>) -> PyResult<Positions> {
        Ok(Positions(map_game!(&self.0, shared => {
            let views = hunts.iter().map(|turns| view_of(&shared.game, turns));
            Batch::new(shared, views.collect::<Result<_>>().map_err(raised)?)
        })))
    }

    fn pieces<'py>(&self, py: Python<'py>, board: &str) -> PyResult<Array<'py, u8>> {
        each_game!(&self.0, shared => {
            let (game, size) = (&shared.game, shared.game.size());
            let board = game.parse_board(board).map_err(raised)?;
            array(py, game.pieces(&board).collect(), &[size.height(), size.width()])
        })
    }

    fn boards(
        &self,
        py: Python<'_>,
        count: usize,
        hider: HiderChoice,
        seed: u64,
    ) -> PyResult<Vec<String>> {
        let (mut texts, mut seeds) = (Vec::new(), Stream::new(seed));
        each_game!(&self.0, shared => {
            // Each is text twice, here and in Python.
            check_room(&[count, 2, shared.game.size().area() + size_of::<String>()])?;
            let mut boards = Boards::new(py, shared, hider)?;
            for_each(py, count, |_| boards.draw(&mut seeds).map(|it| texts.push(it.to_string())))?;
        });
        Ok(texts)
    }

    fn lessons<'py>(&self, course: Course<'py>) -> PyResult<Lessons<'py>> {
        match &self.0 {
            Either::Battleship(it) => lessons(it, course, |it| Positions(Either::Battleship(it))),
            Either::Lap(it) => lessons(it, course, |it| Positions(Either::Lap(it))),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let spec = each_game!(&self.0, shared => shared.spec(py)?);
        (py.get_type::<Self>(), (spec,)).into_pyobject(py)
    }
}

fn view_of<G: Gridded>(game: &G, turns: &[(ShotChoice, String)]) -> Result<View<G>> {
    let mut view = View::new(game);
    for (shot, answer) in turns {
        let shot = shot.of(game)?;
        if game.is_solved(&view) {
            return Err(Error::new(format!(
                "the board was solved before {shot}; check the answers"
            )));
        }
        view.record(shot, game.parse_answer(answer)?)?;
    }
    Ok(view)
}
