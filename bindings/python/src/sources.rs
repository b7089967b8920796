//! Where boards come from outside a tournament.

use std::sync::Arc;

use fogbench::{BoxedHider, Game, Hider, Stream};
use pyo3::prelude::*;

use crate::work::{BotError, raised};

/// A hider as Python names it: by a spec, or as a function from a seed to a board.
#[derive(FromPyObject)]
pub enum HiderChoice {
    Spec(String),
    Function(Py<PyAny>),
}

#[derive(Clone)]
enum Source<G: Game> {
    Hider(BoxedHider<G>),
    Function(Arc<Py<PyAny>>),
}

/// One hider's boards for training.
#[derive(Clone)]
pub struct Boards<G: Game> {
    game: G,
    source: Source<G>,
    seeds: Stream,
}

impl<G: Game> Boards<G> {
    pub fn new(py: Python<'_>, game: &G, hider: HiderChoice, seed: u64) -> PyResult<Self> {
        let source = match hider {
            HiderChoice::Spec(spec) => {
                let hider = py.detach(|| fogbench::hider(game, &spec));
                Source::Hider(hider.map_err(raised)?)
            }
            HiderChoice::Function(hide) => Source::Function(Arc::new(hide)),
        };
        Ok(Self {
            game: game.clone(),
            source,
            seeds: Stream::new(seed),
        })
    }

    pub fn restart(&mut self, seed: u64) {
        self.seeds = Stream::new(seed);
    }

    pub fn draw(&mut self) -> PyResult<G::Board> {
        let mut stream = self.next_stream();
        let board = match &mut self.source {
            Source::Hider(hider) => hider.hide(&self.game, &mut stream),
            Source::Function(hide) => {
                let text =
                    Python::attach(|py| hide.call1(py, (stream.seed(),))?.extract::<String>(py));
                self.game.parse_board(&text?)
            }
        };
        let broke = |error| BotError::new_err(format!("the hider made no legal board: {error}"));
        board.map_err(broke)
    }

    /// A tournament's seeds are all below 2^53, so none of these is among them.
    pub fn next_stream(&mut self) -> Stream {
        Stream::new(self.seeds.bits() | 1 << 63)
    }
}
