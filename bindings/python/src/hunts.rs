//! Many hunts that are stepped together, behind the Gymnasium environments.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Game, View};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::games::{Either, Gridded, each_game, map_game};
use crate::positions::{Batch, Positions};
use crate::rules::Rules;
use crate::shared::Shared;
use crate::sources::{Boards, HiderChoice};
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
}

#[derive(Clone)]
struct HuntsOf<G: Gridded> {
    shared: Arc<Shared<G>>,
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

#[pymethods]
impl Hunts {
    #[new]
    fn new(
        py: Python<'_>,
        rules: &Rules,
        count: usize,
        hider: HiderChoice,
        max_steps: u64,
    ) -> PyResult<Self> {
        Ok(Self(map_game!(&rules.0, shared => HuntsOf {
            boards: Boards::new(py, &shared.game, hider, 0)?,
            observations: zeros(&shared.game.observations_shape(count))?,
            masks: zeros(&[count, shared.game.shots().len()])?,
            shared: Arc::clone(shared),
            hunts: Vec::new(),
            count,
            max_steps,
        })))
    }

    fn reset(&mut self, py: Python<'_>, seed: u64) -> PyResult<()> {
        each_game!(&mut self.0, all => {
            all.boards.restart(seed);
            for_each(py, all.count, |at| all.restart(at))
        })
    }

    fn restart_ended(&mut self, py: Python<'_>) -> PyResult<()> {
        each_game!(&mut self.0, all => for_each(py, all.hunts.len(), |at| match all.hunts[at].is_over {
            true => all.restart(at),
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

    fn positions(&self) -> Positions {
        Positions(map_game!(&self.0, all => {
            Batch::new(&all.shared, all.hunts.iter().map(|hunt| hunt.view.clone()).collect())
        }))
    }
}

impl<G: Gridded> HuntsOf<G> {
    fn restart(&mut self, at: usize) -> PyResult<()> {
        let hunt = Hunt {
            board: self.boards.draw()?,
            view: View::new(&self.shared.game),
            proof: G::Proof::default(),
            steps: 0,
            is_over: false,
        };
        match self.hunts.get_mut(at) {
            Some(old) => *old = hunt,
            None => self.hunts.push(hunt),
        }
        let values = self.observations.len() / self.count;
        let shots = self.masks.len() / self.count;
        self.observations[at * values..][..values].fill(0);
        self.masks[at * shots..][..shots].fill(true);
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
        let shots = actions.iter().map(|&it| self.shared.game.numbered_shot(it));
        let shots = shots.collect::<Result<Vec<_>, _>>().map_err(raised)?;
        let (mut rewards, mut solved, mut cut) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        for_each(py, count.div_ceil(STEPPED_AT_ONCE), |part| {
            for at in (part * STEPPED_AT_ONCE..count).take(STEPPED_AT_ONCE) {
                if self.hunts[at].is_over {
                    self.restart(at)?;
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
