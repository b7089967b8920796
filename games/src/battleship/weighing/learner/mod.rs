//! The bot that learns its rival in a series.

mod forecast;
mod hiding;
mod leans;
mod seeking;

use std::sync::Arc;

use self::hiding::Hiding;
use self::leans::Basis;
use self::seeking::Seeking;
use super::learned;
use super::mixer::Mixer;
use crate::battleship::{Battleship, Board, Posterior, shoot};
use crate::learning::trails::{StandIn, Trails};
use crate::{Hider, Move, Player, Result, Seeker, Stream, View};

/// A [`Player`] that begins as [`Minimax`](crate::battleship::Minimax) does in a game too large to
/// solve. It then leans towards where its rival hides, and away from where that rival shoots.
#[derive(Clone)]
pub struct Learner {
    basis: Arc<Basis>,
    plain: Plain,
    seeking: Seeking,
    hiding: Hiding,
    trails: Trails<Battleship>,
}

impl Learner {
    /// Prepares for `game`. Clones share their tables, but not what they learn.
    ///
    /// # Errors
    /// If no board can be drawn.
    pub fn new(game: &Battleship) -> Result<Self> {
        let basis = Basis::new(game)?;
        Ok(Self {
            plain: Plain {
                mixer: Mixer::new(game, &basis.factors, learned::policy(game)),
                posterior: Posterior::new(game),
            },
            seeking: Seeking::new(&basis),
            hiding: Hiding::new(&basis),
            trails: Trails::new(),
            basis: Arc::new(basis),
        })
    }
}

impl Seeker<Battleship> for Learner {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        match self.seeking.shot(view, &mut self.plain.mixer, stream) {
            Some(cell) => Ok(Move::Shot(cell)),
            None => self.plain.choose(view, stream),
        }
    }
}

impl Hider<Battleship> for Learner {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        if let Some(board) = self.trails.lure(game, &mut self.plain, stream) {
            return Ok(board);
        }
        let weights = self.hiding.weights(&self.basis);
        self.basis.factors.draw(game, &weights, stream)
    }
}

impl Player<Battleship> for Learner {
    fn learn(&mut self, view: &View<Battleship>, won: bool) {
        self.seeking.learn(view, &self.basis, &mut self.plain);
        if let Some(rival) = view.rival() {
            self.hiding.learn(rival.view(), &mut self.plain.mixer);
            self.trails.learn(rival, won);
        }
    }
}

/// The seeker that knows nothing of its rival.
#[derive(Clone)]
struct Plain {
    mixer: Mixer,
    posterior: Posterior,
}

impl Seeker<Battleship> for Plain {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let shot = self.mixer.draw(view, stream).map(|target| target.cell);
        shoot(shot.or_else(|| view.random_shot(stream)))
    }
}

impl StandIn<Battleship> for Plain {
    const TRIES: usize = 31;

    fn fitting(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Option<Board> {
        self.posterior.fleets(view, 1, stream).pop()
    }
}
