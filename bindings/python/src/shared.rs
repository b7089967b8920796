//! The tables that all the positions of one game share.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use fogbench::lap::Solver;
use fogbench::{BoxedSeeker, Game, Reasoner, Result, Seeker};

use crate::work::{is_interrupted, lock};

pub struct Shared<G: Game> {
    pub game: G,
    pub reasoner: Mutex<Reasoner<G>>,
    /// Only LAP has one, from its first use.
    pub solver: Mutex<Option<Solver>>,
    /// By spec, since some take seconds to prepare.
    seekers: Mutex<HashMap<String, BoxedSeeker<G>>>,
}

impl<G: Game> Shared<G> {
    pub fn new(game: G) -> Result<Arc<Self>> {
        let mut reasoner = Reasoner::new(&game)?;
        reasoner.stop_when(is_interrupted);
        Ok(Arc::new(Self {
            reasoner: Mutex::new(reasoner),
            solver: Mutex::default(),
            seekers: Mutex::default(),
            game,
        }))
    }

    /// Does `work` with the seeker that `spec` names, at the start of a hunt.
    pub fn with_seeker<T>(
        &self,
        spec: &str,
        work: impl FnOnce(&mut BoxedSeeker<G>) -> Result<T>,
    ) -> Result<T> {
        let mut seekers = lock(&self.seekers);
        let seeker = match seekers.entry(spec.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(fogbench::seeker(&self.game, spec)?),
        };
        seeker.begin();
        work(seeker)
    }
}
