//! Both sides' play against a rival who knows the strategy.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::answer_table::AnswerTable;
use crate::lap::counting::census::rough_count;
use crate::lap::{Board, Candidates, Lap, Solver, Window};
use crate::solving::equilibrium::{BestReply, Equilibrium, MOST_BOARDS};
use crate::{Game, Hider, Move, Result, Seeker, Stream, View};

/// The bits that a window may give up and still be drawn, judged by a sample and by a list.
const SAMPLED_SLACK: f64 = 0.15;
const LISTED_SLACK: f64 = 0.05;
/// The most sets of boards that all the searches for an equilibrium may meet together.
const MOST_SETS: usize = 5_000_000;

/// A [`Seeker`] that mixes its play so that no board is bad for it, and a [`Hider`] that mixes its
/// boards so that knowing it helps little. The seeker claims only what is proved.
///
/// A game of a few hundred boards is solved. In any other, the seeker draws among the windows that
/// tell nearly the most, and the hider draws uniformly: a lean either way, once known, costs less.
#[derive(Clone)]
pub struct Minimax {
    solved: Option<Arc<Equilibrium<Lap>>>,
    solver: Solver,
}

impl Minimax {
    /// Prepares for `game`. Clones share their tables.
    pub fn new(game: &Lap) -> Self {
        Self {
            solved: solve(game).map(Arc::new),
            solver: Solver::new(game),
        }
    }
}

fn solve(game: &Lap) -> Option<Equilibrium<Lap>> {
    (rough_count(game) < 100.0 * MOST_BOARDS as f64).then_some(())?;
    let all = Candidates::list(&View::new(game), MOST_BOARDS)?;
    Equilibrium::new(game, all.boards().to_vec(), &mut Replies::new(&all))
}

impl Seeker<Lap> for Minimax {
    fn choose(&mut self, view: &View<Lap>, stream: &mut Stream) -> Result<Move<Lap>> {
        let solved = self.solved.as_ref();
        if let Some(window) = solved.and_then(|solved| solved.shot(view, stream)) {
            return Ok(Move::Shot(window));
        }
        let candidates = self.solver.candidates(view);
        if let Some(board) = candidates.final_claim() {
            return Ok(Move::claim(board));
        }
        let splits = candidates.splits();
        let slack = match candidates.is_complete() {
            true => LISTED_SLACK,
            false => SAMPLED_SLACK,
        };
        let good = splits.partition_point(|split| split.entropy >= splits[0].entropy - slack);
        match stream.pick(&splits[..good]) {
            Some(split) => Ok(Move::Shot(split.window)),
            None => candidates.greedy_shot(view).map(Move::Shot),
        }
    }
}

impl Hider<Lap> for Minimax {
    fn hide(&mut self, game: &Lap, stream: &mut Stream) -> Result<Board> {
        match &self.solved {
            Some(solved) => Ok(solved.board(stream)),
            None => game.draw(stream),
        }
    }
}

/// Optimal play against one hider after another. A tiny game has so few windows that it tries all.
struct Replies<'a> {
    all: &'a Candidates,
    table: AnswerTable,
    /// By board: equal for those that one claim is right about.
    groups: Vec<u32>,
    weights: Vec<u64>,
    /// By set of boards, its least shots, each board's times its weight, and the first window.
    known: HashMap<Vec<u32>, (u64, Option<u8>)>,
    sets_left: usize,
}

impl<'a> Replies<'a> {
    fn new(all: &'a Candidates) -> Self {
        Self {
            all,
            table: AnswerTable::new(&all.game, all.boards()),
            groups: all.claim_groups(),
            weights: Vec::new(),
            known: HashMap::new(),
            sets_left: MOST_SETS,
        }
    }

    fn best(&mut self, boards: &[u32]) -> Option<(u64, Option<u8>)> {
        let group = |board: &u32| self.groups[*board as usize];
        if boards.iter().all(|board| group(board) == group(&boards[0])) {
            return Some((0, None));
        } else if let Some(&known) = self.known.get(boards) {
            return Some(known);
        }
        self.sets_left = self.sets_left.checked_sub(1)?;
        let weight: u64 = boards.iter().map(|&at| self.weights[at as usize]).sum();
        let mut options = Vec::new();
        for window in self.table.all_windows() {
            let mut parts = BTreeMap::<_, Vec<u32>>::new();
            for &board in boards {
                let answer = self.table.code(board, window);
                parts.entry(answer).or_default().push(board);
            }
            if parts.len() > 1 {
                let later: Option<u64> = parts.values().map(|part| Some(self.best(part)?.0)).sum();
                options.push((weight + later?, Some(window)));
            }
        }
        let best = options.into_iter().min().unwrap_or((0, None));
        self.known.insert(boards.to_vec(), best);
        Some(best)
    }
}

impl BestReply<Lap> for Replies<'_> {
    fn aim(&mut self, weights: Vec<u64>, _: usize) -> Option<()> {
        self.known.clear();
        self.weights = weights;
        self.best(&Vec::from_iter(0..self.groups.len() as u32))
            .map(drop)
    }

    fn shot(&mut self, view: &View<Lap>) -> Option<Window> {
        let fits = |at: &u32| self.all.boards()[*at as usize].fits_all(view.turns());
        let fitting = Vec::from_iter((0..self.groups.len() as u32).filter(fits));
        let window = self.best(&fitting)?.1?;
        Some(view.game().shots()[usize::from(window)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seeker_allows_no_more_than_the_hider_forces_in_a_tiny_game() {
        for spec in ["lap:size=4x4,regions=2", "lap:size=4x3,regions=3"] {
            let game = Lap::from_spec(spec).unwrap();
            let all = Candidates::list(&View::new(&game), MOST_BOARDS).unwrap();
            let [forced, allowed] =
                solve(&game)
                    .unwrap()
                    .bounds(&game, all.boards(), &mut Replies::new(&all));
            assert!(
                forced > 1.0 && (forced - allowed).abs() < 1e-6,
                "{spec}: {forced}, {allowed}"
            );
        }
    }
}
