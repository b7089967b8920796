//! Many views of one game, and what can be worked out from each.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::{Candidates, Lap, Solver};
use fogbench::{Ending, Error, Game, Move, Seeker, Stream, Turn, View};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::games::{Either, Gridded, each_game, map_game};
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

/// The shot, the answer and the length of a `fogbot.Turn`.
pub type PlainTurn = ((usize, usize), Py<PyAny>, Option<u8>);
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

    fn moves(
        &self,
        py: Python<'_>,
        bot: &str,
        seed: u64,
    ) -> PyResult<Vec<(Option<usize>, Option<String>)>> {
        each_game!(&self.0, batch => batch.moves(py, bot, seed))
    }

    /// For each view: the boards, and whether they are all.
    fn candidates<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Array<'py, u8>, bool)>> {
        let game = &self.lap()?.shared.game;
        let found = self.each_candidates(py, |found| {
            let pieces = found.boards().iter().flat_map(|board| game.pieces(board));
            (
                Vec::from_iter(pieces),
                found.boards().len(),
                found.is_complete(),
            )
        })?;
        let size = game.size();
        let shaped = |(pieces, count, is_all)| {
            Ok((
                array(py, pieces, &[count, size.height(), size.width()])?,
                is_all,
            ))
        };
        found.into_iter().map(shaped).collect()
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
        Ok((
            array(py, bits.concat(), &[margins.len(), rows, columns])?,
            margins,
        ))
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
        for_each(py, views.len(), |at| {
            let mut solver = lock(&shared.solver);
            let found = solver
                .get_or_insert_with(|| Solver::new(&shared.game))
                .candidates(&views[at]);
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
        let (cell, (answer, length)) = (game.cell_of(turn.shot), G::answer_of(py, turn.answer)?);
        Ok(((cell.x(), cell.y()), answer, length))
    };
    turns.iter().map(plain).collect()
}

/// A view's turns as the key of a table.
struct History<'a, G: Game>(&'a [Turn<G>]);

impl<G: Game> PartialEq for History<'_, G> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<G: Game> Eq for History<'_, G> {}

impl<G: Game> Hash for History<'_, G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0
            .iter()
            .for_each(|turn| (turn.shot, turn.answer).hash(state));
    }
}

impl<G: Gridded> Batch<G> {
    pub fn new(shared: &Arc<Shared<G>>, views: Vec<View<G>>) -> Self {
        let shared = Arc::clone(shared);
        Self { shared, views }
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let (game, one) = (&self.shared.game, self.shared.game.observation_shape());
        let shape = [&[self.views.len()][..], &one].concat();
        let mut all = zeros(&shape)?;
        for (planes, view) in all.chunks_mut(one.iter().product()).zip(&self.views) {
            let turns = view.turns();
            (1..=turns.len()).for_each(|count| game.observe(&turns[..count], planes));
        }
        array(py, all, &shape)
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        let shots = self.shared.game.shots();
        let open = self
            .views
            .iter()
            .flat_map(|view| shots.iter().map(|&shot| view.is_open(shot)));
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
        let shape = [
            &[self.views.len(), size.height(), size.width()],
            kinds.as_slice(),
        ]
        .concat();
        let (mut chances, mut margins, mut counts) = (zeros(&shape)?, zeros(&shape)?, Vec::new());
        let (kinds, mut firsts) = (kinds.unwrap_or(1), HashMap::new());
        let row = |at: usize| at * size.area() * kinds..(at + 1) * size.area() * kinds;
        let fill = |values: &mut [f64], by_kind: &[Vec<f64>]| {
            for (kind, cells) in by_kind.iter().enumerate() {
                values[kind..]
                    .iter_mut()
                    .step_by(kinds)
                    .zip(cells)
                    .for_each(|(to, &from)| *to = from);
            }
        };
        for_each(py, self.views.len(), |at| {
            let first = *firsts.entry(History(self.views[at].turns())).or_insert(at);
            if first < at {
                chances.copy_within(row(first), row(at).start);
                margins.copy_within(row(first), row(at).start);
                counts.push(counts[first]);
                return Ok(());
            }
            let mut reasoner = lock(&self.shared.reasoner);
            reasoner.set_effort(effort);
            let outlook = reasoner.outlook(&self.views[at]).map_err(raised)?;
            fill(&mut chances[row(at)], outlook.chances());
            fill(&mut margins[row(at)], outlook.margins().unwrap_or_default());
            counts.push(outlook.boards());
            Ok(())
        })?;
        Ok((
            array(py, chances, &shape)?,
            array(py, margins, &shape)?,
            counts,
        ))
    }

    fn sample<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> PyResult<Array<'py, u8>> {
        let (game, size) = (&self.shared.game, self.shared.game.size());
        let shape = [self.views.len(), count, size.height(), size.width()];
        let (mut pieces, mut stream) = (zeros(&shape)?, Stream::new(seed));
        let (mut cells, parts) = (pieces.iter_mut(), count.div_ceil(SAMPLED_AT_ONCE));
        for_each(py, self.views.len() * parts, |at| {
            let wanted = SAMPLED_AT_ONCE.min(count - at % parts * SAMPLED_AT_ONCE);
            let boards =
                lock(&self.shared.reasoner).sample(&self.views[at / parts], wanted, &mut stream);
            let boards = boards.map_err(raised)?;
            let drawn = boards.iter().flat_map(|board| game.pieces(board));
            drawn
                .zip(&mut cells)
                .for_each(|(piece, cell)| *cell = piece);
            Ok(())
        })?;
        array(py, pieces, &shape)
    }

    /// For each view, the action or the claim.
    fn moves(
        &self,
        py: Python<'_>,
        bot: &str,
        seed: u64,
    ) -> PyResult<Vec<(Option<usize>, Option<String>)>> {
        let (game, mut moves) = (&self.shared.game, Vec::new());
        for_each(py, self.views.len(), |at| {
            let view = &self.views[at];
            let chosen = self.shared.with_seeker(bot, |seeker| {
                if game.is_solved(view) {
                    return Err(Error::new("this board is solved, so no move is left"));
                }
                let stream = &mut Stream::new(seed.wrapping_add(at as u64));
                let chosen = seeker.choose(view, stream);
                chosen.inspect(|_| seeker.end(view, Ending::Unfinished))
            });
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
