//! Random boards: the uniform draw, and draws that favour short or long borders.

use super::dice::Dice;
use super::walk::RandomWalk;
use crate::Stream;
use crate::lap::{Board, Lap};
use crate::limits::LAP_REGIONS;

/// The strongest bias of [`Lap::draw_biased`], either way.
pub(crate) const MOST_BIAS: i32 = 8;

impl Lap {
    /// A random board with shuffled labels. Each [cut edge](Board::cut_edges) makes a board about
    /// 2<sup>`bias`</sup> times as likely: below 0 shapes are compact, above 0 they wind, and 0 is
    /// the uniform draw. A bias past ±8 counts as ±8.
    pub fn draw_biased(&self, bias: i32, stream: &mut Stream) -> Board {
        let mut dice = Dice(stream.bits());
        let mut board = snake(self);
        // The bias rises by steps, since a strong one freezes whatever shapes it finds.
        for strength in 0..=bias.clamp(-MOST_BIAS, MOST_BIAS).abs() {
            let walk = RandomWalk {
                border_price: -strength * bias.signum(),
                ..free_walk(self, mixing_time(self))
            };
            board = walk.run(&[board], 1, &mut dice).remove(0);
        }
        board.shuffle_labels(stream);
        board
    }
}

/// A walk over all boards.
pub(crate) fn free_walk(game: &Lap, stride: f64) -> RandomWalk<'_> {
    RandomWalk {
        game,
        turns: &[],
        border_price: 0,
        stride,
        patience: 1 << 14,
    }
}

/// The time in which a walk forgets its start: about ten times that in which the slowest measured
/// correlation, whether two far cells share a region, falls to 1/e.
pub(crate) fn mixing_time(game: &Lap) -> f64 {
    let area = game.size().area() as f64;
    5.0 + match game.regions() {
        2 => 4.0 * area,
        3 => area * area / 50.0,
        4 | 5 => area * area / 250.0,
        _ => area * area / 500.0,
    }
}

/// One legal board: a path that winds through the rows, cut into equal lengths.
pub(crate) fn snake(game: &Lap) -> Board {
    let width = game.size().width();
    let mut masks = [0u128; LAP_REGIONS];
    for (step, cell) in game.size().cells().enumerate() {
        let x = match cell.y() % 2 {
            0 => cell.x(),
            _ => width - 1 - cell.x(),
        };
        masks[step / game.region_cells()] |= 1 << (cell.y() * width + x);
    }
    game.board_of(&masks)
}
