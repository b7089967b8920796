//! The best mixed play of both sides in a game with few boards.
//!
//! It keeps some [`DecisionTrees`], and finds both sides' best mixtures while the seeker keeps to
//! those. A search for the best reply to the hider's mixture then adds its shots. When no reply does
//! better, both mixtures are optimal. Each plan is played in a random mirror image.

use std::collections::{BTreeSet, HashMap};

use super::decision_trees::{DecisionTrees, TreeChoices};
use super::zero_sum::{Mixtures, solve_zero_sum};
use crate::chance::lottery::Lottery;
use crate::{Game, Picture, Stream, Tile, View};

/// The most boards in such a game.
pub const MOST_BOARDS: usize = 384;
/// How many of the likeliest shots a search tries in each position. Narrow searches find most of
/// the shots, at a fraction of the cost.
const BREADTHS: [usize; 3] = [3, 6, usize::MAX];
const MOST_SEARCHES: usize = 200;
/// The most steps that all the matrices of costs may take to solve: a few seconds.
const MOST_STEPS: usize = 1_500_000_000;
/// How far each plan's hider moves from the firmest mixture so far towards the latest. That one
/// leaps about, and following it all the way takes many times the plans (Wentges, 1997).
const DARING: f64 = 0.3;
/// A smaller gain is an error of rounding.
const LEAST_GAIN: f64 = 1e-8;

/// A search for the seeker that needs the fewest shots against given weights of the boards.
pub(crate) trait BestReply<G: Game> {
    /// Searches for these `weights`, or returns `None` once it has spent its work.
    fn aim(&mut self, weights: Vec<u64>, breadth: usize) -> Option<()>;

    /// The shot that it found for `view`, unless the hunt needs no more.
    fn shot(&mut self, view: &View<G>) -> Option<G::Shot>;
}

pub(crate) struct Equilibrium<G: Game> {
    trees: DecisionTrees<G>,
    /// Each plan in each mirror, which gives the image of each shot, with its weight.
    plans: Vec<(TreeChoices, Vec<G::Shot>, f64)>,
    boards: Lottery<G::Board>,
}

impl<G: Game> Equilibrium<G> {
    /// Solves the game of these `boards`, as far as the work of `reply` goes.
    pub fn new(game: &G, boards: Vec<G::Board>, reply: &mut dyn BestReply<G>) -> Option<Self> {
        let picture = game.extras().picture?;
        let mut matrix = CostMatrix::new(orbits(picture, &boards));
        let (mut trees, mut level) = (DecisionTrees::new(), 0);
        for _ in 0..MOST_SEARCHES {
            let shares = matrix.by_board(&matrix.firmest);
            let weights = shares.iter().copied().map(whole_weight).collect();
            if level == BREADTHS.len() || reply.aim(weights, BREADTHS[level]).is_none() {
                break;
            }
            trees.add(game, &boards, &mut |view| reply.shot(view))?;
            let is_better = trees.best(&shares).0 < matrix.forced - LEAST_GAIN;
            match is_better {
                true if matrix.steps < MOST_STEPS => matrix.settle(&trees),
                true => break,
                false => level += 1,
            }
        }
        let mirrors = mirrored_shots(game, picture)?;
        let mut plans = Vec::new();
        for (plan, &chance) in matrix.plans.iter().zip(&matrix.best.columns) {
            if chance > 0.0 {
                let mirrored = |shots: &Vec<_>| (plan.clone(), shots.clone(), chance);
                plans.extend(mirrors.iter().map(mirrored));
            }
        }
        Some(Self {
            plans: Some(plans).filter(|plans| !plans.is_empty())?,
            boards: Lottery::new(boards.into_iter().zip(matrix.by_board(&matrix.firmest)))?,
            trees,
        })
    }

    pub fn board(&self, stream: &mut Stream) -> G::Board {
        self.boards.at(stream.fraction()).clone()
    }

    /// The next shot of one of the plans that `view` has kept to. Drawing anew at each move comes to
    /// the same as following one plan (Kuhn, 1953), and also works from the middle of a hunt. There
    /// is none if the hunt has left all plans, or needs no more shots.
    pub fn shot(&self, view: &View<G>, stream: &mut Stream) -> Option<G::Shot> {
        let next = self.plans.iter().filter_map(|(plan, shots, chance)| {
            Some((self.trees.shot(plan, shots, view)?, *chance))
        });
        Some(*Lottery::new(next)?.at(stream.fraction()))
    }
}

/// A board's `share` as a whole number above 0, which keeps a search exact.
fn whole_weight(share: f64) -> u64 {
    (share * (1u64 << 40) as f64) as u64 + 1
}

/// The shots of some plans on each orbit, which is a board with its mirror images.
struct CostMatrix {
    /// By board.
    orbits: Vec<usize>,
    /// By orbit, its number of boards.
    sizes: Vec<f64>,
    plans: Vec<TreeChoices>,
    columns: Vec<Vec<f64>>,
    best: Mixtures,
    /// The hider's mixture that has forced the most shots from the trees, and those.
    firmest: Vec<f64>,
    forced: f64,
    steps: usize,
}

impl CostMatrix {
    fn new(orbits: Vec<usize>) -> Self {
        let mut sizes = vec![0.0; orbits.iter().max().map_or(0, |last| last + 1)];
        orbits.iter().for_each(|&orbit| sizes[orbit] += 1.0);
        let firmest = Vec::from_iter(sizes.iter().map(|size| size / orbits.len() as f64));
        let best = Mixtures {
            value: f64::MAX,
            rows: firmest.clone(),
            columns: Vec::new(),
        };
        Self {
            orbits,
            sizes,
            plans: Vec::new(),
            columns: Vec::new(),
            best,
            firmest,
            forced: f64::MAX,
            steps: 0,
        }
    }

    fn by_board(&self, rows: &[f64]) -> Vec<f64> {
        let share = |&orbit: &usize| rows[orbit] / self.sizes[orbit];
        self.orbits.iter().map(share).collect()
    }

    /// Adds plans from `trees` until they have no better mixture.
    fn settle<G: Game>(&mut self, trees: &DecisionTrees<G>) {
        let used = |at: &usize| self.best.columns[*at] > 0.0;
        let kept = |at: usize| (self.plans[at].clone(), self.columns[at].clone());
        (self.plans, self.columns) = (0..self.plans.len()).filter(used).map(kept).unzip();
        self.forced = -1.0;
        while self.forced < self.best.value - LEAST_GAIN && self.steps < MOST_STEPS {
            let blend = |(firm, latest): (&f64, &f64)| firm + (latest - firm) * DARING;
            let rows = Vec::from_iter(self.firmest.iter().zip(&self.best.rows).map(blend));
            let (cost, plan) = trees.best(&self.by_board(&rows));
            if cost > self.forced {
                (self.forced, self.firmest) = (cost, rows);
            }
            let mut column = vec![0.0; self.sizes.len()];
            trees.each_shot(&plan, &mut |board| {
                column[self.orbits[board]] += 1.0 / self.sizes[self.orbits[board]]
            });
            self.plans.push(plan);
            self.columns.push(column);
            self.best = solve_zero_sum(&self.columns);
            self.steps += self.sizes.len().pow(2) * (self.sizes.len() + self.plans.len());
        }
    }
}

/// For each board a number, from 0, that it shares with its mirror images.
fn orbits<G: Game>(picture: &dyn Picture<G>, boards: &[G::Board]) -> Vec<usize> {
    let (size, mut numbers) = (picture.size(), HashMap::new());
    let number = |board| {
        let images = size.mirrors().map(|mirror| {
            let tiles = Vec::from_iter(size.cells().map(|cell| picture.tile(board, mirror(cell))));
            // A piece goes by its first cell, since ships have no names.
            let name = |tile: &Option<_>| tiles.iter().position(|other| other == tile);
            let seen = |tile: &Option<Tile>| (tile.map(|tile| tile.kind), name(tile));
            Vec::from_iter(tiles.iter().map(seen))
        });
        let next = numbers.len();
        *numbers.entry(images.min()).or_insert(next)
    };
    boards.iter().map(number).collect()
}

/// For each mirror, the image of each of the game's shots.
fn mirrored_shots<G: Game>(game: &G, picture: &dyn Picture<G>) -> Option<Vec<Vec<G::Shot>>> {
    let cells = |shot| BTreeSet::from_iter(picture.shot_cells(shot));
    let shots: HashMap<_, _> = game.shots().iter().map(|&s| (cells(s), s)).collect();
    let images = picture.size().mirrors().map(|mirror| {
        let image = |&shot| shots.get(&cells(shot).into_iter().map(mirror).collect());
        game.shots().iter().map(|s| image(s).copied()).collect()
    });
    images.collect()
}

#[cfg(test)]
impl<G: Game> Equilibrium<G> {
    /// The exact mean shots of the seeker on its worst of all the `boards`, and of the best `reply`
    /// to the hider, both by playing. They are equal only if both sides are optimal.
    pub fn bounds(&self, game: &G, boards: &[G::Board], reply: &mut dyn BestReply<G>) -> [f64; 2] {
        let shots = |board, choose: &mut dyn FnMut(&View<G>) -> Option<G::Shot>| {
            let mut view = View::new(game);
            while let Some(shot) = choose(&view) {
                view.fire(board, shot).unwrap();
            }
            let fits = |other: &&G::Board| {
                let mut again = View::new(game);
                view.turns()
                    .iter()
                    .for_each(|turn| again.fire(other, turn.shot).unwrap());
                again.turns() == view.turns()
            };
            let is_claimed = |other| game.judge_claim(other, board) == Some(true);
            assert!(game.is_solved(&view) || boards.iter().filter(fits).all(is_claimed));
            view.turns().len() as f64
        };
        let mean = |board| {
            let all: f64 = self.plans.iter().map(|plan| plan.2).sum();
            let each = self.plans.iter().map(|(plan, images, weight)| {
                weight / all * shots(board, &mut |view| self.trees.shot(plan, images, view))
            });
            each.sum()
        };
        let share = |board| self.boards.chance_of(board);
        let weights = boards.iter().map(share).map(whole_weight);
        reply.aim(weights.collect(), usize::MAX).unwrap();
        let forced = |board| share(board) * shots(board, &mut |view| reply.shot(view));
        let forced = boards.iter().map(forced).sum();
        [forced, boards.iter().map(mean).fold(0.0, f64::max)]
    }
}
