//! What a built-in game can tell of a hidden board.

use std::fmt;

use crate::{Analyst, Effort, Error, ErrorKind, Game, Outlook, Result, Stream, View};

/// Tells what a view's answers say of the hidden board, with every legal board as likely as the
/// others. It is exact where the boards can be counted. Its estimates repeat, but may improve from
/// one release to the next.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::battleship::{Answer, Battleship};
/// use fogbench::{Game, Reasoner, Stream, View};
///
/// let game = Battleship::from_spec("classic:size=4x1,fleet=2")?;
/// let (mut reasoner, mut view) = (Reasoner::new(&game)?, View::new(&game));
/// view.record("B-1".parse()?, Answer::Hit)?;
/// assert_eq!(reasoner.outlook(&view)?.chances(), [[0.5, 1.0, 0.5, 0.0]]);
/// let board = &reasoner.sample(&view, 1, &mut Stream::new(1))?[0];
/// assert!(["aa..", ".aa."].contains(&board.to_string().as_str()));
/// # Ok::<(), fogbench::Error>(())
/// ```
pub struct Reasoner<G: Game> {
    analyst: Box<dyn Analyst<G>>,
    effort: Effort,
}

impl<G: Game> Reasoner<G> {
    /// Prepares for views of `game`. It is quickest when each view extends the last.
    ///
    /// # Errors
    /// If the game is not a built-in one.
    pub fn new(game: &G) -> Result<Self> {
        let picture = game.extras().picture;
        let picture = picture.ok_or_else(|| Error::unsupported("this game has no chances"))?;
        Ok(Self {
            analyst: picture.analyst(),
            effort: Effort::times(1.0),
        })
    }

    /// Has LAP's estimates take `effort` times the usual work, from 0.01 to 100. Four times the
    /// work halves their margins.
    pub fn set_effort(&mut self, effort: f64) {
        let effort = if effort.is_nan() { 1.0 } else { effort };
        self.effort.factor = effort.clamp(0.01, 100.0);
    }

    /// Has long work ask `is_stopped` now and then, and end with an error if it says yes.
    pub fn stop_when(&mut self, is_stopped: impl Fn() -> bool + Send + 'static) {
        self.effort.is_stopped = Box::new(is_stopped);
    }

    /// The chances in `view`.
    ///
    /// # Errors
    /// If no board that fits exists, or none is found, or the work was stopped.
    pub fn outlook(&mut self, view: &View<G>) -> Result<Outlook<G>> {
        let outlook = self.analyst.outlook(view, &self.effort);
        let found = outlook.filter(|seen| !seen.chances.is_empty());
        found.ok_or_else(|| no_board(&self.effort))
    }

    /// Refuses a `view` that is proved to have no board. It may be quicker than the outlook.
    #[doc(hidden)]
    pub fn check(&mut self, view: &View<G>) -> Result<()> {
        match self.analyst.is_impossible(view) {
            true => Err(no_board(&self.effort)),
            false => Ok(()),
        }
    }

    /// `count` random boards that fit `view`. They are steps of a Markov chain, far enough apart to
    /// be nearly independent, and some may be the same.
    ///
    /// # Errors
    /// As for [`outlook`](Self::outlook).
    pub fn sample(
        &mut self,
        view: &View<G>,
        count: usize,
        stream: &mut Stream,
    ) -> Result<Vec<G::Board>> {
        let boards = self.analyst.sample(view, count, stream, &self.effort);
        let found = (boards.len() == count).then_some(boards);
        found.ok_or_else(|| no_board(&self.effort))
    }
}

fn no_board(effort: &Effort) -> Error {
    match (effort.is_stopped)() {
        true => Error::new("cancelled").with_kind(ErrorKind::Cancelled),
        false => Error::new("no board that fits these answers can be found; check them"),
    }
}

impl<G: Game> fmt::Debug for Reasoner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reasoner").finish_non_exhaustive()
    }
}
