//! Counts the layouts of an empty board by moving a frontier over it, cell by cell.
//!
//! A ship is placed whole at its first cell. All that the rest of the board needs to know is which
//! cells ahead are blocked and which ships are used, so partial layouts that agree on those are
//! counted together.

use std::collections::HashMap;

use super::width::U256;
use crate::battleship::{Battleship, Cells};
use crate::bits::Bits;
use crate::limits::{FRONTIER_COUNTS, FRONTIER_WORK};
use crate::{Cell, Error, Result, bail};

/// What finding a frontier's row costs, in additions.
const LOOK_UP: usize = 40;

/// The ships of one size.
struct EqualShips {
    /// By first cell: a placement's cells and its berth, both as seen from that cell.
    placements: Vec<Vec<(U256, U256)>>,
    /// The part fleets that lack one of these ships.
    lacking: Vec<usize>,
    /// The step from a part fleet to the one with one more.
    stride: usize,
}

/// For each frontier of blocked cells, a row with the partial layouts of each part fleet.
#[derive(Default)]
struct Layer {
    rows: HashMap<U256, usize>,
    frontiers: Vec<U256>,
    counts: Vec<u128>,
}

impl Layer {
    fn row(&mut self, frontier: U256, fleets: usize) -> &mut [u128] {
        let start = *self.rows.entry(frontier).or_insert_with(|| {
            self.frontiers.push(frontier);
            self.counts.resize(self.counts.len() + fleets, 0);
            self.counts.len() - fleets
        });
        &mut self.counts[start..start + fleets]
    }

    fn clear(&mut self) {
        self.rows.clear();
        self.frontiers.clear();
        self.counts.clear();
    }
}

/// The number of legal layouts.
pub(crate) fn count(game: &Battleship) -> Result<u128> {
    let too_large = || {
        Error::new(
            "these rules are too large to count; try a narrower board, fewer or smaller ships, or \
             fewer different sizes",
        )
    };
    let area = game.size().area();
    let groups = || game.fleet().chunk_by(|a, b| a == b);
    let fleets: usize = groups().map(|equals| equals.len() + 1).product();
    let classes = classes(game, fleets);
    let (mut layer, mut next) = (Layer::default(), Layer::default());
    layer.row(U256::NONE, fleets)[0] = 1;
    let mut work_left = FRONTIER_WORK;
    for cell in 0..area {
        // The layers stay about as large until near the end, so a count that cannot finish is
        // refused as soon as it has grown that far.
        let cells_left = area - cell;
        let allowance = work_left / cells_left.saturating_sub(area / 4).max(1) as u64;
        let mut work = 0;
        for (&frontier, counts) in layer.frontiers.iter().zip(layer.counts.chunks(fleets)) {
            for (sum, &count) in next.row(frontier >> 1, fleets).iter_mut().zip(counts) {
                *sum = sum.saturating_add(count);
            }
            work += (fleets + LOOK_UP) as u64;
            for class in classes.iter().filter(|_| !frontier.has(0)) {
                if class.lacking.iter().all(|&fleet| counts[fleet] == 0) {
                    continue;
                }
                let placements = class.placements[cell].iter();
                for &(_, berth) in placements.filter(|(cells, _)| !cells.meets(frontier)) {
                    let sums = &mut next.row((frontier | berth) >> 1, fleets)[class.stride..];
                    for &fleet in &class.lacking {
                        sums[fleet] = sums[fleet].saturating_add(counts[fleet]);
                    }
                    work += (fleets + LOOK_UP) as u64;
                }
            }
            if work > allowance || next.counts.len() + 8 * next.frontiers.len() > FRONTIER_COUNTS {
                return Err(too_large());
            }
        }
        work_left -= work;
        std::mem::swap(&mut layer, &mut next);
        next.clear();
    }
    match layer.row(U256::NONE, fleets)[fleets - 1] {
        u128::MAX => bail!(
            "these rules allow more than 2^128 boards, which is too many to count; try a smaller \
             board or fewer ships"
        ),
        count => Ok(count),
    }
}

fn classes(game: &Battleship, fleets: usize) -> Vec<EqualShips> {
    let (width, height) = (game.size().width(), game.size().height());
    // Going along the short side keeps the frontier short.
    let index = |cell: Cell| match width <= height {
        true => cell.y() * width + cell.x(),
        false => cell.x() * height + cell.y(),
    };
    let pack = |cells: Cells| U256::of(cells.iter().map(index));
    let mut classes = Vec::new();
    let mut stride = 1;
    for equals in game.fleet().chunk_by(|a, b| a == b) {
        let mut placements = vec![Vec::new(); width * height];
        for &ship in game.placements(equals[0]) {
            let (cells, berth) = (pack(ship), pack(game.berth(ship)));
            let first = cells.first_index();
            placements[first].push((cells >> first, berth >> first));
        }
        let is_lacking = |fleet: &usize| fleet / stride % (equals.len() + 1) < equals.len();
        classes.push(EqualShips {
            placements,
            lacking: (0..fleets).filter(is_lacking).collect(),
            stride,
        });
        stride *= equals.len() + 1;
    }
    classes
}
