//! The uniform draw: a Markov chain that moves one cell at a time to a neighbouring region.

use super::bits::{Bits, Geometry};
use super::dice::Dice;
use super::{Board, Lap, MOST_REGIONS};
use crate::game::Stream;

/// A board with shuffled labels, every legal one being equally likely.
pub(super) fn uniform(game: &Lap, stream: &mut Stream) -> Board {
    let (size, regions) = (game.size(), game.regions());
    let geometry = Geometry::<u128>::new(size);
    let mut masks = [0u128; MOST_REGIONS];
    for step in 0..size.area() {
        let (x, y) = (step % size.width(), step / size.width());
        let x = if y % 2 == 0 { x } else { size.width() - 1 - x };
        masks[step / game.region_cells()] |= 1 << (y * size.width() + x);
    }
    let mut dice = Dice::new(stream.bits());
    let mut visits = 50 * size.area();
    while visits > 0 {
        let (cell, to) = (1 << dice.below(size.area()), dice.below(regions));
        let from = masks.iter().position(|mask| mask & cell != 0).unwrap_or(0);
        let excess = (masks[to].count() + 1).saturating_sub(masks[from].count());
        if from != to
            && masks[from] != cell
            && (geometry.beside(cell) & masks[to]).any()
            && dice.bits().trailing_zeros() >= excess
            && geometry.is_connected(masks[from] ^ cell)
        {
            masks[from] ^= cell;
            masks[to] ^= cell;
        }
        let is_full = |mask: &u128| mask.count() as usize == game.region_cells();
        visits -= usize::from(masks[..regions].iter().all(is_full));
    }
    let mut board = game.board_of(&masks);
    board.shuffle_labels(stream);
    board
}
