//! Looks ahead to the end of a hunt, over a complete list of boards.
//!
//! A decision tree costs the shots that it needs, summed over the boards. The search tries the few
//! windows with most entropy at every node. It first judges many opening windows by narrow trees,
//! then the best of them by ever broader ones, until its work is spent.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::answer_table::{AnswerTable, CODES, Score};
use crate::Game;
use crate::lap::sampling::dice::scramble;
use crate::lap::{Candidates, Window};

/// The most windows that are considered for the next shot.
const OPENINGS: usize = 24;
/// For each pass, how many of the best openings it judges, and how many windows each later node tries.
const PASSES: [(usize, usize); 6] = [
    (16, 1),
    (8, 2),
    (6, 3),
    (5, 5),
    (4, 9),
    (OPENINGS, usize::MAX),
];
/// The work of a node beside its table look-ups.
const NODE_WORK: u64 = 150;
/// The most sets whose cost is remembered: about 35 MB.
const REMEMBERED: usize = 900_000;

/// The best window that a look ahead found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The window to shoot.
    pub window: Window,
    /// The mean number of shots that the best tree found still needs, this one included.
    pub mean_shots: f64,
}

impl Candidates {
    /// The window that leads to the fewest shots on average, as far as `work` can tell; a million
    /// take a few milliseconds. With no work to spend, the plan is greedy entropy throughout.
    ///
    /// It is `None` unless the list [is complete](Self::is_complete) and a shot is still needed.
    pub fn plan(&self, work: u64) -> Option<Plan> {
        if !self.is_complete() || self.final_claim().is_some() {
            return None;
        }
        let mut trees = Trees::new(self);
        let boards = Vec::from_iter(0..self.boards().len() as u32);
        let scores = trees.ranked(&boards, &trees.table.all_windows());
        let windows: Vec<u8> = scores.iter().map(|score| score.window).collect();
        let greedy = trees.parts(&boards, *windows.first()?);
        let mut openings = vec![(trees.cost_of(&greedy, &windows, u32::MAX), greedy)];
        trees.work_left = work;
        for &window in &windows[1..] {
            let parts = trees.parts(&boards, window);
            if openings.len() < OPENINGS && openings.iter().all(|(_, old)| old.key != parts.key) {
                openings.push((u32::MAX, parts));
            }
        }
        for (entrants, breadth) in PASSES {
            trees.broaden(breadth);
            let mut judged = 0;
            for (cost, parts) in openings.iter_mut().take(entrants) {
                let found = trees.cost_of(parts, &windows, u32::MAX);
                if trees.work_left == 0 {
                    break;
                }
                (*cost, judged) = (found, judged + 1);
            }
            // Only windows judged at one breadth compare fairly.
            openings[..judged].sort_by_key(|opening| opening.0);
        }
        let (cost, parts) = &openings[0];
        Some(Plan {
            window: self.game.shots()[usize::from(parts.window)],
            mean_shots: f64::from(*cost) / boards.len() as f64,
        })
    }
}

/// A set of boards, sorted by their answers to a window.
struct Parts {
    window: u8,
    boards: Vec<u32>,
    /// The ranges of `boards` that need more shots, each with its [`key`].
    open: Vec<(std::ops::Range<usize>, u64)>,
    /// Equal for windows that leave the same sets open.
    key: u64,
}

struct Trees {
    table: AnswerTable,
    /// By board: equal for those that one claim is right about.
    groups: Vec<u32>,
    breadth: usize,
    costs: HashMap<u64, u32, BuildHasherDefault<Unchanged>>,
    work_left: u64,
}

impl Trees {
    fn new(candidates: &Candidates) -> Self {
        Self {
            table: AnswerTable::new(&candidates.game, candidates.boards()),
            groups: candidates.claim_groups(),
            breadth: 1,
            costs: HashMap::default(),
            work_left: u64::MAX,
        }
    }

    fn broaden(&mut self, breadth: usize) {
        if breadth != self.breadth {
            self.breadth = breadth;
            self.costs.clear();
        }
    }

    fn spend(&mut self, look_ups: usize) {
        self.work_left = self.work_left.saturating_sub(look_ups as u64 + NODE_WORK);
    }

    fn ranked(&mut self, boards: &[u32], windows: &[u8]) -> Vec<Score> {
        self.spend(boards.len() * windows.len());
        self.table.ranked(boards, windows)
    }

    fn parts(&mut self, boards: &[u32], window: u8) -> Parts {
        self.spend(4 * boards.len());
        let mut ends = [0u32; CODES];
        boards
            .iter()
            .for_each(|&board| ends[self.table.code(board, window)] += 1);
        let mut total = 0;
        for end in &mut ends[..self.table.answers] {
            (*end, total) = (total, total + *end);
        }
        let mut sorted = vec![0; boards.len()];
        for &board in boards {
            let end = &mut ends[self.table.code(board, window)];
            sorted[*end as usize] = board;
            *end += 1;
        }
        let (mut open, mut start, mut all_keys) = (Vec::new(), 0, 0);
        while let Some(&first) = sorted.get(start) {
            let range = start..ends[self.table.code(first, window)] as usize;
            start = range.end;
            let (part, group) = (&sorted[range.clone()], self.groups[first as usize]);
            let is_other = |&board: &u32| self.groups[board as usize] != group;
            if part.iter().any(is_other) {
                let key = key(part);
                all_keys ^= scramble(key);
                open.push((range, key));
            }
        }
        Parts {
            window,
            boards: sorted,
            open,
            key: all_keys,
        }
    }

    /// The cost of the best tree found that begins with `parts`, or a sum that has reached `limit`.
    fn cost_of(&mut self, parts: &Parts, windows: &[u8], limit: u32) -> u32 {
        // Each open board needs a second shot at least, twins aside.
        let open: usize = parts.open.iter().map(|(range, _)| range.len()).sum();
        let mut total = (parts.boards.len() + open) as u32;
        for (range, key) in &parts.open {
            if total >= limit || self.work_left == 0 {
                break;
            }
            total += self.cost(&parts.boards[range.clone()], *key, windows);
            total -= range.len() as u32;
        }
        total
    }

    /// The cost of the best tree found for `boards`. It means nothing once the work is spent.
    fn cost(&mut self, boards: &[u32], key: u64, windows: &[u8]) -> u32 {
        if let [one, other] = *boards {
            let differ =
                |&window: &u8| self.table.code(one, window) != self.table.code(other, window);
            return if windows.iter().any(differ) { 2 } else { 0 };
        } else if let Some(&cost) = self.costs.get(&key) {
            return cost;
        }
        let scores = self.ranked(boards, windows);
        let cost = match scores.first() {
            None => 0,
            Some(best) if best.parts as usize == boards.len() => best.parts,
            Some(_) => {
                let windows: Vec<u8> = scores.iter().map(|score| score.window).collect();
                let (mut best, mut tried) = (u32::MAX, Vec::new());
                for &window in &windows {
                    let parts = self.parts(boards, window);
                    if !tried.contains(&parts.key) {
                        tried.push(parts.key);
                        best = best.min(self.cost_of(&parts, &windows, best));
                    }
                    // To beat one pair left over, a window would have to settle every board.
                    if tried.len() == self.breadth || best as usize <= boards.len() + 2 {
                        break;
                    }
                }
                best
            }
        };
        if self.costs.len() < REMEMBERED {
            self.costs.insert(key, cost);
        }
        cost
    }
}

/// A hash of a set of boards, whatever their order.
fn key(boards: &[u32]) -> u64 {
    let hash = |&board: &u32| scramble(u64::from(board) + 1);
    boards.iter().fold(0, |key, board| key ^ hash(board))
}

/// Keys are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        let append = |hash: u64, &byte| hash << 8 | u64::from(byte);
        self.0 = bytes.iter().fold(self.0, append);
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
