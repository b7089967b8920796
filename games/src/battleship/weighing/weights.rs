//! A hider's habits in a few numbers: where each ship likes to lie, and how near the others.
//!
//! A layout's weight is the product of one factor for each ship's placement, and one for each two
//! cells of different ships, by the gap between them.

use std::collections::HashMap;

use crate::battleship::{Battleship, Board, Cells};
use crate::{Cell, Game, Result, Stream};

/// Cells that are further apart than this along a row or a column do not affect each other.
const REACH: usize = 3;
/// The kinds of gap within that reach.
pub(super) const GAPS: usize = (REACH + 1) * (REACH + 2) / 2 - 1;
/// The moves that a draw tries with each ship.
const SWEEPS: usize = 40;
/// The rounds in which weights are fitted, and the boards that each round draws by them.
const ROUNDS: usize = 10;
const DRAWN: usize = 3000;

/// The kind of gap between two different cells, whatever its direction.
#[inline]
pub(super) fn gap(one: Cell, other: Cell) -> Option<usize> {
    let (across, down) = (one.x().abs_diff(other.x()), one.y().abs_diff(other.y()));
    let (long, short) = (across.max(down), across.min(down));
    (1..=REACH)
        .contains(&long)
        .then(|| long * (long + 1) / 2 + short - 1)
}

/// Numbers the factors of a layout's weight: first the gaps, then the placements by size.
pub(super) struct Factors {
    /// By ship size, the number of its first placement.
    pub firsts: Vec<usize>,
    /// After the gaps.
    pub placements: Vec<Cells>,
    numbers: HashMap<Cells, usize>,
}

impl Factors {
    pub fn new(game: &Battleship) -> Self {
        let (mut firsts, mut placements) = (Vec::new(), Vec::new());
        for length in 0..=game.fleet()[0] {
            firsts.push(GAPS + placements.len());
            placements.extend(game.placements(length));
        }
        let numbers = placements.iter().copied().zip(GAPS..).collect();
        Self {
            firsts,
            placements,
            numbers,
        }
    }

    pub fn count(&self) -> usize {
        GAPS + self.placements.len()
    }

    /// How often each factor counts in some legal `boards`.
    fn times(&self, boards: &[Board]) -> Vec<f32> {
        let mut times = vec![0.0; self.count()];
        for board in boards {
            let mut earlier = Cells::EMPTY;
            for ship in board.ships() {
                times[self.numbers[&ship]] += 1.0;
                gaps(ship, earlier).for_each(|gap| times[gap] += 1.0);
                earlier |= ship;
            }
        }
        times
    }

    /// A random board, about as likely as `weights` say, by Metropolis steps from a uniform one.
    pub fn draw(&self, game: &Battleship, weights: &[f32], stream: &mut Stream) -> Result<Board> {
        let start = game.draw(stream)?;
        let mut occupied = start.occupied();
        let mut ships = Vec::from_iter(start.ships().map(|ship| self.numbers[&ship]));
        let ship = |number: usize| self.placements[number - GAPS];
        for _ in 0..SWEEPS {
            for number in &mut ships {
                let (length, others) = (ship(*number).len(), occupied - ship(*number));
                let new = self.firsts[length] + stream.below(game.placements(length).len());
                let weight = |number| {
                    gaps(ship(number), others).fold(weights[number], |all, gap| all * weights[gap])
                };
                if !game.berth(ship(new)).meets(others)
                    && stream.fraction() as f32 * weight(*number) < weight(new)
                {
                    (*number, occupied) = (new, others | ship(new));
                }
            }
        }
        Ok(Board::new(game.size(), ships.into_iter().map(ship)))
    }

    /// The weights under which each factor comes up about as often as in `sample`.
    pub fn fit(&self, game: &Battleship, sample: &[Board]) -> Result<Vec<f32>> {
        let (wanted, mut stream) = (self.times(sample), Stream::new(0));
        let mut weights = vec![1.0f32; self.count()];
        let scale = sample.len() as f32 / DRAWN as f32;
        for round in 0..ROUNDS {
            let drawn = (0..DRAWN).map(|_| self.draw(game, &weights, &mut stream));
            let drawn = self.times(&drawn.collect::<Result<Vec<_>>>()?);
            for (at, weight) in weights.iter_mut().enumerate() {
                // Imagined boards steady what is rare on both sides.
                let steady = 3.0 * scale.max(1.0);
                let ratio = (wanted[at] + steady) / (drawn[at] * scale + steady);
                // Steps shrink, so that the errors of the draws average out. Gaps move together, and
                // placements explain much of them, so theirs are smaller and come later.
                let step = if at < GAPS {
                    0.1 * round.min(1) as f32
                } else {
                    2.0 / (round + 2) as f32
                };
                *weight *= libm::powf(ratio, step);
            }
        }
        Ok(weights)
    }

    /// Weights under which each ship alone covers all cells about equally often, and ignores the
    /// others. That takes from a seeker the start that the middle of the board would give.
    pub fn level(&self, game: &Battleship) -> Vec<f32> {
        const ROUNDS: usize = 6;
        let (mut weights, size) = (vec![1.0f32; self.count()], game.size());
        let cells = |ship: &Cells| ship.iter().filter_map(move |cell| size.index_of(cell));
        for (length, &first) in self.firsts.iter().enumerate() {
            let ships = game.placements(length);
            let own = &mut weights[first..][..ships.len()];
            for _ in 0..ROUNDS {
                let mut cover = vec![0.0; size.area()];
                for (ship, weight) in ships.iter().zip(&*own) {
                    cells(ship).for_each(|cell| cover[cell] += weight);
                }
                for (ship, weight) in ships.iter().zip(&mut *own) {
                    *weight *= length as f32 / cells(ship).map(|cell| cover[cell]).sum::<f32>();
                }
            }
        }
        weights
    }
}

#[inline]
fn gaps(ship: Cells, others: Cells) -> impl Iterator<Item = usize> {
    let near = (0..REACH).fold(ship, |near, _| near.with_surroundings()) & others;
    near.iter()
        .flat_map(move |other| ship.iter().filter_map(move |cell| gap(cell, other)))
}
