//! One game with its options, and what starts from it.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Error, Game, Move, Result, Stream, View};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::games::{Either, Gridded, ShotChoice, each_game, fire, map_game};
use crate::positions::{Batch, Positions};
use crate::shared::Shared;
use crate::sources::{AnySeeker, Boards, HiderChoice};
use crate::work::{Array, array, for_each, raised};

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
        // Battleship's list of the choices has only its own names.
        let mut presets = Battleship::presets().into_iter().map(|preset| preset.0);
        let is_name = |known: &str| name.eq_ignore_ascii_case(known);
        let is_known =
            presets.any(is_name) || [Battleship::NAME, Lap::NAME].into_iter().any(is_name);
        let named = |error: Error| match is_known || name.is_empty() {
            true => error,
            false => Error::new(format!("{error}, {}", Lap::NAME)),
        };
        made.map(Self).map_err(named).map_err(raised)
    }

    /// The game's name and its options.
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyDict>)> {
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
