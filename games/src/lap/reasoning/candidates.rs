//! The boards that are still possible, and what they say about the next move.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::answer_table::{AnswerTable, BIT, Score, weight};
use crate::lap::sampling::dice::scramble;
use crate::lap::search::exhaustive::{BoardSearch, Stop, unseen_regions};
use crate::lap::{Answer, Board, Claims, Lap, Window};
use crate::limits::LAP_REGIONS;
use crate::{Cell, Error, Game, Result, Turn, View};

/// The search nodes that a listing may spend on each board that it has room for, and beyond that.
const NODES_PER_BOARD: u64 = 8;
const SPARE_NODES: u64 = 2000;

/// The boards that fit a hunt's answers: all of them, or a sample. All are equally likely if the
/// hider is uniform. Boards that differ only in their labels count as different.
#[derive(Clone, Debug)]
pub struct Candidates {
    pub(super) game: Lap,
    boards: Vec<Board>,
    is_complete: bool,
    splits: OnceLock<Vec<Split>>,
}

/// What a window would tell about some [`Candidates`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The window.
    pub window: Window,
    /// The entropy of its answer, in bits.
    pub entropy: f64,
    /// The number of different answers that the boards give.
    pub answers: usize,
}

impl Candidates {
    /// Every board that fits `view`, if there are at most `most` and a search in proportion to that
    /// number can prove it.
    pub fn list(view: &View<Lap>, most: usize) -> Option<Self> {
        Some(Self::search(view.game(), view.turns(), most)).filter(Self::is_complete)
    }

    /// The complete list, or whichever boards the search had found when it gave up.
    pub(super) fn search(game: &Lap, turns: &[Turn<Lap>], most: usize) -> Self {
        let unseen = unseen_regions(game, turns);
        let nodes = (most as u64).saturating_mul(NODES_PER_BOARD);
        let mut boards = Vec::new();
        let mut keep = |mut board: Board| {
            board.relabellings(&unseen, &mut |board| boards.push(board.clone()));
            if boards.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let stop =
            BoardSearch::new(game, turns).run(nodes.saturating_add(SPARE_NODES), None, &mut keep);
        Self::new(game, boards, stop == Stop::Exhausted)
    }

    pub(super) fn new(game: &Lap, boards: Vec<Board>, is_complete: bool) -> Self {
        Self {
            game: game.clone(),
            boards,
            is_complete,
            splits: OnceLock::new(),
        }
    }

    /// The boards. A sample may repeat some, and is empty if the solver could find none in time.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// Whether an exhaustive search has shown that no other board fits.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether it is proved that no board fits, so that some answer must be wrong.
    pub fn is_impossible(&self) -> bool {
        self.is_complete && self.boards.is_empty()
    }

    /// Those that would remain if `window` got `answer`.
    pub fn after(&self, window: Window, answer: Answer) -> Self {
        let is_legal = self.game.shot_index(window).is_some();
        let fits = |board: &&Board| is_legal && board.fits(window, answer);
        let fitting = self.boards.iter().filter(fits);
        Self::new(&self.game, fitting.cloned().collect(), self.is_complete)
    }

    /// For each region, the share of the boards in which it has `cell`. All are 0 if there are no
    /// boards or the cell is off them.
    pub fn chances(&self, cell: Cell) -> Vec<f64> {
        let mut counts = vec![0; self.game.regions()];
        for region in self.boards.iter().filter_map(|board| board.region_at(cell)) {
            counts[region] += 1;
        }
        counts.into_iter().map(|count| self.share(count)).collect()
    }

    /// The windows on which the boards disagree, the one with most entropy first, and ties in
    /// reading order. None of them has been shot.
    pub fn splits(&self) -> &[Split] {
        self.splits.get_or_init(|| {
            let mut table = AnswerTable::new(&self.game, &self.boards);
            let all = self.boards.len() as u32;
            let scores = table.ranked(&Vec::from_iter(0..all), &table.all_windows());
            let split = |score: &Score| Split {
                window: self.game.shots()[usize::from(score.window)],
                entropy: (weight(all) - score.left) as f64 / BIT / f64::from(all),
                answers: score.parts as usize,
            };
            scores.iter().map(split).collect()
        })
    }

    /// The claim that is right for most of the boards, and their share. Unless the list
    /// [is complete](Self::is_complete), even a share of 1 proves nothing.
    pub fn best_claim(&self) -> Option<(Board, f64)> {
        let groups = self.claim_groups();
        let mut sizes = vec![0; groups.len()];
        groups.iter().for_each(|&first| sizes[first as usize] += 1);
        let last_first = sizes.into_iter().enumerate().rev();
        let (first, size) = last_first.max_by_key(|&(_, size)| size)?;
        Some((self.boards[first].clone(), self.share(size)))
    }

    /// The claim to make, once it is proved that no shot could improve it. It is certain, except
    /// under [`Claims::Exact`] when only twins remain.
    pub fn final_claim(&self) -> Option<Board> {
        let first = self.boards.first().filter(|_| self.is_complete)?;
        let guess = || self.splits().is_empty().then(|| first.clone());
        self.sure_claim().or_else(guess)
    }

    /// The claim that is proved to be right.
    pub(in crate::lap) fn sure_claim(&self) -> Option<Board> {
        let first = self.boards.first().filter(|_| self.is_complete)?;
        let is_right = |board| self.game.judge_claim(board, first) == Some(true);
        self.boards.iter().all(is_right).then(|| first.clone())
    }

    /// The window with most entropy. A sample cannot rank windows within its sampling error, about
    /// 0.1 bit for 1,000 boards; such ties go to the [lattice](Self::lattice_shot).
    ///
    /// # Errors
    /// If no board fits the answers, or every window has been shot.
    pub fn greedy_shot(&self, view: &View<Lap>) -> Result<Window> {
        self.lattice_shot(view, self.entropy_margin())
    }

    /// Roughly how far sampling may put the entropy of a [`Split`] out, in bits; 0 for a list.
    pub fn entropy_margin(&self) -> f64 {
        let error = 3.0 / (self.boards.len().max(1) as f64).sqrt();
        if self.is_complete { 0.0 } else { error }
    }

    /// The best of the windows that tile the board inside its rim (`BC-2,3`, `DE-2,3` and so on), if
    /// it gives up less than `slack` bits; otherwise the window with most entropy. Such windows
    /// leave room for each other, which pays later. Only a board with even sides has them.
    ///
    /// Where the boards all agree, it is the open window of `view` that has been looked at least.
    ///
    /// # Errors
    /// If no board fits the answers, or every window has been shot.
    pub fn lattice_shot(&self, view: &View<Lap>, slack: f64) -> Result<Window> {
        if self.is_impossible() {
            return Err(no_board_fits());
        }
        let looks = |window: &Window| {
            let seen = view.turns().iter().flat_map(|turn| turn.shot.cells());
            seen.filter(|cell| window.cells().contains(cell)).count()
        };
        let size = self.game.size();
        let tiles = |at: usize, side: usize| at % 2 == 1 && side.is_multiple_of(2);
        let on_lattice = |split: &&Split| {
            let corner = split.window.top_left();
            tiles(corner.x(), size.width()) && tiles(corner.y(), size.height())
        };
        let best = self.splits().first().map(|top| {
            let is_near = |split: &&Split| top.entropy - split.entropy < slack;
            let mut near = self.splits().iter().take_while(is_near);
            near.find(on_lattice).unwrap_or(top).window
        });
        best.or_else(|| view.open_shots().min_by_key(looks))
            .ok_or_else(|| Error::new("every window has been shot"))
    }

    /// For each board, the place of the first one that makes an equally good claim.
    pub(super) fn claim_groups(&self) -> Vec<u32> {
        let hash = |sets: &[u128]| {
            let halves = |&set: &u128| [set as u64, (set >> 64) as u64];
            let words = sets.iter().flat_map(halves);
            words.fold(1, |hash, half| scramble(hash ^ half))
        };
        let mut firsts = HashMap::new();
        let group = |(at, board): (u32, &Board)| {
            let key = match self.game.claims() {
                Claims::Fair => {
                    hash(board.signature()[LAP_REGIONS - self.game.regions()..].as_flattened())
                }
                Claims::Exact => hash(&board.shapes()),
            };
            *firsts.entry(key).or_insert(at)
        };
        (0..).zip(&self.boards).map(group).collect()
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.boards.len().max(1) as f64
    }
}

pub(crate) fn no_board_fits() -> Error {
    Error::new("no board fits these answers, so one of them is wrong")
}
