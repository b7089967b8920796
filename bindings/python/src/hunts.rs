//! Many hunts that are stepped together, behind the Gymnasium environments.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Game, Stream, View};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::games::{Either, Gridded, each_game, map_game};
use crate::positions::{Batch, Positions};
use crate::rules::Rules;
use crate::shared::Shared;
use crate::sources::Boards;
use crate::work::{Array, array, for_each, raised, zeros};

/// The hunts that are stepped between two looks at the clock.
const STEPPED_AT_ONCE: usize = 32;

#[derive(Clone)]
struct Hunt<G: Gridded> {
    board: G::Board,
    view: View<G>,
    proof: G::Proof,
    steps: u64,
    is_over: bool,
    /// That of the hunt which will take its place.
    next_seed: u64,
}

#[derive(Clone)]
struct HuntsOf<G: Gridded> {
    shared: Arc<Shared<G>>,
    /// As it was given.
    hider: Arc<Py<PyAny>>,
    boards: Boards<G>,
    /// Empty until the first reset.
    hunts: Vec<Hunt<G>>,
    count: usize,
    max_steps: u64,
    /// Kept up to date shot by shot, as are the masks.
    observations: Vec<u8>,
    masks: Vec<bool>,
}

#[pyclass(module = "fogbench._core")]
pub struct Hunts(Either<HuntsOf<Battleship>, HuntsOf<Lap>>);

/// The rewards, and which hunts have been solved and which cut short.
type Stepped<'py> = (Array<'py, f64>, Array<'py, bool>, Array<'py, bool>);

/// A hunt in a pickle: its board, its actions, its steps, whether it is over, and the next seed.
type Stored = (String, Vec<usize>, u64, bool, u64);

#[pymethods]
impl Hunts {
    #[new]
    fn new(
        py: Python<'_>,
        rules: &Rules,
        count: usize,
        hider: &Bound<'_, PyAny>,
        max_steps: u64,
    ) -> PyResult<Self> {
        Ok(Self(map_game!(&rules.0, shared => HuntsOf {
            hider: Arc::new(hider.clone().unbind()),
            boards: Boards::new(py, shared, hider.extract()?)?,
            observations: zeros(&shared.game.observations_shape(count))?,
            masks: zeros(&[count, shared.game.shots().len()])?,
            shared: Arc::clone(shared),
            hunts: Vec::new(),
            count,
            max_steps,
        })))
    }

    /// Starts each hunt that is given a seed anew.
    fn reset(&mut self, py: Python<'_>, seeds: Vec<Option<u64>>) -> PyResult<()> {
        each_game!(&mut self.0, all => {
            if seeds.len() != all.count || seeds[all.hunts.len()..].contains(&None) {
                return Err(PyValueError::new_err("the first reset() must start every hunt"));
            }
            for_each(py, all.count, |at| seeds[at].map_or(Ok(()), |seed| all.restart(at, seed)))
        })
    }

    fn restart_ended(&mut self, py: Python<'_>) -> PyResult<()> {
        each_game!(&mut self.0, all => for_each(py, all.hunts.len(), |at| match all.hunts[at].is_over {
            true => all.restart(at, all.hunts[at].next_seed),
            false => Ok(()),
        }))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Stepped<'py>> {
        let actions = actions.as_array().to_vec();
        each_game!(&mut self.0, all => all.step(py, &actions))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        each_game!(&self.0, all => {
            let shape = all.shared.game.observations_shape(all.count);
            PyArray1::from_slice(py, &all.observations).reshape(&shape[..])
        })
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        each_game!(&self.0, all => {
            let shape = vec![all.count, all.shared.game.shots().len()];
            PyArray1::from_slice(py, &all.masks).reshape(shape)
        })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rules = Rules(map_game!(&self.0, all => Arc::clone(&all.shared)));
        each_game!(&self.0, all => {
            let arguments = (rules, all.count, &*all.hider, all.max_steps);
            (py.get_type::<Self>(), arguments, all.stored()).into_pyobject(py)
        })
    }

    fn __setstate__(&mut self, py: Python<'_>, hunts: Vec<Stored>) -> PyResult<()> {
        each_game!(&mut self.0, all => for_each(py, hunts.len().min(all.count), |at| {
            all.restore(at, &hunts[at]).map_err(raised)
        }))
    }

    /// The board of each hunt that is over.
    fn shown_boards(&self) -> Vec<Option<String>> {
        each_game!(&self.0, all => {
            all.hunts.iter().map(|hunt| hunt.is_over.then(|| hunt.board.to_string())).collect()
        })
    }

    fn positions(&self) -> Positions {
        Positions(map_game!(&self.0, all => {
            Batch::new(&all.shared, all.hunts.iter().map(|hunt| hunt.view.clone()).collect())
        }))
    }
}

impl<G: Gridded> HuntsOf<G> {
    fn restart(&mut self, at: usize, seed: u64) -> PyResult<()> {
        let mut seeds = Stream::new(seed);
        let board = self.boards.draw(&mut seeds)?;
        self.begin(at, board, seeds.bits());
        Ok(())
    }

    fn begin(&mut self, at: usize, board: G::Board, next_seed: u64) {
        let hunt = Hunt {
            board,
            view: View::new(&self.shared.game),
            proof: G::Proof::default(),
            steps: 0,
            is_over: false,
            next_seed,
        };
        match self.hunts.get_mut(at) {
            Some(old) => *old = hunt,
            None => self.hunts.push(hunt),
        }
        let values = self.observations.len() / self.count;
        let shots = self.masks.len() / self.count;
        self.observations[at * values..][..values].fill(0);
        self.masks[at * shots..][..shots].fill(true);
    }

    fn stored(&self) -> Vec<Stored> {
        let store = |hunt: &Hunt<G>| {
            let turns = hunt.view.turns().iter();
            let actions = turns.filter_map(|turn| self.shared.game.shot_index(turn.shot));
            let (board, actions) = (hunt.board.to_string(), actions.collect());
            (board, actions, hunt.steps, hunt.is_over, hunt.next_seed)
        };
        self.hunts.iter().map(store).collect()
    }

    fn restore(&mut self, at: usize, stored: &Stored) -> fogbench::Result<()> {
        let (board, actions, steps, is_over, next_seed) = stored;
        self.begin(at, self.shared.game.parse_board(board)?, *next_seed);
        for &action in actions {
            self.shoot(at, self.shared.game.numbered_shot(action as i64)?, action)?;
        }
        (self.hunts[at].steps, self.hunts[at].is_over) = (*steps, *is_over);
        Ok(())
    }

    /// A hunt that is over ignores its action, and starts anew.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[i64]) -> PyResult<Stepped<'py>> {
        let count = self.count;
        if self.hunts.len() != count {
            return Err(PyValueError::new_err("call reset() before step()"));
        } else if actions.len() != count {
            let given = actions.len();
            return Err(PyValueError::new_err(format!(
                "give {count} actions, not {given}; each is a shot's place in reading order"
            )));
        }
        // All are checked first, so that a wrong one changes nothing.
        let needed = actions.iter().zip(&self.hunts);
        let needed = needed.map(|(&action, hunt)| if hunt.is_over { 0 } else { action });
        let shots = needed.map(|it| self.shared.game.numbered_shot(it));
        let shots = shots.collect::<Result<Vec<_>, _>>().map_err(raised)?;
        let (mut rewards, mut solved, mut cut) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        for_each(py, count.div_ceil(STEPPED_AT_ONCE), |part| {
            for at in (part * STEPPED_AT_ONCE..count).take(STEPPED_AT_ONCE) {
                if self.hunts[at].is_over {
                    self.restart(at, self.hunts[at].next_seed)?;
                    continue;
                }
                let is_solved = self.shoot(at, shots[at], actions[at] as usize);
                (rewards[at], solved[at]) = (-1.0, is_solved.map_err(raised)?);
                let hunt = &mut self.hunts[at];
                hunt.steps += 1;
                cut[at] = !solved[at] && hunt.steps >= self.max_steps;
                hunt.is_over = solved[at] || cut[at];
            }
            Ok(())
        })?;
        let rewards = array(py, rewards, &[count])?;
        let [solved, cut] = [solved, cut].map(|flags| array(py, flags, &[count]));
        Ok((rewards, solved?, cut?))
    }

    /// Fires `shot`, unless it has been fired, and says whether the board is now solved or proved.
    fn shoot(&mut self, at: usize, shot: G::Shot, action: usize) -> fogbench::Result<bool> {
        let (game, hunt) = (&self.shared.game, &mut self.hunts[at]);
        if !hunt.view.is_open(shot) {
            return Ok(false);
        }
        hunt.view.fire(&hunt.board, shot)?;
        let values = self.observations.len() / self.count;
        let observation = &mut self.observations[at * values..][..values];
        game.observe(hunt.view.turns(), observation);
        self.masks[at * game.shots().len() + action] = false;
        Ok(game.is_solved(&hunt.view) || G::final_claim(&mut hunt.proof, &hunt.view)?.is_some())
    }
}
