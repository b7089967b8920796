//! Where boards and moves come from outside a tournament.

use fogbench::{Ending, Game, Hider, Move, Result, Seeker, Stream, View};
use pyo3::prelude::*;

use crate::work::{BotError, raised};

/// A hider as Python names it: by a spec, or as a function from a seed to a board.
#[derive(FromPyObject)]
pub enum HiderChoice {
    Spec(String),
    Function(Py<PyAny>),
}

type Hide<G> = dyn FnMut(&mut Stream) -> PyResult<<G as Game>::Board> + Send + Sync;

/// One hider's boards for training.
pub struct Boards<G: Game> {
    hide: Box<Hide<G>>,
    seeds: Stream,
}

impl<G: Game> Boards<G> {
    pub fn new(py: Python<'_>, game: &G, hider: HiderChoice, seed: u64) -> PyResult<Self> {
        let game = game.clone();
        let hide: Box<Hide<G>> = match hider {
            HiderChoice::Spec(spec) => {
                let mut hider = py
                    .detach(|| fogbench::hider(&game, &spec))
                    .map_err(raised)?;
                Box::new(move |stream| hider.hide(&game, stream).map_err(broke))
            }
            HiderChoice::Function(hide) => Box::new(move |stream| {
                let text: String =
                    Python::attach(|py| hide.call1(py, (stream.seed(),))?.extract(py))?;
                game.parse_board(&text).map_err(broke)
            }),
        };
        let seeds = Stream::new(seed);
        Ok(Self { hide, seeds })
    }

    pub fn restart(&mut self, seed: u64) {
        self.seeds = Stream::new(seed);
    }

    pub fn draw(&mut self) -> PyResult<G::Board> {
        let mut stream = self.next_stream();
        (self.hide)(&mut stream)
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
