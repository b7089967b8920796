//! Where boards and moves come from outside a tournament.

use std::sync::Arc;

use fogbench::{Ending, Game, Hider, Move, Result, Seeker, Stream, View};
use pyo3::prelude::*;

use crate::work::{BotError, raised};

/// A hider as Python names it: by a spec, or as a function from a seed to a board.
#[derive(FromPyObject)]
pub enum HiderChoice {
    Spec(String),
    Function(Py<PyAny>),
}

/// A hider of any type.
trait AnyHider<G: Game>: Send + Sync {
    fn board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board>;
    fn copy(&self) -> Box<dyn AnyHider<G>>;
}

impl<G: Game, H: Hider<G>> AnyHider<G> for H {
    fn board(&mut self, game: &G, stream: &mut Stream) -> Result<G::Board> {
        self.hide(game, stream)
    }

    fn copy(&self) -> Box<dyn AnyHider<G>> {
        Box::new(self.clone())
    }
}

enum Source<G: Game> {
    Hider(Box<dyn AnyHider<G>>),
    Function(Arc<Py<PyAny>>),
}

impl<G: Game> Clone for Source<G> {
    fn clone(&self) -> Self {
        match self {
            Self::Hider(hider) => Self::Hider(hider.copy()),
            Self::Function(hide) => Self::Function(Arc::clone(hide)),
        }
    }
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
                Source::Hider(Box::new(hider.map_err(raised)?))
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
            Source::Hider(hider) => hider.board(&self.game, &mut stream),
            Source::Function(hide) => {
                let text =
                    Python::attach(|py| hide.call1(py, (stream.seed(),))?.extract::<String>(py));
                self.game.parse_board(&text?)
            }
        };
        board.map_err(broke)
    }

    /// A tournament's seeds are all below 2^53, so none of these is among them.
    pub fn next_stream(&mut self) -> Stream {
        Stream::new(self.seeds.bits() | 1 << 63)
    }
}

fn broke(error: fogbench::Error) -> PyErr {
    BotError::new_err(format!("the hider made no legal board: {error}"))
}

/// A seeker of any type.
pub trait AnySeeker<G: Game>: Send {
    fn start(&mut self);
    fn next(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>>;
    fn stop(&mut self, view: &View<G>);
}

impl<G: Game, S: Seeker<G>> AnySeeker<G> for S {
    fn start(&mut self) {
        self.begin();
    }

    fn next(&mut self, view: &View<G>, stream: &mut Stream) -> Result<Move<G>> {
        self.choose(view, stream)
    }

    fn stop(&mut self, view: &View<G>) {
        self.end(view, Ending::Unfinished);
    }
}
