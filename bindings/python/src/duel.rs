//! A game between two agents, behind the PettingZoo environment.

use std::sync::Arc;

use fogbench::battleship::Battleship;
use fogbench::lap::Lap;
use fogbench::{Match, Move, Result, Seat};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::games::{Either, Gridded, each_game, map_game};
use crate::positions::{Batch, Positions};
use crate::rules::Rules;
use crate::shared::Shared;
use crate::work::raised;

#[derive(Clone)]
struct DuelOf<G: Gridded> {
    shared: Arc<Shared<G>>,
    play: Match<G>,
    proofs: [G::Proof; 2],
    /// A pickle holds them, and plays them again.
    actions: Vec<i64>,
}

/// Seats go by their numbers: 0 for the starter.
#[pyclass(module = "fogbench._core")]
pub struct Duel(Either<DuelOf<Battleship>, DuelOf<Lap>>);

#[pymethods]
impl Duel {
    #[new]
    fn new(rules: &Rules, starter: &str, second: &str) -> PyResult<Self> {
        let boards = [starter, second];
        let duel = map_game!(&rules.0, shared => DuelOf::new(shared, boards).map_err(raised)?);
        Ok(Self(duel))
    }

    fn mover(&self) -> Option<usize> {
        each_game!(&self.0, duel => duel.play.mover().map(|seat| seat as usize))
    }

    fn winner(&self) -> Option<usize> {
        each_game!(&self.0, duel => duel.play.winner().map(|seat| seat as usize))
    }

    fn shoot(&mut self, py: Python<'_>, action: i64) -> PyResult<()> {
        each_game!(&mut self.0, duel => py.detach(|| duel.shoot(action)).map_err(raised))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self(self.0.clone())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rules = Rules(map_game!(&self.0, duel => Arc::clone(&duel.shared)));
        each_game!(&self.0, duel => {
            let [second, starter] = Seat::BOTH.map(|seat| duel.play.target(seat).to_string());
            (py.get_type::<Self>(), (rules, starter, second), &duel.actions).into_pyobject(py)
        })
    }

    fn __setstate__(&mut self, py: Python<'_>, actions: Vec<i64>) -> PyResult<()> {
        actions.into_iter().try_for_each(|it| self.shoot(py, it))
    }

    fn positions(&self) -> Positions {
        Positions(map_game!(&self.0, duel => {
            let views = [Seat::Starter, Seat::Second].map(|seat| duel.play.view(seat).clone());
            Batch::new(&duel.shared, views.into())
        }))
    }
}

impl<G: Gridded> DuelOf<G> {
    fn new(shared: &Arc<Shared<G>>, boards: [&str; 2]) -> Result<Self> {
        let [starter, second] = boards.map(|board| shared.game.parse_board(board));
        Ok(Self {
            shared: Arc::clone(shared),
            play: Match::new(&shared.game, starter?, second?)?,
            proofs: Default::default(),
            actions: Vec::new(),
        })
    }

    /// Makes the mover's shot. If the next to move has proved its board, it claims.
    fn shoot(&mut self, action: i64) -> Result<()> {
        let shot = self.shared.game.numbered_shot(action)?;
        self.play.play(Move::Shot(shot))?;
        self.actions.push(action);
        let Some(seat) = self.play.mover() else {
            return Ok(());
        };
        let claim = G::final_claim(&mut self.proofs[seat as usize], self.play.view(seat))?;
        claim.map_or(Ok(()), |board| self.play.play(Move::claim(board)))
    }
}
