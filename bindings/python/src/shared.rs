//! The tables that all the positions of one game share.

use std::collections::HashMap;
use std::process;
use std::sync::{Arc, Mutex};

use fogbench::lap::Solver;
use fogbench::{BoxedSeeker, Game, Reasoner, Result};
use pyo3::prelude::*;

use crate::games::Gridded;
use crate::work::{aside, is_interrupted, lock, raised};

pub struct Shared<G: Game> {
    pub game: G,
    /// With the process that last took them. This lock alone is taken while attached to Python,
    /// so no fork can find it held.
    tables: Mutex<(u32, Arc<Tables<G>>)>,
}

/// All that has locks. So has a game, for what it works out only once.
pub struct Tables<G: Game> {
    pub game: G,
    pub reasoner: Mutex<Reasoner<G>>,
    /// Only LAP has one, from its first use.
    pub solver: Mutex<Option<Solver>>,
    /// By spec, since some take seconds to prepare.
    seekers: Mutex<HashMap<String, Arc<Mutex<BoxedSeeker<G>>>>>,
}

impl<G: Gridded> Shared<G> {
    pub fn new(game: G) -> Result<Arc<Self>> {
        let tables = Mutex::new((process::id(), Tables::new(game.clone())?));
        Ok(Arc::new(Self { game, tables }))
    }

    pub fn spec(&self, py: Python<'_>) -> PyResult<String> {
        let (forms, rules) = (py.import("fogbench._forms")?, self.game.named_rules(py)?);
        forms.call_method1("spec_of", rules)?.extract()
    }

    /// Hold them for as long as they are in use. A forked child makes new ones if they were, since
    /// it lacks the thread that would unlock them.
    pub fn tables(&self, py: Python<'_>) -> PyResult<Arc<Tables<G>>> {
        let (user, tables) = lock(&self.tables).clone();
        let is_stuck = user != process::id() && Arc::strong_count(&tables) > 2;
        let tables = match is_stuck {
            true => G::from_spec(&self.spec(py)?).and_then(Tables::new),
            false => Ok(tables),
        };
        let tables = tables.map_err(raised)?;
        *lock(&self.tables) = (process::id(), Arc::clone(&tables));
        Ok(tables)
    }
}

impl<G: Game> Tables<G> {
    fn new(game: G) -> Result<Arc<Self>> {
        let mut reasoner = Reasoner::new(&game)?;
        reasoner.stop_when(is_interrupted);
        Ok(Arc::new(Self {
            reasoner: Mutex::new(reasoner),
            solver: Mutex::default(),
            seekers: Mutex::default(),
            game,
        }))
    }

    /// The seeker that `spec` names.
    pub fn seeker(
        self: &Arc<Self>,
        py: Python<'_>,
        spec: &str,
    ) -> PyResult<Arc<Mutex<BoxedSeeker<G>>>> {
        if let Some(known) = py.detach(|| lock(&self.seekers).get(spec).cloned()) {
            return Ok(known);
        }
        let (tables, spec) = (Arc::clone(self), spec.to_owned());
        aside(py, move || {
            let seeker = Arc::new(Mutex::new(fogbench::seeker(&tables.game, &spec)?));
            lock(&tables.seekers).insert(spec, Arc::clone(&seeker));
            Ok(seeker)
        })
    }
}
