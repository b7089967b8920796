//! Where boards come from outside a tournament.

use std::sync::Arc;

use fogbench::{BoxedHider, Game, Hider, Stream};
use pyo3::prelude::*;

use crate::games::Gridded;
use crate::shared::Shared;
use crate::work::{BotError, aside};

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
}

impl<G: Gridded> Boards<G> {
    pub fn new(py: Python<'_>, shared: &Shared<G>, hider: HiderChoice) -> PyResult<Self> {
        let source = match hider {
            HiderChoice::Spec(spec) => {
                let tables = shared.tables(py)?;
                Source::Hider(aside(py, move || fogbench::hider(&tables.game, &spec))?)
            }
            HiderChoice::Function(hide) => Source::Function(Arc::new(hide)),
        };
        let game = shared.game.clone();
        Ok(Self { game, source })
    }

    pub fn draw(&mut self, seeds: &mut Stream) -> PyResult<G::Board> {
        let mut stream = next_stream(seeds);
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
}

/// A tournament's seeds are all below 2^53, so none of these is among them.
pub fn next_stream(seeds: &mut Stream) -> Stream {
    Stream::new(seeds.bits() | 1 << 63)
}
