//! Searches for the boards that cost a seeker most, within a budget of hunts.
//!
//! It breeds them: each generation changes the worst boards so far a little, and hunts the results.
//! One hunt says little of a seeker that uses chance, so there a board is rated by its parent until
//! it has hunts of its own, and the leaders are hunted again and again.

use std::collections::HashSet;

use fogbench_games::{Game, Result, RoundSeeds, Stream};

use super::seeker_pool::{OnProgress, SeekerPool};
use crate::limits::WORST_BOARDS;
use crate::stats::{Estimate, Histogram};

/// The hunts that a parent's rating is worth: hunts of one board spread about four times as widely
/// as the means of its neighbours do.
const HERITAGE: f64 = 16.0;
/// The boards that are hunted twice, to see whether the seeker uses chance.
const REPEATS: u64 = 16;

/// How often each cost came up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs(pub Vec<u64>);

impl Costs {
    pub fn of_one(cost: u32) -> Self {
        let mut costs = Self::default();
        costs.add(cost, 1);
        costs
    }

    pub fn add(&mut self, cost: u32, times: u64) {
        self.0.resize(self.0.len().max(cost as usize + 1), 0);
        self.0[cost as usize] += times;
    }

    /// The mean with its interval, which has no width if the costs are `all` that can come up.
    pub fn mean(&self, are_all: bool) -> Option<Estimate> {
        match are_all {
            true => Histogram(&self.0).as_population().map(|(mean, _)| mean),
            false => Histogram(&self.0).mean_estimate(),
        }
    }

    /// The share of the hunts that cost less than an `unsolved` one.
    pub fn solve_rate(&self, unsolved: u32) -> Option<f64> {
        let solved: u64 = self.0.iter().take(unsolved as usize).sum();
        let all = Histogram(&self.0).count();
        (all > 0).then(|| solved as f64 / all as f64)
    }

    pub fn vary(&self) -> bool {
        self.0.iter().filter(|&&times| times > 0).count() > 1
    }
}

struct Candidate<B> {
    board: B,
    /// The mean cost that was expected of it before any hunt.
    expected: f64,
    hunts: u64,
    shots: u64,
}

impl<B> Candidate<B> {
    fn rating(&self, heritage: f64) -> f64 {
        (self.shots as f64 + heritage * self.expected) / (self.hunts as f64 + heritage)
    }
}

pub(crate) struct BoardSearch<'a, G: Game> {
    seekers: &'a SeekerPool<'a, G>,
    seed: u64,
    /// It gives each hunt a new seed, so no board is chosen for its luck with one.
    stream: Stream,
    /// Whether two hunts of one board have been seen to differ.
    pub uses_chance: bool,
    /// The hunts so far.
    pub hunts: u64,
    /// The costs of uniform boards.
    pub uniform: Costs,
    /// The worst boards, worst first, each with costs that owe nothing to its luck in the search.
    pub worst: Vec<(G::Board, Costs)>,
    /// The worst first.
    pool: Vec<Candidate<G::Board>>,
}

impl<'a, G: Game> BoardSearch<'a, G> {
    /// Starts with a few hunts that tell whether the seeker uses chance.
    pub fn new(seekers: &'a SeekerPool<'a, G>, seed: u64, budget: u64) -> Result<Self> {
        let mut search = Self {
            seekers,
            seed,
            stream: Stream::new(seed),
            uses_chance: seekers.seeker.profile.blunders,
            hunts: 0,
            uniform: Costs::default(),
            worst: Vec::new(),
            pool: Vec::new(),
        };
        let boards = search.uniform_boards(0..REPEATS.min(budget / 50))?;
        search.uses_chance |= search.hunt(&boards) != search.hunt(&boards);
        seekers.stop.check().map(|()| search)
    }

    /// Spends `budget` on the search, less what [`measure`](Self::measure) will need, unless the
    /// study is stopped first.
    pub fn run(&mut self, budget: u64, progress: OnProgress<'_>) -> Result<()> {
        let size = (2 * budget.isqrt()).min(budget / 10).min(20_000);
        let generations = (budget - self.hunts - self.measuring(budget)) / size;
        let surveys = generations.div_ceil(10);
        let finals = if self.uses_chance { generations / 8 } else { 0 };
        let (stop, mut loss) = (self.seekers.stop, 0.0);
        let (mut leaders, size_in_hunts) = ((size as usize).div_ceil(8), size as usize);
        let again = if self.uses_chance { size / 2 } else { 0 } as usize;
        for generation in (0..generations).take_while(|_| !stop.is_set()) {
            if generation < surveys {
                self.survey(generation * size..(generation + 1) * size)?;
            } else if generation >= generations - finals {
                leaders = (leaders - leaders / 4).max(3);
                self.hunt_again(leaders, size_in_hunts);
            } else {
                self.hunt_again(leaders, again);
                self.breed(leaders, size_in_hunts - again, &mut loss)?;
            }
            self.rank(size_in_hunts.max(WORST_BOARDS));
            stop.note(progress(size));
        }
        let with_costs = |worst: Candidate<G::Board>| match self.uses_chance {
            true => (worst.board, Costs::default()),
            false => (worst.board, Costs::of_one(worst.shots as u32)),
        };
        let worst = self.pool.drain(..).take(WORST_BOARDS);
        self.worst = worst.map(with_costs).collect();
        Ok(())
    }

    /// The hunts of `budget` that are kept for [`measure`](Self::measure).
    fn measuring(&self, budget: u64) -> u64 {
        let least = 2 * WORST_BOARDS as u64;
        least + if self.uses_chance { budget / 8 } else { 0 }
    }

    /// Hunts each of the worst boards on seeds that had no part in choosing it. The first gets most.
    pub fn measure(&mut self, budget: u64) {
        let spare = self.measuring(budget) - 2 * WORST_BOARDS as u64;
        let mut worst = std::mem::take(&mut self.worst);
        for (rank, (board, known)) in worst.iter_mut().enumerate() {
            let share = if rank == 0 { 2 } else { 2 * WORST_BOARDS } as u64;
            let (mut costs, mut left) = (Costs::default(), 2 + spare / share);
            while left > 0 && !self.seekers.stop.is_set() {
                let hunts = self.hunt(std::iter::repeat_n(&*board, left.min(1 << 16) as usize));
                left -= hunts.len() as u64;
                for cost in hunts.into_iter().flatten() {
                    costs.add(cost, 1);
                }
            }
            // The charge for a failure is no sign of chance.
            self.uses_chance |= costs.vary() && self.seekers.failed_board.get().is_none();
            if !costs.0.is_empty() {
                *known = costs;
            }
        }
        self.worst = worst;
    }

    fn hunt<'b>(&mut self, boards: impl IntoIterator<Item = &'b G::Board>) -> Vec<Option<u32>> {
        let with_seed = |board| (board, self.stream.portable_seed());
        let seeded = Vec::from_iter(boards.into_iter().map(with_seed));
        let costs = self.seekers.costs(&seeded);
        self.hunts += costs.iter().flatten().count() as u64;
        costs
    }

    fn uniform_boards(&self, hunts: std::ops::Range<u64>) -> Result<Vec<G::Board>> {
        let seeds = hunts.map(|hunt| RoundSeeds::of_hunt(self.seed, hunt).0);
        let draw = |seed| self.seekers.game.draw(&mut Stream::new(seed));
        seeds.map(draw).collect()
    }

    fn survey(&mut self, hunts: std::ops::Range<u64>) -> Result<()> {
        let boards = self.uniform_boards(hunts)?;
        let costs = self.hunt(&boards);
        for &cost in costs.iter().flatten() {
            self.uniform.add(cost, 1);
        }
        let mean = Histogram(&self.uniform.0).mean().unwrap_or_default();
        self.admit(&boards, &costs, &vec![mean; boards.len()]);
        Ok(())
    }

    /// Hunts changed copies of the `leaders`. `loss` follows what a change takes off a rating.
    fn breed(&mut self, leaders: usize, children: usize, loss: &mut f64) -> Result<()> {
        let (game, heritage) = (self.seekers.game, self.heritage());
        let (mut boards, mut ratings) = (Vec::new(), Vec::new());
        for parent in self.pool.iter().take(leaders).cycle().take(children) {
            boards.push(match game.extras().study {
                Some(study) => study.nudge(&parent.board, &mut self.stream),
                None => game.draw(&mut self.stream)?,
            });
            ratings.push(parent.rating(heritage));
        }
        let costs = self.hunt(&boards);
        let hunted = ratings.iter().zip(&costs);
        let lost = hunted.filter_map(|(rating, &cost)| Some(rating - f64::from(cost?)));
        *loss += (lost.sum::<f64>() / children as f64 - *loss) / 8.0;
        let expected = ratings.iter().map(|rating| rating - loss.max(0.0));
        self.admit(&boards, &costs, &Vec::from_iter(expected));
        Ok(())
    }

    fn admit(&mut self, boards: &[G::Board], costs: &[Option<u32>], expected: &[f64]) {
        let mut known = HashSet::<&G::Board>::from_iter(self.pool.iter().map(|old| &old.board));
        let mut new = Vec::new();
        for ((board, cost), &expected) in boards.iter().zip(costs).zip(expected) {
            if let Some(cost) = cost.filter(|_| known.insert(board)) {
                new.push(Candidate {
                    board: board.clone(),
                    expected,
                    hunts: 1,
                    shots: cost.into(),
                });
            }
        }
        // In front, so that ties go to the newcomers and the search drifts across level ground.
        self.pool.splice(..0, new);
    }

    fn hunt_again(&mut self, leaders: usize, hunts: usize) {
        let mut pool = std::mem::take(&mut self.pool);
        let leaders = leaders.min(pool.len());
        let boards = pool[..leaders].iter().map(|leader| &leader.board);
        let costs = self.hunt(boards.cycle().take(hunts));
        let costs = costs.into_iter().enumerate();
        for (at, cost) in costs.filter_map(|(at, cost)| Some((at, cost?))) {
            pool[at % leaders].hunts += 1;
            pool[at % leaders].shots += u64::from(cost);
        }
        self.pool = pool;
    }

    fn rank(&mut self, kept: usize) {
        let heritage = self.heritage();
        self.pool
            .sort_by(|a, b| b.rating(heritage).total_cmp(&a.rating(heritage)));
        self.pool.truncate(kept);
    }

    fn heritage(&self) -> f64 {
        if self.uses_chance { HERITAGE } else { 0.0 }
    }
}
