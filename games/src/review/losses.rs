//! What each move of a hunt lost against a reference seeker, and what was luck.
//!
//! A move is judged on boards that fit all that the seeker knew, never on the hidden one. On each,
//! the reference plays to the end twice: after that move, and without it. Over a hunt these
//! differences add up, on average, to the gap between the two seekers (the performance difference
//! lemma of Kakade and Langford, 2002).

use crate::play::referee;
use crate::{
    Analyst, Effort, Finish, Game, Hunt, Move, Result, SeekerInstance, Stream, Study, View,
};

/// One judged move. A hunt's cost is its first `expected`, plus all that is `lost`, plus all `luck`.
pub struct Decision<G: Game> {
    /// Its place in [`Study::phases`].
    pub phase: usize,
    /// `None` if the seeker failed to make one, or resigned.
    pub played: Option<Move<G>>,
    /// The reference's move.
    pub better: Move<G>,
    /// The mean cost of the whole hunt, were the reference to take over before this move.
    pub expected: f64,
    pub lost: f64,
    /// How far sampling may put that out, 95 times in 100.
    pub margin: f64,
    /// What a random shot would have lost, if that was asked.
    pub random_lost: Option<f64>,
    /// What the answer added to the mean cost.
    pub luck: f64,
}

/// A board that fits, with the cost of the hunt if the reference plays on there from this seed.
pub struct Sample<G: Game> {
    pub board: G::Board,
    pub seed: u64,
    pub cost: u32,
}

fn mean<G: Game>(samples: &[Sample<G>]) -> f64 {
    let total: f64 = samples.iter().map(|sample| f64::from(sample.cost)).sum();
    total / samples.len() as f64
}

type CostOf<'a, G> = &'a dyn Fn(&<G as Game>::Board, &View<G>, &Finish<G>) -> Result<u32>;

pub struct Reviewer<'a, G: Game> {
    pub game: &'a G,
    /// What a hunt of the reference is charged, or the error that ends the review.
    pub cost_of: CostOf<'a, G>,
    pub seeker: &'a mut SeekerInstance<G>,
    pub study: &'a dyn Study<G>,
    pub analyst: Box<dyn Analyst<G>>,
    pub stream: Stream,
    /// The hidden board, which tells the answers and the phases.
    pub board: &'a G::Board,
    /// Whether to judge a random shot in each position too.
    pub with_random: bool,
    /// Whether each move has draws of its own, so that its samples are all that the next one needs.
    pub is_stepwise: bool,
}

impl<G: Game> Reviewer<'_, G> {
    /// Judges each move of a `hunt` that had this `cost`, unless it was cut short, on `boards` boards.
    pub fn hunt(
        &mut self,
        hunt: &Hunt<G>,
        cost: Option<u32>,
        boards: usize,
    ) -> Result<Vec<Decision<G>>> {
        let (mut view, mut samples) = (View::new(self.game), Vec::new());
        let mut decisions = Vec::new();
        for played in hunt.moves() {
            self.expect(&mut view, &mut samples, boards)?;
            decisions.push(self.judge(&mut view, &mut samples, played, cost)?);
        }
        if cost.is_none() {
            self.expect(&mut view, &mut samples, boards)?;
        }
        let mut after = cost.map_or(mean(&samples), f64::from);
        for decision in decisions.iter_mut().rev() {
            decision.luck = after - decision.expected - decision.lost;
            after = decision.expected;
        }
        Ok(decisions)
    }

    /// Makes the `samples` up to so many `boards`, and returns the mean cost from `view` on.
    pub fn expect(
        &mut self,
        view: &mut View<G>,
        samples: &mut Vec<Sample<G>>,
        boards: usize,
    ) -> Result<f64> {
        /// The earlier ones serve a study's other draws.
        const FIRST_LANE: usize = 8;
        if self.is_stepwise {
            self.stream = self
                .stream
                .in_lane((FIRST_LANE + 2 * view.turns().len()) as u16);
        }
        samples.append(&mut self.sample(view, boards.saturating_sub(samples.len()))?);
        Ok(mean(samples))
    }

    /// Judges the move that follows [`expect`](Self::expect), but for its luck, and makes it in
    /// `view`. A failure or a resignation is `None`, and has the hunt's whole `cost`.
    pub fn judge(
        &mut self,
        view: &mut View<G>,
        samples: &mut Vec<Sample<G>>,
        played: Option<Move<G>>,
        cost: Option<u32>,
    ) -> Result<Decision<G>> {
        let (expected, better) = (mean(samples), self.better(view)?);
        let differs = played.as_ref() != Some(&better) || self.seeker.may_have_drawn();
        let random = self
            .with_random
            .then(|| self.after_random_shot(view, samples));
        let random_lost = random.transpose()?.map(|cost| cost - expected);
        let mut squares = 0.0;
        for sample in samples.iter_mut().filter(|_| differs) {
            let before = f64::from(sample.cost);
            sample.cost = match &played {
                Some(played) => self.play(view, sample, Some(played))?,
                None => cost.unwrap_or(sample.cost),
            };
            squares += (f64::from(sample.cost) - before).powi(2);
        }
        let phase = self.study.phase(view, self.board);
        let (lost, count) = (mean(samples) - expected, samples.len() as f64);
        let variance = (squares / count - lost * lost).max(0.0) / (count - 1.0).max(1.0);
        // Boards that still fit are kept with their play-outs, whose errors then cancel out.
        if let Some(Move::Shot(shot)) = played {
            let answer = |board: &_| view.game().answer(board, shot, view.notes());
            let truth = answer(self.board);
            samples.retain(|sample| answer(&sample.board) == truth);
            view.record(shot, truth)?;
        }
        Ok(Decision {
            phase,
            played,
            better,
            expected,
            lost,
            margin: 1.96 * variance.sqrt(),
            random_lost,
            luck: 0.0,
        })
    }

    /// What `played` loses in `view`, on each of `boards` new boards.
    pub fn one_move(
        &mut self,
        view: &mut View<G>,
        played: &Move<G>,
        boards: usize,
    ) -> Result<Vec<i64>> {
        let samples = self.sample(view, boards)?;
        let loss =
            |it: &Sample<G>| Ok(i64::from(self.play(view, it, Some(played))?) - i64::from(it.cost));
        samples.iter().map(loss).collect()
    }

    /// The mean cost if the next move is a random shot, which is another on each board.
    fn after_random_shot(&mut self, view: &mut View<G>, samples: &[Sample<G>]) -> Result<f64> {
        // Dice apart, so that asking for this changes no other figure.
        let (mut total, mut dice) = (0.0, self.stream.sibling());
        for sample in samples {
            let shot = view.random_shot(&mut dice).map(Move::Shot);
            total += f64::from(self.play(view, sample, shot.as_ref())?);
        }
        Ok(total / samples.len() as f64)
    }

    fn better(&mut self, view: &View<G>) -> Result<Move<G>> {
        let choice = self.seeker.advise(view, self.stream.portable_seed());
        choice.or_else(|error| {
            (self.cost_of)(self.board, view, &Finish::Forfeit(error.clone()))?;
            Err(error)
        })
    }

    fn sample(&mut self, view: &mut View<G>, count: usize) -> Result<Vec<Sample<G>>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let effort = Effort::times(1.0);
        let mut boards = self.analyst.sample(view, count, &mut self.stream, &effort);
        // In a very tight position none may turn up. The hidden board is as fair a draw as any.
        if boards.is_empty() {
            boards.push(self.board.clone());
        }
        let play = |board| {
            let mut sample = Sample {
                board,
                seed: self.stream.portable_seed(),
                cost: 0,
            };
            sample.cost = self.play(view, &sample, None)?;
            Ok(sample)
        };
        boards.into_iter().map(play).collect()
    }

    /// The cost if the reference plays on from `view`, perhaps after a `first` move that is not its
    /// own. The view is left as it was.
    fn play(
        &mut self,
        view: &mut View<G>,
        sample: &Sample<G>,
        first: Option<&Move<G>>,
    ) -> Result<u32> {
        let (turns, notes, board) = (view.turns().len(), view.notes().clone(), &sample.board);
        let finish = first.and_then(|first| referee::judge(board, view, Ok(first.clone())));
        let finish = finish.unwrap_or_else(|| self.seeker.play_on(board, view, sample.seed));
        let cost = (self.cost_of)(board, view, &finish);
        while view.turns().len() > turns {
            view.take_back(&notes);
        }
        cost
    }
}
