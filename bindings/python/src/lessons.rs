//! The positions of a teacher's hunts, with its shots, as data for training.

use std::sync::Arc;

use fogbench::{Ending, Error, Game, Move, Result, Seeker, Stream, View};
use pyo3::prelude::*;

use crate::functions::{Caller, Function, Player};
use crate::games::Gridded;
use crate::positions::{Batch, Positions};
use crate::shared::Shared;
use crate::sources::{Boards, HiderChoice, next_stream};
use crate::work::{Array, array, check_room, for_each, is_interrupted, lock, raised};

/// The hunts in which a batched teacher moves at once.
const SIDE_BY_SIDE: usize = 256;

/// The positions, the teacher's moves, the boards and the number of each position's hunt.
pub type Lessons<'py> = (Positions, Vec<usize>, Array<'py, u8>, Vec<usize>);

/// What is asked for.
#[derive(FromPyObject)]
pub struct Course<'py>(usize, Bound<'py, PyAny>, f64, HiderChoice, u64);

struct Hunt<G: Game> {
    board: G::Board,
    stream: Stream,
    view: View<G>,
    /// Each position so far, with the teacher's shot.
    lessons: Vec<(View<G>, G::Shot)>,
    is_over: bool,
}

type Teach<'a, G> = Box<dyn FnMut(&mut [Hunt<G>]) -> Result<()> + Send + 'a>;

/// Has a `teacher`, which is a spec or a `fogbench._players.Player`, hunt `count` boards.
pub fn lessons<'py, G: Gridded>(
    shared: &Arc<Shared<G>>,
    Course(count, teacher, explore, hider, seed): Course<'py>,
    wrap: fn(Batch<G>) -> Positions,
) -> PyResult<Lessons<'py>> {
    let (py, game, size) = (teacher.py(), &shared.game, shared.game.size());
    // Even the best seekers fire a good part of the shots, and a cell takes several arrays.
    check_room(&[count, game.shots().len().div_ceil(8), 8 * size.area()])?;
    let tables = shared.tables(py)?;
    let (at_once, mut teach_all): (_, Teach<'_, G>) = if let Ok(spec) = teacher.extract() {
        let seeker = tables.seeker(py, spec)?;
        let teach = move |hunts: &mut [_]| teach(&mut *lock(&seeker), hunts, explore);
        (1, Box::new(teach))
    } else {
        let (traits, player) = (teacher.extract::<Player>()?, Arc::new(teacher.unbind()));
        let caller = Caller {
            calls: None,
            has_one_worker: true,
        };
        let mut seeker = Function::new(&player, &traits, game, caller, wrap).map_err(raised)?;
        let teach = move |hunts: &mut [_]| match teach(&mut seeker, hunts, explore) {
            // Nothing else tells of a Ctrl-C in its `end`.
            Ok(()) if is_interrupted() => Err(Error::new("cancelled")),
            taught => taught,
        };
        let at_once = if traits.is_batched { SIDE_BY_SIDE } else { 1 };
        (at_once, Box::new(teach))
    };
    let (mut boards, mut seeds) = (Boards::new(py, shared, hider)?, Stream::new(seed));
    let (mut views, mut moves, mut pieces, mut numbers) = (vec![], vec![], vec![], vec![]);
    for_each(py, count.div_ceil(at_once), |part| {
        let part = (part * at_once..count).take(at_once);
        let begin = |_| {
            Ok(Hunt {
                board: boards.draw(&mut seeds)?,
                stream: next_stream(&mut seeds),
                view: View::new(game),
                lessons: Vec::new(),
                is_over: false,
            })
        };
        let mut hunts = part.clone().map(begin).collect::<PyResult<Vec<_>>>()?;
        teach_all(&mut hunts).map_err(|error| raised(error.broke("the teacher failed")))?;
        for (number, hunt) in part.zip(hunts) {
            let grid = Vec::from_iter(game.pieces(&hunt.board));
            for (view, shot) in hunt.lessons {
                moves.extend(game.shot_index(shot));
                pieces.extend_from_slice(&grid);
                numbers.push(number);
                views.push(view);
            }
        }
        Ok(())
    })?;
    let pieces = array(py, pieces, &[numbers.len(), size.height(), size.width()])?;
    Ok((wrap(Batch::new(shared, views)), moves, pieces, numbers))
}

/// Plays `hunts` to their ends. With the chance `explore`, another shot than the teacher's is fired.
fn teach<G: Game>(teacher: &mut impl Seeker<G>, hunts: &mut [Hunt<G>], explore: f64) -> Result<()> {
    teacher.begin();
    loop {
        let mut open = Vec::from_iter(hunts.iter_mut().filter(|hunt| !hunt.is_over));
        let mut asked = Vec::from_iter(open.iter_mut().map(|it| (&it.view, &mut it.stream)));
        let moves = match &mut asked[..] {
            [] => return Ok(()),
            [(view, stream)] => vec![teacher.choose(view, stream)],
            several => teacher.choose_all(several),
        };
        for (hunt, choice) in open.into_iter().zip(moves) {
            let (choice, view, stream) = (choice?, &mut hunt.view, &mut hunt.stream);
            view.check(&choice)?;
            let ending = match choice {
                Move::Shot(shot) => {
                    hunt.lessons.push((view.clone(), shot));
                    let stray = (stream.fraction() < explore).then(|| view.random_shot(stream));
                    view.fire(&hunt.board, stray.flatten().unwrap_or(shot))?;
                    view.game().is_solved(view).then_some(Ending::Solved)
                }
                _ => Some(Ending::Unfinished),
            };
            if let Some(ending) = ending {
                teacher.end(view, ending);
                hunt.is_over = true;
            }
        }
    }
}
