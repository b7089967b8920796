//! Tells when a hunt is decided, at a fraction of the cost of knowing all that is still possible.

use std::ops::ControlFlow;

use super::answer_table::possible_answers;
use super::candidates::no_board_fits;
use crate::lap::counting::census::rough_count;
use crate::lap::search::exhaustive::{BoardSearch, Stop, unseen_regions};
use crate::lap::{Board, Candidates, Lap};
use crate::{Game, Result, Turn, View};

// The gate's frozen LAP seeker claims through these budgets, so a change here moves the hiders'
// rows of the baseline.

/// A search that has lost its way starts again, wiser, with twice the nodes.
pub(crate) const THOROUGH: &[u64] = &[256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
/// The proof of a board takes some dozens of nodes, so a longer search is seldom worth a turn.
const BRIEF: &[u64] = &[256, 512, 1024, 2048];
/// With few answers a board is hard to find and all but never certain, so a glance must do.
const GLANCE: &[u64] = &[32];
/// In a game with fewer boards than this, one lucky answer can decide the hunt.
const SMALL_GAME: f64 = 1e7;

/// For a seeker that picks its shots in some way of its own, and claims once it is certain.
///
/// It keeps two boards that fit the answers and differ, and searches only when one is refuted. Make
/// a new one for each hunt.
#[derive(Clone, Debug, Default)]
pub struct Prover {
    pub(super) witnesses: Vec<Board>,
}

impl Prover {
    /// The [final claim](Candidates::final_claim), if a search of bounded size proves it.
    ///
    /// # Errors
    /// If it proves that no board fits the answers.
    pub fn final_claim(&mut self, view: &View<Lap>) -> Result<Option<Board>> {
        let (game, turns) = (view.game(), view.turns());
        self.witnesses.retain(|board| board.size == game.size());
        let guide = self.witnesses.first().cloned();
        self.witnesses.retain(|board| board.fits_all(turns));
        if self.witnesses.len() == 2 {
            return Ok(None);
        }
        let guide = self.witnesses.first().cloned().or(guide);
        let runs = runs_for(view);
        let Some(all) = self.find_witnesses(game, turns, guide.as_ref(), runs) else {
            return Ok(None);
        };
        if all.is_impossible() {
            return Err(no_board_fits());
        }
        Ok(all.final_claim())
    }

    /// Searches until two witnesses differ. If none do, it returns all the boards that fit.
    pub(super) fn find_witnesses(
        &mut self,
        game: &Lap,
        turns: &[Turn<Lap>],
        guide: Option<&Board>,
        runs: &[u64],
    ) -> Option<Candidates> {
        let mut search = BoardSearch::new(game, turns);
        for &nodes in runs {
            let mut alike = Vec::new();
            let stop = search.run(nodes, guide, &mut |board| {
                match self.witnesses.first() {
                    None => self.witnesses.push(board.clone()),
                    Some(first) if first.signature() != board.signature() => {
                        self.witnesses.push(board);
                        return ControlFlow::Break(());
                    }
                    Some(_) => {}
                }
                alike.push(board);
                ControlFlow::Continue(())
            });
            match stop {
                Stop::Satisfied => break,
                Stop::OutOfWork => {}
                Stop::Exhausted => {
                    let (unseen, mut all) = (unseen_regions(game, turns), Vec::new());
                    for mut board in alike {
                        board.relabellings(&unseen, &mut |board| all.push(board.clone()));
                    }
                    return Some(Candidates::new(game, all, true));
                }
            }
        }
        None
    }
}

/// How hard to search: little while even very telling shots would leave a typical board in doubt.
fn runs_for(view: &View<Lap>) -> &'static [u64] {
    let (game, turns) = (view.game(), view.turns());
    let best_cut = possible_answers(game) as f64 * 2.0 / 3.0;
    let all = rough_count(game);
    let left = turns.iter().fold(all, |left, _| left / best_cut);
    if turns.len() == game.shots().len() {
        THOROUGH
    } else if left > 10.0 && all > SMALL_GAME {
        GLANCE
    } else {
        BRIEF
    }
}
