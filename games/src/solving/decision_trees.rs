//! Many decision trees of a tiny game, joined at the positions that they share. The best way through
//! it is quick to find, and may combine the best parts of several.

use std::collections::HashMap;
use std::sync::Arc;

use crate::rules::counting::partition;
use crate::{Game, View};

/// A plan: by position, the place of its shot among its options. It never leads to a position that was
/// added after it.
pub(super) type TreeChoices = Arc<[u8]>;

struct Node<G: Game> {
    /// The places of the boards that fit.
    boards: Vec<usize>,
    /// Each shot by its place in the game's list.
    options: Vec<(usize, Branches<G>)>,
}

/// The position after each answer.
type Branches<G> = Vec<(<G as Game>::Answer, usize)>;

/// The first position is the start.
pub(super) struct DecisionTrees<G: Game> {
    positions: Vec<Node<G>>,
    /// By the boards that fit and the shots that are open.
    places: HashMap<(Vec<usize>, Vec<G::Shot>), usize>,
}

type Choose<'a, G> = &'a mut dyn FnMut(&View<G>) -> Option<<G as Game>::Shot>;

impl<G: Game> DecisionTrees<G> {
    pub fn new() -> Self {
        let (positions, places) = (Vec::new(), HashMap::new());
        Self { positions, places }
    }

    /// Adds the shots that `choose` makes on all the `boards`, until it makes none.
    pub fn add(&mut self, game: &G, boards: &[G::Board], choose: Choose<'_, G>) -> Option<()> {
        let mut all = Vec::from_iter(0..boards.len());
        self.grow(View::new(game), boards, &mut all, choose)?;
        Some(())
    }

    fn grow(
        &mut self,
        view: View<G>,
        boards: &[G::Board],
        mut fitting: &mut [usize],
        choose: Choose<'_, G>,
    ) -> Option<usize> {
        fitting.sort_unstable();
        let key = (fitting.to_vec(), view.open_shots().collect());
        let here = *self.places.entry(key).or_insert(self.positions.len());
        if here == self.positions.len() {
            let (boards, options) = (fitting.to_vec(), Vec::new());
            self.positions.push(Node { boards, options });
        }
        let Some(shot) = choose(&view) else {
            return Some(here);
        };
        let (game, mut branches) = (view.game(), Vec::new());
        let answer = |board: &usize| game.answer(&boards[*board], shot, view.notes());
        while let Some(first) = fitting.first().map(answer) {
            let count = partition(fitting, |board| answer(board) == first);
            let (alike, rest) = fitting.split_at_mut(count);
            let mut next = view.clone();
            next.record(shot, first).ok()?;
            branches.push((first, self.grow(next, boards, alike, choose)?));
            fitting = rest;
        }
        let (shot, options) = (game.shot_index(shot)?, &mut self.positions[here].options);
        if options.iter().all(|option| option.0 != shot) {
            options.push((shot, branches));
        }
        Some(here)
    }

    /// The fewest mean shots against boards with these `shares`, and the plan that takes them.
    pub fn best(&self, shares: &[f64]) -> (f64, TreeChoices) {
        let mut known = vec![None; self.positions.len()];
        let shots = self.least(0, shares, &mut known);
        let option = |best: &Option<(f64, u8)>| best.map_or(0, |(_, option)| option);
        (shots, known.iter().map(option).collect())
    }

    fn least(&self, at: usize, shares: &[f64], known: &mut [Option<(f64, u8)>]) -> f64 {
        if let Some((shots, _)) = known[at] {
            return shots;
        }
        let Node { boards, options } = &self.positions[at];
        let share: f64 = boards.iter().map(|&board| shares[board]).sum();
        let mut add = |sum, &(_, next): &(_, usize)| sum + self.least(next, shares, known);
        let cost = |(_, branches): &(_, Branches<G>)| branches.iter().fold(share, &mut add);
        let judged = options.iter().map(cost).zip(0..=u8::MAX);
        let best = judged.min_by(|a, b| a.0.total_cmp(&b.0));
        known[at].insert(best.unwrap_or((0.0, 0))).0
    }

    /// Calls `count` with the place of a board for each shot that `plan` fires at it.
    pub fn each_shot(&self, plan: &TreeChoices, count: &mut impl FnMut(usize)) {
        let mut open = vec![0];
        while let Some(at) = open.pop() {
            let Node { boards, options } = &self.positions[at];
            if let Some((_, branches)) = options.get(usize::from(plan[at])) {
                boards.iter().copied().for_each(&mut *count);
                open.extend(branches.iter().map(|&(_, next)| next));
            }
        }
    }

    /// The next shot of `plan`, with `shots` standing for the game's, if `view` has kept to it.
    pub fn shot(&self, plan: &TreeChoices, shots: &[G::Shot], view: &View<G>) -> Option<G::Shot> {
        let option = |at: usize| self.positions[at].options.get(usize::from(plan[at]));
        let reached = view.turns().iter().try_fold(0, |at, turn| {
            let (_, branches) = option(at).filter(|(shot, _)| shots[*shot] == turn.shot)?;
            let &(_, next) = branches.iter().find(|(answer, _)| *answer == turn.answer)?;
            Some(next)
        });
        Some(shots[option(reached?)?.0])
    }
}
