//! The chance of a ship in each cell, over several sets of weights and the boards seen before.
//! Each answer moves the trust among them, so a wrong guess is dropped within the hunt.

use super::leans::Basis;
use crate::battleship::counting::width::{AnyWidth, U256, any_width, at_width, each_width};
use crate::battleship::weighing::odds::Odds;
use crate::battleship::{Battleship, Board};
use crate::learning::{sightings::Sightings, trust::Trust};
use crate::solving::known_boards::KnownBoards;
use crate::{Game, View};

/// The odds are rough, so no answer quite rules a guess out.
const LEAST_CHANCE: f64 = 1e-6;

#[derive(Clone)]
pub(super) struct Forecast {
    odds: Vec<any_width!(Odds)>,
    known: KnownBoards<Battleship>,
    seen: View<Battleship>,
    /// In each of the odds.
    pub trust: Trust,
    /// In the board being new, and old.
    age: Trust,
    /// Those two before the first shot.
    start: (Trust, Trust),
}

impl Forecast {
    pub fn new(
        game: &Battleship,
        basis: &Basis,
        weights: &[Vec<f32>],
        trust: &Trust,
        sightings: &Sightings<Battleship>,
    ) -> Option<Self> {
        let odds = |weights: &Vec<f32>| at_width!(game, Odds::new(game, &basis.factors, weights));
        let (mut age, repeat) = (Trust::even(2), sightings.chance_of_repeat());
        age.weigh([1.0 - repeat, repeat]);
        let mut forecast = Self {
            odds: weights.iter().map(odds).collect(),
            known: KnownBoards::new(game, &sightings.boards).ok()?,
            seen: View::new(game),
            start: (trust.clone(), age.clone()),
            trust: trust.clone(),
            age,
        };
        forecast.update_odds();
        Some(forecast)
    }

    /// Moves to the position of `view`.
    pub fn follow(&mut self, view: &View<Battleship>) {
        if !view.turns().starts_with(self.seen.turns()) {
            self.seen.clear();
            (self.trust, self.age) = self.start.clone();
            self.update_odds();
        }
        for turn in &view.turns()[self.seen.turns().len()..] {
            let is_hit = view.notes().hits().contains(turn.shot);
            let of_answer = |hit: f64| if is_hit { hit } else { 1.0 - hit }.max(LEAST_CHANCE);
            let at = view.game().shot_index(turn.shot).unwrap_or(0);
            let chances = Vec::from_iter(self.by_guess(at).map(of_answer));
            let before = self.old_times().max(1.0);
            let recorded = self.seen.record(turn.shot, turn.answer);
            assert!(recorded.is_ok(), "another view has accepted this turn");
            let if_old = self.old_times() / before;
            self.age.weigh([self.trust.mean(chances.clone()), if_old]);
            self.trust.weigh(chances);
            self.update_odds();
        }
    }

    /// By cell in reading order, for those that are open.
    pub fn chances(&mut self) -> Vec<f64> {
        let (size, old) = (self.seen.game().size(), self.chance_of_old());
        let if_new = |at| (1.0 - old) * self.trust.mean(self.by_guess(at));
        let mut chances = Vec::from_iter((0..size.area()).map(if_new));
        let each = old / self.old_times().max(1.0);
        for (board, times) in self.known.fitting(&self.seen) {
            for at in board
                .occupied()
                .iter()
                .filter_map(|cell| size.index_of(cell))
            {
                chances[at] += each * times;
            }
        }
        chances
    }

    pub fn chance_of_old(&self) -> f64 {
        self.age.shares()[1]
    }

    /// A board seen before that fits.
    pub fn old_board(&mut self) -> Option<Board> {
        Some(self.known.fitting(&self.seen).last()?.0.clone())
    }

    fn old_times(&mut self) -> f64 {
        self.known.fitting(&self.seen).map(|old| old.1).sum()
    }

    fn by_guess(&self, at: usize) -> impl Iterator<Item = f64> {
        let all = self.odds.iter();
        all.map(move |odds| each_width!(odds, odds => odds.chances[at].into()))
    }

    fn update_odds(&mut self) {
        for odds in &mut self.odds {
            each_width!(odds, odds => odds.update(self.seen.turns()));
        }
    }
}
