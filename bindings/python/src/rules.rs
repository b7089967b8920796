//! One game with its options, and the tables that its positions share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use fogbench::battleship::Battleship;
use fogbench::lap::{Lap, Solver};
use fogbench::{Cell, Error, Game, Move, Reasoner, Result, Stream, View};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::games::{Either, Gridded, each_game, fire, map_game};
use crate::positions::{Batch, Positions};
use crate::sources::{AnySeeker, Boards, HiderChoice};
use crate::work::{Array, array, for_each, lock, raised};

pub struct Shared<G: Game> {
    pub game: G,
    pub reasoner: Mutex<Reasoner<G>>,
    /// Only LAP has one, from its first use.
    pub solver: Mutex<Option<Solver>>,
    /// By spec, since some take seconds to prepare.
    seekers: Mutex<HashMap<String, Box<dyn AnySeeker<G>>>>,
}

impl<G: Game> Shared<G> {
    pub fn new(game: G) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            reasoner: Mutex::new(Reasoner::new(&game)?),
            solver: Mutex::default(),
            seekers: Mutex::default(),
            game,
        }))
    }

    /// Does `work` with the seeker that `spec` names, at the start of a hunt.
    pub fn with_seeker<T>(
        &self,
        spec: &str,
        work: impl FnOnce(&mut dyn AnySeeker<G>) -> Result<T>,
    ) -> Result<T> {
        let mut seekers = lock(&self.seekers);
        let seeker = match seekers.entry(spec.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(Box::new(fogbench::seeker(&self.game, spec)?)),
        };
        seeker.start();
        work(&mut **seeker)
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
                Ok(G::shot_at(Cell::new(x as usize, y as usize)))
            }
            Self::Cell(x, y) => Err(Error::new(format!(
                "({x}, {y}) is no legal shot; they run from (0, 0) to ({}, {})",
                columns - 1,
                rows - 1
            ))),
        }
    }
}

#[pyclass(frozen, module = "fogbench._core")]
pub struct Rules(pub Either<Arc<Shared<Battleship>>, Arc<Shared<Lap>>>);

/// The positions, the teacher's moves, the boards and the number of each position's hunt.
type Lessons<'py> = (Positions, Vec<usize>, Array<'py, u8>, Vec<usize>);

#[pymethods]
impl Rules {
    #[new]
    fn new(py: Python<'_>, spec: &str) -> PyResult<Self> {
        let name = spec.split(':').next().unwrap_or_default().trim();
        let made = py.detach(|| match name.eq_ignore_ascii_case(Lap::NAME) {
            true => Shared::new(Lap::from_spec(spec)?).map(Either::Lap),
            false => Shared::new(Battleship::from_spec(spec)?).map(Either::Battleship),
        });
        made.map(Self).map_err(raised)
    }

    fn name(&self) -> &'static str {
        match self.0 {
            Either::Battleship(_) => Battleship::NAME,
            Either::Lap(_) => Lap::NAME,
        }
    }

    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        each_game!(&self.0, shared => shared.game.rules(py))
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
            let (game, size) = (&shared.game, shared.game.board_size());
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
        let mut texts = Vec::new();
        each_game!(&self.0, shared => {
            let mut boards = Boards::new(py, &shared.game, hider, seed)?;
            for_each(py, count, |_| boards.draw().map(|board| texts.push(board.to_string())))?;
        });
        Ok(texts)
    }

    fn lessons<'py>(
        &self,
        py: Python<'py>,
        hunts: usize,
        teacher: &str,
        explore: f64,
        hider: HiderChoice,
        seed: u64,
    ) -> PyResult<Lessons<'py>> {
        let (mut moves, mut pieces, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        let positions = map_game!(&self.0, shared => {
            let (mut boards, mut views) = (Boards::new(py, &shared.game, hider, seed)?, Vec::new());
            for_each(py, hunts, |number| {
                let (board, stream) = (boards.draw()?, boards.next_stream());
                let taught = shared.with_seeker(teacher, |seeker| teach(&shared.game, seeker, &board, explore, stream));
                let grid = Vec::from_iter(shared.game.pieces(&board));
                for (view, shot) in taught.map_err(raised)? {
                    moves.extend(shared.game.shot_index(shot));
                    pieces.extend_from_slice(&grid);
                    numbers.push(number);
                    views.push(view);
                }
                Ok(())
            })?;
            Batch::new(shared, views)
        });
        let size = each_game!(&self.0, shared => shared.game.board_size());
        let pieces = array(py, pieces, &[numbers.len(), size.height(), size.width()])?;
        Ok((Positions(positions), moves, pieces, numbers))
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

/// Each position of one hunt with the teacher's shot. With the chance `explore`, another is fired.
fn teach<G: Game>(
    game: &G,
    teacher: &mut dyn AnySeeker<G>,
    board: &G::Board,
    explore: f64,
    mut stream: Stream,
) -> Result<Vec<(View<G>, G::Shot)>> {
    let (mut view, mut lessons) = (View::new(game), Vec::new());
    while !game.is_solved(&view) {
        let Move::Shot(shot) = teacher.next(&view, &mut stream)? else {
            break;
        };
        lessons.push((view.clone(), shot));
        let stray = (stream.fraction() < explore).then(|| view.random_shot(&mut stream));
        fire(&mut view, board, stray.flatten().unwrap_or(shot))?;
    }
    teacher.stop(&view);
    Ok(lessons)
}
