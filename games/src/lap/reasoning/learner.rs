//! The bot that learns its rival in a series.

use super::prior::{modelled, most_telling};
use crate::lap::{Board, Candidates, Lap, Solver};
use crate::learning::trails::{StandIn, Trails};
use crate::learning::{rates::Rates, sightings::Sightings, trust::Trust};
use crate::solving::known_boards::KnownBoards;
use crate::{Game, Hider, Move, Player, Result, Seeker, Stream, View};

/// The leans of a hider, as for [`Lap::draw_biased`]: none, to short borders and to long ones.
const BIASES: [i32; 3] = [0, -4, 4];
/// It hides with the first two. Long borders slow no sound seeker down.
const OWN_BIASES: usize = 2;
/// The boards that show how long the borders of each lean are.
const TRIALS: usize = 8;
/// The chance that a lean gives borders that are more like another's.
const MISFIT: f64 = 0.1;
const MEMORY: f64 = 0.97;
/// A lean is expected to win so many of so many games, which is high enough that each is tried.
const HOPE: [f64; 2] = [2.0, 3.0];
/// The most that chance adds to a lean's rate of wins.
const WHIM: f64 = 0.1;
/// The chance that a new board answers one more window as an old one does. It is far above that of
/// a uniform board, since a rival may change an old one only a little.
const LIKENESS: f64 = 0.6;
/// The risk of a wrong claim that it takes even if the rival is not expected to finish.
const RISK: f64 = 0.02;
/// The share of a sample by which a window is chosen, and the slack of its lattice, in bits.
const PART: f64 = 0.7;
const SLACK: f64 = 0.2;
/// A quarter of the usual, since the stand-in plays some dozens of hunts before a game.
const STAND_IN_SAMPLES: usize = 250;

/// A [`Player`] that learns which boards its rival hides, which ones take that rival long, and when
/// to risk a claim. Until it has learned a game it hides uniformly, and claims only what is proved.
#[derive(Clone)]
pub struct Learner {
    plain: Plain,
    stand_in: Plain,
    /// By lean, the mean of [`Board::cut_edges`].
    borders: [f64; BIASES.len()],
    /// In each lean as the rival's.
    trust: Trust,
    sightings: Sightings<Lap>,
    /// The boards of `sightings`, in every labelling, once a game has been learned.
    known: Option<KnownBoards<Lap>>,
    /// By the lean of its own board.
    wins: Rates,
    /// By the rival's shots so far, how often its next turn has won.
    finishes: Rates,
    /// Whether it moves first next, as the start alternates.
    starts: bool,
    trails: Trails<Lap>,
}

impl Learner {
    /// Prepares for `game`. Clones share their tables, but not what they learn.
    pub fn new(game: &Lap) -> Self {
        let mut stream = Stream::new(0);
        let mean_cuts = |bias| {
            let cuts = (0..TRIALS).map(|_| game.draw_biased(bias, &mut stream).cut_edges());
            cuts.sum::<usize>() as f64 / TRIALS as f64
        };
        Self {
            plain: Plain(Solver::new(game)),
            stand_in: Plain(Solver::with_sizes(
                game,
                STAND_IN_SAMPLES,
                2 * STAND_IN_SAMPLES,
            )),
            borders: BIASES.map(mean_cuts),
            trust: Trust::even(BIASES.len()),
            sightings: Sightings::new(),
            known: None,
            wins: Rates::new(OWN_BIASES, MEMORY, HOPE),
            finishes: Rates::new(game.shots().len() + 2, MEMORY, [0.0, 2.0]),
            starts: false,
            trails: Trails::new(),
        }
    }

    /// The lean whose boards are most like `board`.
    fn lean_of(&self, board: &Board) -> usize {
        greatest(
            self.borders
                .map(|mean| -(mean - board.cut_edges() as f64).abs()),
        )
    }
}

/// The place of the greatest value, the first on a tie.
fn greatest(values: impl IntoIterator<Item = f64>) -> usize {
    let best = (0..).zip(values).min_by(|a, b| b.1.total_cmp(&a.1));
    best.map_or(0, |best| best.0)
}

/// The same boards, with weights that add up to `whole`.
fn scaled(mut boards: Vec<(Board, f64)>, whole: f64) -> Vec<(Board, f64)> {
    let sum: f64 = boards.iter().map(|(_, weight)| weight).sum();
    boards
        .iter_mut()
        .for_each(|(_, weight)| *weight *= whole / sum);
    boards
}

/// The likeliest of some boards, and the chance that to claim it is right.
fn best_guess<'a>(game: &Lap, likely: &'a [(Board, f64)]) -> Option<(&'a Board, f64)> {
    let (claim, _) = likely.get(greatest(likely.iter().map(|(_, chance)| *chance)))?;
    let is_right = |(board, _): &&(Board, f64)| game.judge_claim(board, claim) == Some(true);
    Some((claim, likely.iter().filter(is_right).map(|it| it.1).sum()))
}

impl Seeker<Lap> for Learner {
    fn choose(&mut self, view: &View<Lap>, stream: &mut Stream) -> Result<Move<Lap>> {
        let (all, shots) = (self.plain.0.candidates(view), view.turns().len());
        let (Some(known), None) = (&mut self.known, all.final_claim()) else {
            return self.plain.choose(view, stream);
        };
        let old_boards = Vec::from_iter(known.fitting(view).cloned());
        let repeat = self.sightings.chance_of_repeat() * f64::from(!old_boards.is_empty());
        let old = repeat / (repeat + (1.0 - repeat) * libm::pow(LIKENESS, shots as f64));
        let bias = BIASES[greatest(self.trust.shares().iter().copied())];
        let new_boards = modelled(view, all, &old_boards, bias);
        let likely = [scaled(old_boards, old), scaled(new_boards, 1.0 - old)].concat();
        // A sample overrates its own boards, so only a list or an old board is worth a guess.
        let guess = (all.is_complete() || old > 0.5).then(|| best_guess(view.game(), &likely));
        let risk_of_waiting = self.finishes.of(shots + usize::from(!self.starts));
        if let Some((claim, chance)) = guess.flatten()
            && 1.0 - chance < RISK + risk_of_waiting
        {
            return Ok(Move::claim(claim.clone()));
        }
        match (bias != 0 || old > 0.5).then(|| most_telling(all, likely)) {
            Some(Some(window)) => Ok(Move::Shot(window)),
            _ => self.plain.choose(view, stream),
        }
    }
}

impl Hider<Lap> for Learner {
    fn hide(&mut self, game: &Lap, stream: &mut Stream) -> Result<Board> {
        if self.known.is_none() {
            return game.draw(stream);
        }
        let lure = self.trails.lure(game, &mut self.stand_in, stream);
        Ok(lure.unwrap_or_else(|| {
            let lean = greatest(self.wins.all().map(|rate| rate + WHIM * stream.fraction()));
            game.draw_biased(BIASES[lean], stream)
        }))
    }
}

impl Player<Lap> for Learner {
    fn learn(&mut self, view: &View<Lap>, won: bool) {
        let Some(rival) = view.rival() else { return };
        let (game, theirs) = (view.game(), rival.view().turns().len());
        // A claim takes a turn, so the counts of shots tell who made it.
        let has_claimed = theirs == view.turns().len() + usize::from(!rival.i_start());
        let old =
            (self.known.as_mut()).and_then(|known| Some(known.fitting(view).last()?.0.clone()));
        let new = || self.plain.fitting(view, &mut Stream::new(0));
        if let Some(board) = self.sightings.add(old.filter(|_| won || !has_claimed), new) {
            let lean = self.lean_of(&board);
            self.trust
                .weigh((0..).map(|at| if at == lean { 1.0 } else { MISFIT }));
            self.trust.end_game();
        }
        let (labels, mut boards) = (Vec::from_iter(0..game.regions()), Vec::new());
        for mut board in self.sightings.boards.iter().cloned() {
            board.relabellings(&labels, &mut |board| boards.push(board.clone()));
        }
        self.known = KnownBoards::new(game, &boards).ok();
        let lean = self.lean_of(rival.own_board());
        self.wins
            .add((0..).map(|at| [at == lean && won, at == lean].map(f64::from)));
        self.finishes.add((0..).map(|shots| {
            let is_claim = shots == theirs && !has_claimed;
            [is_claim && !won, is_claim || shots < theirs].map(f64::from)
        }));
        self.starts = !rival.i_start();
        self.trails.learn(rival, won);
    }
}

/// The seeker that knows nothing of its rival. It shoots as `entropy` would on a random part of its
/// sample, which varies its hunts and costs fewer shots than the draws of `minimax`.
#[derive(Clone)]
struct Plain(Solver);

impl Seeker<Lap> for Plain {
    fn choose(&mut self, view: &View<Lap>, stream: &mut Stream) -> Result<Move<Lap>> {
        let all = self.0.candidates(view);
        if let Some(board) = all.final_claim() {
            return Ok(Move::claim(board));
        } else if all.is_complete() {
            return all.greedy_shot(view).map(Move::Shot);
        }
        let part = all.boards().iter().filter(|_| stream.fraction() < PART);
        let part = Candidates::new(view.game(), part.cloned().collect(), false);
        part.lattice_shot(view, SLACK).map(Move::Shot)
    }
}

impl StandIn<Lap> for Plain {
    const TRIES: usize = 15;

    fn fitting(&mut self, view: &View<Lap>, stream: &mut Stream) -> Option<Board> {
        stream.pick(self.0.candidates(view).boards()).cloned()
    }
}
