//! Shots against a hider of whose boards there is a sample.
//!
//! A claim must still be proved among all legal boards. So the best window is the one whose likely
//! answers leave the fewest of those, not the one whose answer is hardest to foresee.

use std::fmt;

use super::answer_table::{AnswerTable, CODES};
use super::solver::walk;
use crate::lap::sampling::dice::Dice;
use crate::lap::sampling::draw::MOST_BIAS;
use crate::lap::sampling::walk::RandomWalk;
use crate::lap::{Board, Candidates, Lap, Solver, Window};
use crate::solving::known_boards::KnownBoards;
use crate::{Game, Move, Result, Stream, View};

/// The boards that are drawn with each bias, to find the one that is most like the sample.
const TRIALS: usize = 24;
/// While the boards cannot be listed, the hider's likely ones come from this many walks, each with
/// this many stops.
const WALKS: usize = 16;
const STOPS: usize = 16;

/// Like a [`Solver`] with [`Candidates::greedy_shot`], but it expects boards like those of a sample.
///
/// It learns how long that hider likes its borders. Boards of the sample that still fit count too.
/// It claims only what is proved, so it solves any other board as well.
#[derive(Clone)]
pub struct Prior {
    solver: Solver,
    /// As for [`Lap::draw_biased`].
    bias: i32,
    known: KnownBoards<Lap>,
}

impl Prior {
    /// Prepares for views of `game`. Clones share what it has learned.
    ///
    /// # Errors
    /// If a board of the `sample` is not legal.
    pub fn new(game: &Lap, sample: &[Board]) -> Result<Self> {
        let known = KnownBoards::new(game, sample)?;
        Ok(Self {
            solver: Solver::new(game),
            bias: fit(game, sample),
            known,
        })
    }

    /// The best window, or the claim once no shot could improve it.
    ///
    /// # Errors
    /// If no board fits the answers.
    pub fn best_move(&mut self, view: &View<Lap>) -> Result<Move<Lap>> {
        let all = self.solver.candidates(view);
        if let Some(board) = all.final_claim() {
            return Ok(Move::claim(board));
        }
        let worth = self.known.model_worth;
        let mut likely = Vec::from_iter(self.known.fitting(view).cloned());
        let modelled = modelled(view, all, &likely, self.bias);
        let scale = worth / modelled.iter().map(|(_, weight)| weight).sum::<f64>();
        for (board, weight) in modelled {
            likely.push((board, weight * scale));
        }
        most_telling(all, likely)
            .map_or_else(|| all.greedy_shot(view), Ok)
            .map(Move::Shot)
    }
}

impl fmt::Debug for Prior {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prior").finish_non_exhaustive()
    }
}

/// The bias whose boards have borders about as long as those of `sample`.
fn fit(game: &Lap, sample: &[Board]) -> i32 {
    let mean = |boards: &[Board]| {
        boards.iter().map(Board::cut_edges).sum::<usize>() as f64 / boards.len() as f64
    };
    let (wanted, mut stream) = (mean(sample), Stream::new(0));
    let mut excess = |bias| {
        let drawn = Vec::from_iter((0..TRIALS).map(|_| game.draw_biased(bias, &mut stream)));
        mean(&drawn) - wanted
    };
    let (mut bias, mut least) = (0, excess(0));
    let step = if least > 0.0 { -1 } else { 1 };
    while bias != step * MOST_BIAS {
        match excess(bias + step) {
            next if next.abs() < least.abs() => (bias, least) = (bias + step, next),
            _ => break,
        }
    }
    bias
}

/// Boards that fit `view`, weighted as a hider with this `bias` would draw them.
pub(super) fn modelled(
    view: &View<Lap>,
    all: &Candidates,
    known: &[(Board, f64)],
    bias: i32,
) -> Vec<(Board, f64)> {
    let liking = |board: &Board| bias * board.cut_edges() as i32;
    let mut boards = all.boards().to_vec();
    boards.sort_by_cached_key(|board| -liking(board));
    if all.is_complete() || bias == 0 {
        let most = boards.first().map_or(0, liking);
        let weigh = |board: &Board| (board.clone(), libm::ldexp(1.0, liking(board) - most));
        return boards.iter().map(weigh).collect();
    }
    let known = known.iter().map(|(board, _)| board.clone());
    let starts = Vec::from_iter(known.chain(boards).take(WALKS));
    let walk = RandomWalk {
        border_price: -bias,
        stride: 2.0,
        ..walk(view.game(), view.turns(), 1.0)
    };
    let walked = walk.run(&starts, WALKS * STOPS, &mut Dice(0));
    walked.into_iter().map(|board| (board, 1.0)).collect()
}

/// The window after which the fewest of `all` are left, in the geometric mean over the `likely`.
pub(super) fn most_telling(all: &Candidates, likely: Vec<(Board, f64)>) -> Option<Window> {
    let (game, (boards, weights)): (_, (Vec<_>, Vec<_>)) = (&all.game, likely.into_iter().unzip());
    let [legal, likely] = [all.boards(), &boards].map(|boards| AnswerTable::new(game, boards));
    let left = |window: Window| {
        let at = game.shot_index(window).unwrap_or(0) as u8;
        // A sample may miss an answer that the hider often gives.
        let mut counts = [if all.is_complete() { 1e-9 } else { 0.5 }; CODES];
        (0..all.boards().len() as u32).for_each(|board| counts[legal.code(board, at)] += 1.0);
        let logs = counts.map(libm::log);
        let term = |(board, weight): (u32, &f64)| weight * logs[likely.code(board, at)];
        (0..).zip(&weights).map(term).sum::<f64>()
    };
    let windows = all.splits().iter().map(|split| split.window);
    let judged = windows.map(|window| (left(window), window));
    Some(judged.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
