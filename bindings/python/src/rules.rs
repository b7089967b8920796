//! One game with its options, and what starts from it.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{BoxedSeeker, Ending, Error, Game, Move, Result, Seeker, Stream, View};
use pyo3::prelude::*;

use crate::games::{Either, Gridded, ShotChoice, each_game, map_game};
use crate::positions::{Batch, Positions};
use crate::shared::Shared;
use crate::sources::{Boards, HiderChoice};
use crate::work::{Array, array, for_each, raised};

#[pyclass(frozen, module = "fogbench._core")]
pub struct Rules(pub Either<Arc<Shared<Battleship>>, Arc<Shared<Lap>>>);

/// The positions, the teacher's moves, the boards and the number of each position's hunt.
type Lessons<'py> = (Positions, Vec<usize>, Array<'py, u8>, Vec<usize>);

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
        let size = each_game!(&self.0, shared => shared.game.size());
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
    teacher: &mut BoxedSeeker<G>,
    board: &G::Board,
    explore: f64,
    mut stream: Stream,
) -> Result<Vec<(View<G>, G::Shot)>> {
    let (mut view, mut lessons) = (View::new(game), Vec::new());
    while !game.is_solved(&view) {
        let Move::Shot(shot) = teacher.choose(&view, &mut stream)? else {
            break;
        };
        lessons.push((view.clone(), shot));
        let stray = (stream.fraction() < explore).then(|| view.random_shot(&mut stream));
        view.fire(board, stray.flatten().unwrap_or(shot))?;
    }
    teacher.end(&view, Ending::Unfinished);
    Ok(lessons)
}
