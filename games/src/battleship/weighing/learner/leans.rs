//! Turns a lean towards some *marks* into weights. The marks are the cells in reading order, and
//! then the two ways to touch another ship: at a side, and only at a corner.

use crate::battleship::weighing::learned;
use crate::battleship::weighing::weights::{Factors, GAPS};
use crate::battleship::{Battleship, Board, Cells};
use crate::{Game, Result, Size, Stream};

/// The uniform boards that show what is usual.
const USUAL_BOARDS: usize = 2000;
/// The strongest lean of a placement and of a touch, which keep products within a float's range.
const MOST_FOR_SHIP: f64 = 8.0;
const MOST_FOR_TOUCH: f64 = 2.0;

/// What the leans start from.
pub(super) struct Basis {
    pub size: Size,
    pub factors: Factors,
    /// The weights of the hider `minimax`.
    minimax: Vec<f32>,
    /// By mark, the mean of [`marks`] over uniform boards.
    pub usual: Vec<f64>,
}

impl Basis {
    pub fn new(game: &Battleship) -> Result<Self> {
        let (size, factors, mut stream) = (game.size(), Factors::new(game), Stream::new(0));
        let mut usual = vec![0.0; size.area() + 2];
        for _ in 0..USUAL_BOARDS {
            for (mean, times) in usual.iter_mut().zip(marks(size, &game.draw(&mut stream)?)) {
                *mean += times / USUAL_BOARDS as f64;
            }
        }
        Ok(Self {
            size,
            minimax: learned::weights(game, &factors).unwrap_or_else(|| factors.level(game)),
            factors,
            usual,
        })
    }

    /// Weights whose logarithms are the `leans` of the marks, with those of the cells times
    /// `strength`. Where neighbours lean alike their sum overstates a ship's, so it is divided by the
    /// ship's length to the power `evening`.
    pub fn weights(&self, leans: &[f64], strength: f64, evening: f64) -> Vec<f32> {
        let (cells, touches) = leans.split_at(self.size.area());
        // The two touches are the first two kinds of gap.
        let of_gap = |gap| {
            touches
                .get(gap)
                .map_or(0.0, |lean: &f64| lean.min(MOST_FOR_TOUCH))
        };
        let of_ship = |ship: &Cells| {
            let own = ship.iter().filter_map(|cell| self.size.index_of(cell));
            let sum: f64 = own.map(|at| cells[at]).sum();
            let lean = strength * sum / libm::pow(ship.len() as f64, evening);
            lean.clamp(-MOST_FOR_SHIP, MOST_FOR_SHIP)
        };
        let logs = (0..GAPS)
            .map(of_gap)
            .chain(self.factors.placements.iter().map(of_ship));
        logs.map(|log| libm::exp(log) as f32).collect()
    }

    /// `weights` on top of those of the hider `minimax`.
    pub fn on_minimax(&self, weights: &[f32]) -> Vec<f32> {
        self.minimax
            .iter()
            .zip(weights)
            .map(|(a, b)| a * b)
            .collect()
    }
}

/// By mark, the ships of `board` that have it.
pub(super) fn marks(size: Size, board: &Board) -> impl Iterator<Item = f64> {
    let mut touches = [0.0; 2];
    let touching = board
        .ships()
        .map(|ship| touch(ship, board.occupied() - ship));
    touching.flatten().for_each(|way| touches[way] += 1.0);
    let cells = size.cells().map(|cell| board.occupied().contains(cell));
    cells.map(f64::from).chain(touches)
}

/// The way in which `cells` touch `others`, if they do.
pub(super) fn touch(cells: Cells, others: Cells) -> Option<usize> {
    let near = [cells.sides(), cells.with_surroundings()];
    near.iter().position(|near| near.meets(others))
}
