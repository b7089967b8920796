//! What a sample of a hider's boards says of a hunt, beside a model of that hider's habits.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Game, Result, Turn, View};

/// The boards of a sample that a model is worth, if the hider never repeats a board.
const MODEL_WORTH: f64 = 2000.0;

/// The boards of a sample that fit one view after another.
#[derive(Clone)]
pub(crate) struct KnownBoards<G: Game> {
    /// Each once, with the times that it was drawn.
    boards: Arc<[(G::Board, f64)]>,
    /// How many boards of the sample a model counts as. A hider that keeps repeating its boards has
    /// hardly any others (the estimate of Good and Turing), so its sample is trusted alone.
    pub model_worth: f64,
    /// The places of those that fit `seen`.
    fitting: Vec<usize>,
    seen: View<G>,
}

impl<G: Game> KnownBoards<G> {
    /// Refuses a board that is not legal.
    pub fn new(game: &G, sample: &[G::Board]) -> Result<Self> {
        let (mut places, mut boards) = (HashMap::new(), Vec::new());
        for board in sample {
            game.check_board(board)?;
            let place = *places.entry(board).or_insert(boards.len());
            boards.extend((place == boards.len()).then(|| (board.clone(), 0.0)));
            boards[place].1 += 1.0;
        }
        let lone = boards.iter().filter(|(_, times)| *times == 1.0).count();
        let novelty = (lone + 1) as f64 / (sample.len() + 1) as f64;
        Ok(Self {
            fitting: (0..boards.len()).collect(),
            boards: boards.into(),
            model_worth: MODEL_WORTH * novelty * novelty,
            seen: View::new(game),
        })
    }

    /// Those that fit `view`, each with the times that it was drawn.
    pub fn fitting(&mut self, view: &View<G>) -> impl Iterator<Item = &(G::Board, f64)> + Clone {
        if !view.turns().starts_with(self.seen.turns()) {
            self.seen.clear();
            self.fitting = (0..self.boards.len()).collect();
        }
        for &Turn { shot, answer } in &view.turns()[self.seen.turns().len()..] {
            let (game, notes) = (view.game(), self.seen.notes());
            let fits = |&at: &usize| game.answer(&self.boards[at].0, shot, notes) == answer;
            self.fitting.retain(fits);
            let recorded = self.seen.record(shot, answer);
            assert!(recorded.is_ok(), "another view has accepted this turn");
        }
        self.fitting.iter().map(|&at| &self.boards[at])
    }
}
