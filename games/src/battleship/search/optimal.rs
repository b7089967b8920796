//! Optimal play in a game with few layouts, by branch and bound over sets of layouts.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use super::layouts::list_layouts;
use crate::battleship::Battleship;
use crate::battleship::counting::clues::Clues;
use crate::battleship::counting::counter::count_all;
use crate::battleship::counting::tables::Tables;
use crate::battleship::counting::ties::{News, Telling, Ties};
use crate::bits::Bits;
use crate::solving::equilibrium::{BestReply, MOST_BOARDS};
use crate::{Cell, Turn, View};

/// The most positions that the search of the empty board may meet, in about 100 MB.
const MOST_POSITIONS: usize = 500_000;
/// The most that all the searches for an equilibrium may meet together.
const MOST_REPLY_POSITIONS: usize = 8_000_000;

/// A set of layouts.
#[derive(Clone, Copy, Default, Eq)]
struct LayoutSet([u64; MOST_BOARDS / 64]);

impl PartialEq for LayoutSet {
    /// The derived comparison calls `memcmp`, which took a quarter of the search.
    fn eq(&self, other: &Self) -> bool {
        let differences = self.with(*other, |a, b| a ^ b).0;
        differences.iter().fold(0, |all, word| all | word) == 0
    }
}

impl Hash for LayoutSet {
    /// Hashing is much of the search, and one word hashes faster than six.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mix =
            |all: u64, word: &u64| (all.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state.write_u64(self.0.iter().fold(0, mix));
    }
}

impl LayoutSet {
    fn insert(&mut self, layout: usize) {
        self.0[layout / 64] |= 1 << (layout % 64);
    }

    fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count())).sum()
    }

    /// The sum of its layouts' `weights`, or their number if there are none.
    fn weight(self, weights: &[u64]) -> u64 {
        if weights.is_empty() {
            return self.len();
        }
        let words = self.0.into_iter().zip(weights.chunks(64));
        words
            .map(|(word, weights)| word.iter().map(|at| weights[at]).sum::<u64>())
            .sum()
    }

    fn with(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| operation(self.0[at], other.0[at])))
    }
}

/// The layouts that remain, and the hits, on which the sinkings to come depend.
type Remaining<B> = (LayoutSet, B);

/// A least number of misses, summed over a position's layouts.
#[derive(Clone, Copy)]
struct Bound {
    misses: u64,
    is_exact: bool,
}

/// What follows one answer to a shot.
struct Branch<B> {
    /// `None` for a miss.
    news: Option<News<B>>,
    position: Remaining<B>,
    /// A lower bound of its misses.
    misses: u64,
}

pub(crate) struct OptimalPlay<B> {
    telling: Telling,
    all: LayoutSet,
    /// By cell, the layouts with a ship there.
    occupied: Vec<LayoutSet>,
    /// By cell, each ship that may lie there with its layouts.
    through: Vec<Vec<(B, LayoutSet)>>,
    /// Facts about positions, which speed a search up but cannot change its result.
    known: HashMap<Remaining<B>, Bound>,
    /// A search gives up when it has met more positions.
    most_positions: usize,
    /// By layout, unless all count once.
    weights: Vec<u64>,
    /// How many of the likeliest cells are tried in each position.
    breadth: usize,
    /// The cells that are tried as the first shot.
    openings: B,
}

impl<B: Bits> OptimalPlay<B> {
    /// The solution of a game of up to [`MOST_BOARDS`], unless that takes too long. All workers and
    /// bots have the same, since it takes seconds and its memory is large.
    pub fn shared(game: &Battleship, tables: &Tables<B>) -> Option<Arc<Mutex<Self>>> {
        let solve = || {
            count_all(game).filter(|&count| count <= MOST_BOARDS as u64)?;
            let mut solver = Self::unsolved(tables);
            solver.solve(MOST_POSITIONS)?;
            Some(Arc::new(Mutex::new(solver)))
        };
        game.memo.shared::<OnceLock<_>>().get_or_init(solve).clone()
    }

    fn solve(&mut self, most_positions: usize) -> Option<()> {
        self.most_positions = most_positions;
        self.least_misses((self.all, B::NONE), u64::MAX)?;
        self.most_positions = usize::MAX;
        Some(())
    }

    fn unsolved(tables: &Tables<B>) -> Self {
        let (layouts, ships) = list_layouts(tables, &Clues::new(tables));
        let mut all = LayoutSet::default();
        let mut occupied = vec![LayoutSet::default(); tables.size.area()];
        let mut through = vec![Vec::<(B, LayoutSet)>::new(); tables.size.area()];
        for (number, layout) in layouts.iter().enumerate() {
            all.insert(number);
            for cell in layout.cells.iter() {
                occupied[cell].insert(number);
                let (ship, known) = (ships.ship_on(layout, B::at(cell)), &mut through[cell]);
                let at = known.iter().position(|known| known.0 == ship);
                let at = at.unwrap_or_else(|| {
                    known.push((ship, LayoutSet::default()));
                    known.len() - 1
                });
                known[at].1.insert(number);
            }
        }
        Self {
            telling: tables.telling,
            all,
            occupied,
            through,
            known: HashMap::new(),
            most_positions: 0,
            weights: Vec::new(),
            breadth: usize::MAX,
            openings: tables.board,
        }
    }

    /// An optimal shot after `turns`: of those, the likeliest, and then the first.
    pub fn best_shot(&mut self, tables: &Tables<B>, turns: &[Turn<Battleship>]) -> Option<usize> {
        if self.known.len() > MOST_POSITIONS {
            self.known.clear();
        }
        self.shot_after(tables, turns)
    }

    fn shot_after(&mut self, tables: &Tables<B>, turns: &[Turn<Battleship>]) -> Option<usize> {
        let (mut position, mut ties) = ((self.all, B::NONE), Ties::new(tables));
        for turn in turns {
            let news = ties.add(tables, turn);
            let branches = self.branches(position, tables.index(turn.shot));
            position = branches.iter().find(|it| it.news == news)?.position;
        }
        let least = self.least_misses(position, u64::MAX)?;
        let mut shots = self.tried(position).into_iter().map(|(_, cell)| cell);
        shots.find(|&cell| self.misses_with(position, cell, least + 1) == Some(least))
    }

    /// The cells worth a shot with their counts, the likeliest first.
    fn shots(&self, (layouts, hits): Remaining<B>) -> Vec<(u64, usize)> {
        let cells = self.occupied.iter().zip(0..);
        let open = cells.filter(|(_, cell)| !hits.has(*cell));
        let counts =
            open.map(|(&set, cell)| (layouts.with(set, |a, b| a & b).weight(&self.weights), cell));
        let mut shots = Vec::with_capacity(self.occupied.len());
        shots.extend(counts.filter(|&(count, _)| count > 0));
        // A ship that is known may as well be shot first. That is not so for any certain hit: it
        // can spoil what a later sinking would have told.
        let all = layouts.weight(&self.weights);
        let is_known = |&(count, cell): &(u64, usize)| {
            let holds_all = |(_, set): &(B, LayoutSet)| layouts.with(*set, |a, b| a & b) == layouts;
            count == all && self.through[cell].iter().any(holds_all)
        };
        if let Some(known) = shots.iter().copied().find(is_known) {
            return vec![known];
        }
        shots.sort_by_key(|&(count, _)| Reverse(count));
        shots
    }

    /// Those of them that a search tries.
    fn tried(&self, position: Remaining<B>) -> Vec<(u64, usize)> {
        let mut shots = self.shots(position);
        if position == (self.all, B::NONE) && shots.len() > 1 {
            shots.retain(|&(_, cell)| self.openings.has(cell));
        }
        shots.truncate(self.breadth);
        shots
    }

    fn branches(&self, from: Remaining<B>, cell: usize) -> Vec<Branch<B>> {
        let (layouts, hits) = (from.0, from.1 | B::at(cell));
        let branch = |news, position| Branch {
            news,
            position,
            misses: 0,
        };
        let missed = layouts.with(self.occupied[cell], |a, b| a & !b);
        let mut branches = Vec::with_capacity(4);
        branches.push(branch(None, (missed, from.1)));
        for &(ship, set) in &self.through[cell] {
            let news = Some(self.telling.news(ship, hits));
            let set = layouts.with(set, |a, b| a & b);
            match branches.iter_mut().find(|it| it.news == news) {
                Some(same) => same.position.0 = same.position.0.with(set, |a, b| a | b),
                None => branches.push(branch(news, (set, hits))),
            }
        }
        branches.retain(|it| it.position.0 != LayoutSet::default());
        branches
    }

    fn bound(&mut self, position: Remaining<B>) -> Bound {
        if position.0.len() == 1 {
            return Bound {
                misses: 0,
                is_exact: true,
            };
        } else if let Some(&bound) = self.known.get(&position) {
            return bound;
        }
        // Until the first hit, no shots can rule out more layouts than the likeliest cells hold.
        let shots = self.shots(position);
        let mut left = position.0.weight(&self.weights);
        let still_missed = shots.iter().map(|&(count, _)| {
            left = left.saturating_sub(count);
            left
        });
        let bound = Bound {
            misses: still_missed.sum(),
            is_exact: shots.is_empty(),
        };
        self.known.insert(position, bound);
        bound
    }

    /// The least misses if they are below `limit`, and else a lower bound of at least `limit`.
    fn least_misses(&mut self, position: Remaining<B>, limit: u64) -> Option<u64> {
        let bound = self.bound(position);
        if bound.is_exact || bound.misses >= limit {
            return Some(bound.misses);
        }
        (self.known.len() <= self.most_positions).then_some(())?;
        let mut least = u64::MAX;
        for (_, cell) in self.tried(position) {
            least = least.min(self.misses_with(position, cell, limit.min(least))?);
            if least <= bound.misses {
                break;
            }
        }
        let (misses, is_exact) = (least, least < limit);
        self.known.insert(position, Bound { misses, is_exact });
        Some(least)
    }

    /// [`least_misses`](Self::least_misses), if `cell` is shot first.
    fn misses_with(&mut self, position: Remaining<B>, cell: usize, limit: u64) -> Option<u64> {
        let mut branches = self.branches(position, cell);
        let missed = position.0.with(self.occupied[cell], |a, b| a & !b);
        let mut misses = missed.weight(&self.weights);
        for branch in &mut branches {
            if misses < limit {
                branch.misses = self.bound(branch.position).misses;
                misses += branch.misses;
            }
        }
        for branch in &branches {
            if misses >= limit {
                break;
            }
            misses -= branch.misses;
            misses += self.least_misses(branch.position, limit - misses)?;
        }
        Some(misses)
    }
}

/// Optimal play against one hider after another.
pub(crate) struct Replies<'a, B> {
    tables: &'a Tables<B>,
    play: OptimalPlay<B>,
    positions_left: usize,
}

impl<'a, B: Bits> Replies<'a, B> {
    /// Weights go by the order in which the game lists its layouts, which is also the order here.
    /// Mirror images must have equal weights, so that one of each set of first shots will do.
    pub fn new(tables: &'a Tables<B>) -> Self {
        let is_first = |cell: &Cell| tables.size.mirrors().all(|mirror| *cell <= mirror(*cell));
        let firsts = tables.size.cells().filter(is_first);
        let mut play = OptimalPlay::unsolved(tables);
        play.openings = B::of(firsts.map(|cell| tables.index(cell)));
        Self {
            tables,
            play,
            positions_left: MOST_REPLY_POSITIONS,
        }
    }
}

impl<B: Bits> BestReply<Battleship> for Replies<'_, B> {
    fn aim(&mut self, weights: Vec<u64>, breadth: usize) -> Option<()> {
        let play = &mut self.play;
        self.positions_left = self.positions_left.saturating_sub(play.known.len());
        play.known.clear();
        (play.weights, play.breadth) = (weights, breadth);
        play.solve(self.positions_left.min(3 * MOST_POSITIONS))
    }

    fn shot(&mut self, view: &View<Battleship>) -> Option<Cell> {
        Some(self.tables.cells[self.play.shot_after(self.tables, view.turns())?])
    }
}
