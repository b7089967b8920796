//! Both sides' play against a rival who knows the strategy.

use std::sync::{Arc, OnceLock};

use super::learned;
use super::mixer::Mixer;
use super::weights::Factors;
use crate::battleship::counting::tables::Tables;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::search::optimal::{OptimalPlay, Replies};
use crate::battleship::{Battleship, Board, shoot};
use crate::solving::equilibrium::Equilibrium;
use crate::{Counting, Hider, Move, Result, Seeker, Stream, View};

/// A [`Seeker`] that mixes its play so that no layout is bad for it, and a [`Hider`] that mixes its
/// layouts so that knowing it helps little. Clones share their tables.
///
/// A game of a few hundred layouts is solved as it is made, which may take a minute. The
/// presets have tables that were learned beforehand, which other rules borrow.
#[derive(Clone)]
pub struct Minimax {
    solved: Solved,
    mixer: Mixer,
    hiding: Arc<(Factors, Vec<f32>)>,
}

type Solved = Option<Arc<Equilibrium<Battleship>>>;

impl Minimax {
    /// Prepares for `game`.
    pub fn new(game: &Battleship) -> Self {
        let factors = Factors::new(game);
        let weights = learned::weights(game, &factors).unwrap_or_else(|| factors.level(game));
        let solved = game.memo.shared::<OnceLock<Solved>>();
        Self {
            solved: solved.get_or_init(|| solve(game).map(Arc::new)).clone(),
            mixer: Mixer::new(game, &factors, learned::policy(game)),
            hiding: Arc::new((factors, weights)),
        }
    }
}

fn solve(game: &Battleship) -> Option<Equilibrium<Battleship>> {
    let tables: any_width!(Tables) = at_width!(game, Tables::new(game));
    each_width!(&tables, tables => {
        // A game that is too hard against uniform boards would only use up the work.
        OptimalPlay::shared(game, tables)?;
        let mut boards = Vec::new();
        game.for_each_board(&mut |board| boards.push(board.clone())).ok()?;
        Equilibrium::new(game, boards, &mut Replies::new(tables))
    })
}

impl Seeker<Battleship> for Minimax {
    fn choose(&mut self, view: &View<Battleship>, stream: &mut Stream) -> Result<Move<Battleship>> {
        let solved = self.solved.as_ref();
        let shot = solved.and_then(|solved| solved.shot(view, stream));
        let shot = shot.or_else(|| Some(self.mixer.draw(view, stream)?.cell));
        shoot(shot.or_else(|| view.random_shot(stream)))
    }
}

impl Hider<Battleship> for Minimax {
    fn hide(&mut self, game: &Battleship, stream: &mut Stream) -> Result<Board> {
        let (factors, weights) = &*self.hiding;
        match &self.solved {
            Some(solved) => Ok(solved.board(stream)),
            None => factors.draw(game, weights, stream),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn assert_value(spec: &str, value: f64) {
        let (game, mut boards) = (Battleship::from_spec(spec).unwrap(), Vec::new());
        game.for_each_board(&mut |board| boards.push(board.clone()))
            .unwrap();
        let (solved, tables) = (
            Minimax::new(&game).solved.unwrap(),
            Tables::<u64>::new(&game),
        );
        let bounds = solved.bounds(&game, &boards, &mut Replies::new(&tables));
        assert!(
            bounds.iter().all(|bound| (bound - value).abs() < 1e-6),
            "{spec}: {bounds:?}"
        );
    }

    #[test]
    fn both_sides_force_the_known_value_of_a_tiny_game() {
        assert_value("classic:size=3x3,fleet=2", 9.0 / 2.0);
        assert_value("classic:size=4x3,fleet=2", 534.0 / 103.0);
        assert_value("classic:size=4x4,fleet=3", 108.0 / 19.0);
    }

    #[test]
    #[ignore = "takes two minutes"]
    fn both_sides_force_the_known_value_with_two_ships() {
        assert_value("classic:size=4x4,fleet=3+2", 8.912177);
    }
}
