//! Guesses at how the rival hides, and the shots that follow from them.

use super::Plain;
use super::forecast::Forecast;
use super::hiding::Hiding;
use super::leans::{Basis, marks};
use crate::battleship::Battleship;
use crate::battleship::weighing::mixer::Mixer;
use crate::battleship::weighing::traits::{Target, rough_log2};
use crate::learning::trails::StandIn;
use crate::learning::{rates::Rates, sightings::Sightings, trust::Trust};
use crate::{Cell, Game, Stream, View};

const MEMORIES: [f64; 2] = [0.7, 0.99];
const SHORT: usize = 0;
const LONG: usize = 1;

/// How the rival may hide. Some have a memory and a strength.
#[derive(Clone, Copy)]
enum Guess {
    Uniform,
    Minimax,
    /// Where it has hidden before.
    Habit(usize, f64),
    /// Where this seeker has shot late or not at all.
    Dodge(usize, f64),
    /// As this bot would hide from itself.
    Mirror,
}

const GUESSES: [Guess; 9] = [
    Guess::Uniform,
    Guess::Minimax,
    Guess::Habit(SHORT, 1.0),
    Guess::Habit(LONG, 1.0),
    Guess::Habit(LONG, 2.0),
    Guess::Dodge(SHORT, 0.5),
    Guess::Dodge(LONG, 0.4),
    Guess::Dodge(LONG, 0.8),
    Guess::Mirror,
];

/// Two ships that touch have more than one such gap, so each gets only this much of the lean.
const TOUCH_SHARE: f64 = 0.7;
/// A cell's share follows this power of how much likelier it is than `minimax` thinks.
const POWER: f32 = 5.0;
/// How much of the chance in the draws of `minimax` is kept. More only costs shots, since the
/// guesses foresee a rival that hides from this seeker's order.
const CHANCE: f32 = 0.3;

#[derive(Clone)]
pub(super) struct Seeking {
    /// By memory and mark, the rival's ships out of those of a uniform hider.
    habits: [Rates; 2],
    /// By memory and cell, how early this seeker has shot there.
    haste: [Rates; 2],
    /// What a rival can have learned of this seeker.
    mirror: Hiding,
    sightings: Sightings<Battleship>,
    trust: Trust,
    /// For the next hunt. There is none before the first has been learned.
    forecast: Option<Forecast>,
}

impl Seeking {
    pub fn new(basis: &Basis) -> Self {
        Self {
            habits: MEMORIES.map(|memory| Rates::new(basis.usual.len(), memory, [2.0; 2])),
            haste: MEMORIES.map(|memory| Rates::new(basis.size.area(), memory, [0.0; 2])),
            mirror: Hiding::new(basis),
            sightings: Sightings::new(),
            trust: Trust::even(GUESSES.len()),
            forecast: None,
        }
    }

    /// One of the targets of `minimax`, with their shares tilted by the forecast.
    pub fn shot(
        &mut self,
        view: &View<Battleship>,
        mixer: &mut Mixer,
        stream: &mut Stream,
    ) -> Option<Cell> {
        let forecast = self.forecast.as_mut()?;
        forecast.follow(view);
        let (chances, is_known) = (forecast.chances(), forecast.chance_of_old() > 0.5);
        mixer.draw(view, stream)?;
        let mut merit = |target: &Target| {
            let chance = chances[view.game().shot_index(target.cell).unwrap_or(0)] as f32;
            if is_known {
                return chance;
            }
            // With all of this luck, the greatest merit would be a draw by the shares (Gumbel).
            let luck = -rough_log2(-libm::logf(stream.fraction() as f32).min(-1e-9));
            let gain = rough_log2(chance) - target.log_chance;
            rough_log2(target.share) + POWER * gain + CHANCE * luck
        };
        let judged = mixer.survey.targets.iter().map(|it| (merit(it), it.cell));
        Some(judged.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    pub fn learn(&mut self, view: &View<Battleship>, basis: &Basis, plain: &mut Plain) {
        let mut old = None;
        if let Some(forecast) = &mut self.forecast {
            forecast.follow(view);
            (old, self.trust) = (forecast.old_board(), forecast.trust.clone());
            self.trust.end_game();
        }
        let mut stream = Stream::new(view.turns().len() as u64);
        if let Some(board) = self.sightings.add(old, || plain.fitting(view, &mut stream)) {
            for rates in &mut self.habits {
                let pairs = marks(basis.size, &board).zip(&basis.usual);
                rates.add(pairs.map(|(times, &usual)| [times, usual]));
            }
        }
        let earliness = |cell| {
            let turn = view.turns().iter().position(|turn| turn.shot == cell);
            [
                turn.map_or(0.0, |at| 1.0 - at as f64 / view.turns().len() as f64),
                1.0,
            ]
        };
        for rates in &mut self.haste {
            rates.add(basis.size.cells().map(earliness));
        }
        self.mirror.learn(view, &mut plain.mixer);
        let weights = GUESSES.map(|guess| self.weights(guess, basis));
        self.forecast = Forecast::new(view.game(), basis, &weights, &self.trust, &self.sightings);
    }

    fn weights(&self, guess: Guess, basis: &Basis) -> Vec<f32> {
        let area = basis.size.area();
        let habit = |memory: usize| self.habits[memory].all().map(libm::log);
        let touches = habit(LONG).skip(area).map(|lean| TOUCH_SHARE * lean);
        let (cells, strength, evening) = match guess {
            Guess::Mirror => return self.mirror.weights(basis),
            Guess::Uniform | Guess::Minimax => (vec![0.0; area], 0.0, 0.0),
            Guess::Habit(memory, strength) => (habit(memory).take(area).collect(), strength, 0.5),
            Guess::Dodge(memory, strength) => {
                (standard_scores(&self.haste[memory]), -strength, 0.0)
            }
        };
        let leans = Vec::from_iter(cells.into_iter().chain(touches));
        let weights = basis.weights(&leans, strength, evening);
        match guess {
            Guess::Minimax => basis.on_minimax(&weights),
            _ => weights,
        }
    }
}

/// A rival that picks the best of some boards heeds small differences as much as large ones.
fn standard_scores(rates: &Rates) -> Vec<f64> {
    let count = rates.all().count() as f64;
    let mean = rates.all().sum::<f64>() / count;
    let gaps = rates.all().map(|rate| rate - mean);
    let spread = (gaps.clone().map(|gap| gap * gap).sum::<f64>() / count).sqrt();
    gaps.map(|gap| gap / spread.max(1e-9)).collect()
}
