//! Many views of one game, and what can be worked out from each.

use std::collections::HashMap;
use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::{Candidates, Lap, Solver};
use fogbench::{Ending, Game, Move, Seeker, Stream, Turn, View, drawing};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::games::{Either, Gridded, PlainTurn, each_game, map_game};
use crate::shared::Shared;
use crate::work::{Array, array, for_each, lock, raised, zeros};

/// The boards that are sampled between two looks for Ctrl-C.
const SAMPLED_AT_ONCE: usize = 1000;

pub struct Batch<G: Game> {
    shared: Arc<Shared<G>>,
    views: Vec<View<G>>,
}

#[pyclass(frozen, module = "fogbench._core")]
pub struct Positions(pub Either<Batch<Battleship>, Batch<Lap>>);

/// The action of a shot, or the board of a claim, or neither if the board is solved.
type PlainMove = (Option<usize>, Option<String>);
/// The chances, their margins, and the boards that fit where they were counted.
type Outlooks<'py> = (Array<'py, f64>, Array<'py, f64>, Vec<Option<u128>>);

#[pymethods]
impl Positions {
    fn __len__(&self) -> usize {
        each_game!(&self.0, batch => batch.views.len())
    }

    /// The game's name and its options.
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
        each_game!(&self.0, batch => batch.shared.game.named_rules(py))
    }

    fn shot_shape(&self) -> (usize, usize) {
        each_game!(&self.0, batch => batch.shared.game.shot_shape().into())
    }

    fn select(&self, places: Vec<usize>) -> PyResult<Self> {
        Ok(Self(map_game!(&self.0, batch => {
            let views = places.iter().map(|&at| batch.views.get(at).cloned());
            let views = views.collect::<Option<_>>().ok_or_else(|| PyIndexError::new_err("no such view"))?;
            Batch::new(&batch.shared, views)
        })))
    }

    fn turns(&self, py: Python<'_>) -> PyResult<Vec<Vec<PlainTurn>>> {
        each_game!(&self.0, batch => batch.views.iter().map(|view| plain_turns(py, view.game(), view.turns())).collect())
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        each_game!(&self.0, batch => batch.observations(py))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        each_game!(&self.0, batch => batch.masks(py))
    }

    fn outlooks<'py>(&self, py: Python<'py>, effort: f64) -> PyResult<Outlooks<'py>> {
        let kinds = match &self.0 {
            Either::Battleship(_) => None,
            Either::Lap(batch) => Some(batch.shared.game.regions()),
        };
        each_game!(&self.0, batch => batch.outlooks(py, kinds, effort))
    }

    fn sample<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> PyResult<Array<'py, u8>> {
        each_game!(&self.0, batch => batch.sample(py, count, seed))
    }

    fn moves(&self, py: Python<'_>, bot: &str, seed: u64) -> PyResult<Vec<PlainMove>> {
        each_game!(&self.0, batch => batch.moves(py, bot, seed))
    }

    /// Refuses a view that is proved to have no board.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        each_game!(&self.0, batch => {
            let (tables, views) = (batch.shared.tables(py)?, &batch.views);
            for_each(py, views.len(), |at| lock(&tables.reasoner).check(&views[at]).map_err(raised))
        })
    }

    /// The first view as `play` draws it, beside the `board` if that is given, and each cell's sign.
    fn drawing(&self, title: &str, board: Option<&str>) -> PyResult<(String, Vec<String>)> {
        each_game!(&self.0, batch => {
            let view = batch.views.first().ok_or_else(|| PyIndexError::new_err("no such view"))?;
            let (game, turns) = (view.game(), view.turns());
            let board = board.map(|it| game.parse_board(it)).transpose().map_err(raised)?;
            let shown = board.map(|board| drawing::board(game, "The board", &board, &[]));
            let both = [drawing::answers(game, title, turns)].into_iter().chain(shown);
            let text = drawing::side_by_side(both) + &drawing::key(game, &[], turns);
            Ok((text, game.size().cells().map(drawing::signs(game, turns)).collect()))
        })
    }

    /// For each view: the boards, and whether they are all.
    fn candidates<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Array<'py, u8>, bool)>> {
        let game = &self.lap()?.shared.game;
        let (size, mut all) = (game.size(), Vec::new());
        let found = self.each_candidates(py, |found| {
            let pieces = found.boards().iter().flat_map(|board| game.pieces(board));
            (Vec::from_iter(pieces), found.is_complete())
        })?;
        for (pieces, is_all) in found {
            let shape = [pieces.len() / size.area(), size.height(), size.width()];
            all.push((array(py, pieces, &shape)?, is_all));
        }
        Ok(all)
    }

    /// The entropy of each window, and each view's margin.
    fn entropies<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, f64>, Vec<f64>)> {
        let game = &self.lap()?.shared.game;
        let found = self.each_candidates(py, |found| {
            let mut bits = vec![0.0; game.shots().len()];
            for split in found.splits() {
                game.shot_index(split.window)
                    .inspect(|&at| bits[at] = split.entropy);
            }
            (bits, found.entropy_margin())
        })?;
        let (bits, margins): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let [rows, columns] = game.shot_shape();
        let shape = [margins.len(), rows, columns];
        Ok((array(py, bits.concat(), &shape)?, margins))
    }

    fn proofs(&self, py: Python<'_>) -> PyResult<Vec<Option<String>>> {
        self.each_candidates(py, |found| {
            found.final_claim().map(|board| board.to_string())
        })
    }
}

impl Positions {
    fn lap(&self) -> PyResult<&Batch<Lap>> {
        match &self.0 {
            Either::Lap(batch) => Ok(batch),
            Either::Battleship(_) => Err(PyValueError::new_err(
                "only LAP has candidates, entropies and proofs; in Battleship use chances() or sample()",
            )),
        }
    }

    fn each_candidates<T: Send>(
        &self,
        py: Python<'_>,
        read: impl Fn(&Candidates) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        let (Batch { shared, views }, mut results) = (self.lap()?, Vec::new());
        let tables = shared.tables(py)?;
        for_each(py, views.len(), |at| {
            let mut solver = lock(&tables.solver);
            let solver = solver.get_or_insert_with(|| Solver::thorough(&shared.game));
            let found = solver.candidates(&views[at]);
            if found.boards().is_empty() {
                return Err(PyValueError::new_err(
                    "no board that fits these answers can be found; check them",
                ));
            }
            results.push(read(found));
            Ok(())
        })?;
        Ok(results)
    }
}

pub fn plain_turns<G: Gridded>(
    py: Python<'_>,
    game: &G,
    turns: &[Turn<G>],
) -> PyResult<Vec<PlainTurn>> {
    let plain = |turn: &Turn<G>| {
        let cell = game.cell_of(turn.shot);
        G::plain_turn(py, (cell.x(), cell.y()), turn.answer)
    };
    turns.iter().map(plain).collect()
}

impl<G: Gridded> Batch<G> {
    pub fn new(shared: &Arc<Shared<G>>, views: Vec<View<G>>) -> Self {
        let shared = Arc::clone(shared);
        Self { shared, views }
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let game = &self.shared.game;
        let shape = game.observations_shape(self.views.len());
        let mut all = zeros(&shape)?;
        let each = all.chunks_mut(shape[1..].iter().product());
        for (planes, view) in each.zip(&self.views) {
            let turns = view.turns();
            (1..=turns.len()).for_each(|count| game.observe(&turns[..count], planes));
        }
        array(py, all, &shape)
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let shots = self.shared.game.shots();
        let views = self.views.iter();
        let open = views.flat_map(|view| shots.iter().map(|&shot| view.is_open(shot)));
        array(py, open.collect(), &[self.views.len(), shots.len()])
    }

    /// Hunts share their openings, which cost most, so each different view is worked out once.
    fn outlooks<'py>(
        &self,
        py: Python<'py>,
        kinds: Option<usize>,
        effort: f64,
    ) -> PyResult<Outlooks<'py>> {
        let size = self.shared.game.size();
        let mut shape = vec![self.views.len(), size.height(), size.width()];
        shape.extend(kinds);
        let (mut chances, mut margins, mut counts) = (zeros(&shape)?, zeros(&shape)?, Vec::new());
        let (kinds, mut firsts) = (kinds.unwrap_or(1), HashMap::new());
        let row = |at: usize| at * size.area() * kinds..(at + 1) * size.area() * kinds;
        let fill = |values: &mut [f64], by_kind: &[Vec<f64>]| {
            for (kind, cells) in by_kind.iter().enumerate() {
                let places = values[kind..].iter_mut().step_by(kinds);
                places.zip(cells).for_each(|(to, &from)| *to = from);
            }
        };
        let tables = self.shared.tables(py)?;
        for_each(py, self.views.len(), |at| {
            let turns = self.views[at].turns().iter();
            let history = Vec::from_iter(turns.map(|turn| (turn.shot, turn.answer)));
            let first = *firsts.entry(history).or_insert(at);
            if first < at {
                chances.copy_within(row(first), row(at).start);
                margins.copy_within(row(first), row(at).start);
                counts.push(counts[first]);
                return Ok(());
            }
            let mut reasoner = lock(&tables.reasoner);
            reasoner.set_effort(effort);
            let outlook = reasoner.outlook(&self.views[at]).map_err(raised)?;
            fill(&mut chances[row(at)], outlook.chances());
            fill(&mut margins[row(at)], outlook.margins().unwrap_or_default());
            counts.push(outlook.boards());
            Ok(())
        })?;
        let [chances, margins] = [chances, margins].map(|values| array(py, values, &shape));
        Ok((chances?, margins?, counts))
    }

    fn sample<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> PyResult<Array<'py, u8>> {
        let (game, size) = (&self.shared.game, self.shared.game.size());
        let shape = [self.views.len(), count, size.height(), size.width()];
        let (mut pieces, mut stream) = (zeros(&shape)?, Stream::new(seed));
        let (mut cells, parts) = (pieces.iter_mut(), count.div_ceil(SAMPLED_AT_ONCE));
        let tables = self.shared.tables(py)?;
        for_each(py, self.views.len() * parts, |at| {
            let wanted = SAMPLED_AT_ONCE.min(count - at % parts * SAMPLED_AT_ONCE);
            let (view, mut reasoner) = (&self.views[at / parts], lock(&tables.reasoner));
            let boards = reasoner.sample(view, wanted, &mut stream).map_err(raised)?;
            let drawn = boards.iter().flat_map(|board| game.pieces(board));
            drawn.zip(&mut cells).for_each(|(from, to)| *to = from);
            Ok(())
        })?;
        array(py, pieces, &shape)
    }

    fn moves(&self, py: Python<'_>, bot: &str, seed: u64) -> PyResult<Vec<PlainMove>> {
        let (game, tables, mut moves) = (&self.shared.game, self.shared.tables(py)?, Vec::new());
        let seeker = tables.seeker(py, bot)?;
        for_each(py, self.views.len(), |at| {
            let (view, mut seeker) = (&self.views[at], lock(&seeker));
            if game.is_solved(view) {
                moves.push((None, None));
                return Ok(());
            }
            seeker.begin();
            let chosen = seeker.choose(view, &mut Stream::new(seed.wrapping_add(at as u64)));
            let chosen = chosen.inspect(|_| seeker.end(view, Ending::Unfinished));
            moves.push(match chosen.map_err(raised)? {
                Move::Shot(shot) => (game.shot_index(shot), None),
                Move::Claim(board) => (None, Some(board.to_string())),
                _ => (None, None),
            });
            Ok(())
        })?;
        Ok(moves)
    }
}
