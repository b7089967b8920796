//! Follows a hunt: samples the possible boards while they are many, and lists them once they are few.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::prover::THOROUGH;
use crate::lap::counting::census::rough_count;
use crate::lap::sampling::dice::{Dice, scramble};
use crate::lap::sampling::draw::{free_walk, mixing_time, snake};
use crate::lap::sampling::walk::RandomWalk;
use crate::lap::{Answer, Board, Candidates, Lap, Prover, Window};
use crate::sync::lock;
use crate::{Game, Turn, View};

const SAMPLES: usize = 1000;
const LISTED: usize = 1500;
const MOST_SAMPLES: usize = 20_000;
const MOST_LISTED: usize = 100_000;
/// The samples before and after the first shot serve many hunts, so they are this much larger.
const OPENING_FACTOR: usize = 4;
/// The most boards in the cache of first turns: about 45 MB.
const CACHED_BOARDS: usize = 400_000;
/// A sample with fewer survivors than this makes a poor estimate, so a list is tried sooner.
const FEW_SURVIVORS: usize = 4;
/// Below one start for this many samples, more starts are sought, up to `TOP_UPS` times.
const SAMPLES_PER_START: usize = 40;
const TOP_UPS: usize = 3;
/// A thorough solver that has no start tries to mend this many old boards, each for so many tries,
/// until it has enough.
const MENDINGS: usize = 128;
const MENDING_PATIENCE: u32 = 200_000;
const ENOUGH_MENDED: usize = 16;
/// By the number of regions from 2, the time between samples: some dozens of steps.
const STRIDES: [f64; 5] = [1.0, 0.3, 0.1, 0.15, 0.07];

/// Works out the [`Candidates`] of a view.
///
/// The result depends on nothing but the view's turns: samples are seeded from the position. A
/// solver is quickest when each view begins like the last, and its clones share their openings.
///
/// ```
/// # use fogbench_games as fogbench;
/// use fogbench::lap::{Lap, Solver};
/// use fogbench::{Game, View};
///
/// let game = Lap::from_spec("lap:size=4x4,regions=2")?;
/// let (mut solver, mut view) = (Solver::new(&game), View::new(&game));
/// let board = game.parse_board("1112/1122/1122/1222")?;
/// let claim = loop {
///     let candidates = solver.candidates(&view);
///     if let Some(claim) = candidates.final_claim() {
///         break claim;
///     }
///     let window = candidates.greedy_shot(&view)?;
///     view.record(window, game.answer(&board, window, &()))?;
/// };
/// assert_eq!(game.judge_claim(&board, &claim), Some(true));
/// # Ok::<(), fogbench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    shared: Arc<Shared>,
    turns: Vec<Turn<Lap>>,
    /// What is known before the first of `turns`, and after each.
    positions: Vec<Arc<Knowledge>>,
}

#[derive(Debug)]
struct Shared {
    game: Lap,
    samples: usize,
    listed: usize,
    /// 0 unless the solver is thorough: released bots must keep their moves.
    mendings: usize,
    start: OnceLock<Arc<Knowledge>>,
    first_turns: Mutex<HashMap<(Window, Answer), Arc<Knowledge>>>,
}

#[derive(Debug)]
struct Knowledge {
    candidates: Candidates,
    /// Roughly how many boards fit.
    estimate: f64,
    seed: u64,
}

impl Solver {
    /// A solver that samples 1,000 boards, and lists them once about 1,500 are left.
    pub fn new(game: &Lap) -> Self {
        Self::with_sizes(game, SAMPLES, LISTED)
    }

    /// The same, but it searches on where that one finds no board: after a very rare answer,
    /// which comes in about one hunt in 1,500 on the default board, and more often on larger ones.
    pub fn thorough(game: &Lap) -> Self {
        Self::build(game, SAMPLES, LISTED, MENDINGS)
    }

    /// A solver that takes `samples` boards (100 to 20,000), and lists them once about `listed`
    /// are left (100 to 100,000). A number outside its range counts as the nearest within it.
    pub fn with_sizes(game: &Lap, samples: usize, listed: usize) -> Self {
        Self::build(game, samples, listed, 0)
    }

    fn build(game: &Lap, samples: usize, listed: usize, mendings: usize) -> Self {
        let shared = Shared {
            game: game.clone(),
            samples: samples.clamp(100, MOST_SAMPLES),
            listed: listed.clamp(100, MOST_LISTED),
            mendings,
            start: OnceLock::new(),
            first_turns: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            turns: Vec::new(),
            positions: Vec::new(),
        }
    }

    /// The boards that fit `view`.
    pub fn candidates(&mut self, view: &View<Lap>) -> &Candidates {
        if *view.game() != self.shared.game {
            let old = &self.shared;
            *self = Self::build(view.game(), old.samples, old.listed, old.mendings);
        }
        let (shared, turns) = (&*self.shared, view.turns());
        let pairs = self.turns.iter().zip(turns);
        let common = pairs.take_while(|(old, new)| old == new).count();
        self.turns.truncate(common);
        self.positions.truncate(common + 1);
        if self.positions.is_empty() {
            let start = shared.start.get_or_init(|| shared.before_any_turn().into());
            self.positions.push(Arc::clone(start));
        }
        for &turn in &turns[common..] {
            let before = &self.positions[self.turns.len()];
            self.turns.push(turn);
            self.positions.push(match self.turns.len() {
                1 => shared.after_first_turn(before, turn),
                _ => Arc::new(shared.advance(before, &self.turns, shared.samples)),
            });
        }
        &self.positions[turns.len()].candidates
    }

    /// Roughly how many boards fit the latest view.
    pub(super) fn rough_count(&self) -> f64 {
        let latest = self.positions.last();
        latest.map_or(f64::INFINITY, |position| position.estimate)
    }
}

impl Shared {
    fn before_any_turn(&self) -> Knowledge {
        let (game, estimate) = (&self.game, rough_count(&self.game));
        let listed = self.try_listing(&[], estimate, usize::MAX);
        let candidates = listed.unwrap_or_else(|| {
            let (mut dice, time) = (Dice(0), mixing_time(game));
            let start = free_walk(game, time).run(&[snake(game)], 1, &mut dice);
            let stops = self.samples * OPENING_FACTOR;
            let boards = free_walk(game, time / 50.0).sample(&start, stops, &mut dice);
            Candidates::new(game, boards, false)
        });
        Knowledge {
            candidates,
            estimate,
            seed: 0,
        }
    }

    fn after_first_turn(&self, start: &Knowledge, turn: Turn<Lap>) -> Arc<Knowledge> {
        let (key, samples) = ((turn.shot, turn.answer), self.samples * OPENING_FACTOR);
        let cache = || lock(&self.first_turns);
        if let Some(position) = cache().get(&key) {
            return Arc::clone(position);
        }
        let position = Arc::new(self.advance(start, &[turn], samples));
        let mut cache = cache();
        let boards = |position: &Arc<Knowledge>| position.candidates.boards().len();
        if cache.values().map(boards).sum::<usize>() + boards(&position) <= CACHED_BOARDS {
            cache.insert(key, Arc::clone(&position));
        }
        position
    }

    /// The position after `turns`, from the one `before` the last of them.
    fn advance(&self, before: &Knowledge, turns: &[Turn<Lap>], samples: usize) -> Knowledge {
        let Turn { shot, answer } = turns[turns.len() - 1];
        let words = answer.counts().iter().map(|&count| count.into());
        let words = words.chain([shot.corner(self.game.size()) as u64]);
        let seed = words.fold(before.seed, |seed, word: u64| scramble(seed ^ (word + 1)));
        let survivors = before.candidates.after(shot, answer);
        let (were, are) = (before.candidates.boards().len(), survivors.boards().len());
        let mut estimate = before.estimate * (are as f64 + 0.5) / (were as f64 + 0.5);
        let candidates = if survivors.is_complete() {
            survivors
        } else if let Some(listed) = self.try_listing(turns, estimate, are) {
            listed
        } else {
            estimate = estimate.max(2.0 * self.listed as f64);
            let (old, starts) = (before.candidates.boards(), survivors.boards().to_vec());
            self.resample(turns, old, starts, samples, Dice(seed))
        };
        Knowledge {
            candidates,
            estimate,
            seed,
        }
    }

    /// The complete list, if it promises to be short and proves so.
    fn try_listing(
        &self,
        turns: &[Turn<Lap>],
        estimate: f64,
        survivors: usize,
    ) -> Option<Candidates> {
        let doubt = if survivors < FEW_SURVIVORS { 100 } else { 1 };
        let is_last_chance = turns.len() == self.game.shots().len();
        (estimate <= (self.listed * doubt) as f64 || is_last_chance)
            .then(|| Candidates::search(&self.game, turns, 2 * self.listed))
            .filter(Candidates::is_complete)
    }

    /// A new sample, by walks from `starts`: the boards of the `old` one that fit the last turn.
    fn resample(
        &self,
        turns: &[Turn<Lap>],
        old: &[Board],
        mut starts: Vec<Board>,
        samples: usize,
        mut dice: Dice,
    ) -> Candidates {
        let (earlier, last) = (&turns[..turns.len() - 1], &turns[turns.len() - 1]);
        let fits = |board: &Board| board.fits(last.shot, last.answer);
        // A rare answer leaves too few starts to stand for all, so the old walks go on for more.
        for _ in 0..TOP_UPS {
            if starts.len() < samples / SAMPLES_PER_START {
                let more = walk(&self.game, earlier, 1.0).sample(old, samples, &mut dice);
                starts.extend(more.into_iter().filter(fits));
            }
        }
        if starts.is_empty() {
            let mut prover = Prover::default();
            match prover.find_witnesses(&self.game, turns, old.first(), THOROUGH) {
                Some(all) => return all,
                None => starts = prover.witnesses,
            }
        }
        if starts.is_empty() {
            starts = self.mended(turns, old, &mut dice);
        }
        let boards = walk(&self.game, turns, 1.0).sample(&starts, samples, &mut dice);
        Candidates::new(&self.game, boards, false)
    }

    /// Boards that fit `turns`, by walks from `old` ones that do not. A search loses its way among
    /// regions that must wind round each other, where a walk just pushes them aside.
    fn mended(&self, turns: &[Turn<Lap>], old: &[Board], dice: &mut Dice) -> Vec<Board> {
        let walk = RandomWalk {
            patience: MENDING_PATIENCE,
            ..walk(&self.game, turns, 1.0)
        };
        let starts = (0..self.mendings).filter_map(|at| old.get(at * old.len() / self.mendings));
        let mended = starts.filter_map(|start| walk.mend(start, dice));
        mended.take(ENOUGH_MENDED).collect()
    }
}

/// A walk over the boards that fit `turns`, with `strides` of the usual time between two stops.
pub(super) fn walk<'a>(game: &'a Lap, turns: &'a [Turn<Lap>], strides: f64) -> RandomWalk<'a> {
    RandomWalk {
        game,
        turns,
        border_price: 0,
        stride: strides * STRIDES[game.regions() - 2],
        patience: 4096,
    }
}
