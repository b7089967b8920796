//! The ways in which regions can meet the edge of a partly filled board, and the steps between them.
//!
//! A board is filled cell by cell in reading order. The frontier is the latest cell of each column.

use std::collections::HashMap;

use crate::limits::LAP_REGIONS;

const WIDEST: usize = 10;
/// Stands for a cell above the first row.
const EMPTY: u8 = 15;

/// All that matters of the filled cells, but for the regions' sizes. Regions and pieces are
/// numbered from the left, so labels play no part.
#[derive(Clone, Copy)]
struct Frontier {
    regions: [u8; WIDEST],
    /// Equal for cells that the filled part of their region already joins.
    pieces: [u8; WIDEST],
    /// The regions that are whole and have left the frontier.
    finished: u8,
}

/// The filling of one cell.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub from: u32,
    pub to: u32,
    /// Each region's number after the step, or [`FINISHED`] if it leaves, or [`UNBEGUN`].
    pub renumbered: [u8; LAP_REGIONS],
    /// The region that gets the cell.
    pub grown: u8,
    pub cut_edges: u8,
}

pub(crate) const FINISHED: u8 = u8::MAX;
pub(crate) const UNBEGUN: u8 = u8::MAX - 1;

/// The frontiers before a cell of one column, by number.
#[derive(Default)]
pub(crate) struct Column {
    /// Whether each region on the frontier is in one piece, and all have been begun.
    pub is_whole: Vec<bool>,
    /// The steps to the next column, sorted by their ends.
    pub steps: Vec<Step>,
}

/// Every frontier of a board that is `width` wide. Number 0 of column 0 is the empty board's.
pub(crate) fn columns(width: usize, regions: usize) -> Vec<Column> {
    let start = Frontier {
        regions: [EMPTY; WIDEST],
        pieces: [EMPTY; WIDEST],
        finished: 0,
    };
    let mut columns: Vec<Column> = (0..width).map(|_| Column::default()).collect();
    let mut numbers = vec![HashMap::new(); width];
    columns[0].is_whole.push(false);
    let (mut fresh, mut x) = (vec![(0, start)], 0);
    while !fresh.is_empty() {
        let next = (x + 1) % width;
        for (from, frontier) in std::mem::take(&mut fresh) {
            let begun = frontier.open_regions();
            for region in 0..=begun.min(regions as u8 - frontier.finished - 1) {
                let Some((after, step)) = frontier.fill(x, region) else {
                    continue;
                };
                let to = *numbers[next].entry(after.key()).or_insert_with(|| {
                    let number = columns[next].is_whole.len() as u32;
                    columns[next].is_whole.push(after.is_whole(regions));
                    fresh.push((number, after));
                    number
                });
                columns[x].steps.push(Step { from, to, ..step });
            }
        }
        x = next;
    }
    for column in &mut columns {
        column.steps.sort_unstable_by_key(|step| step.to);
    }
    columns
}

impl Frontier {
    fn open_regions(&self) -> u8 {
        distinct(&self.regions)
    }

    fn is_whole(&self, regions: usize) -> bool {
        let open = self.open_regions();
        distinct(&self.pieces) == open && usize::from(open + self.finished) == regions
    }

    fn key(&self) -> u128 {
        let digits = self.regions.iter().chain(&self.pieces);
        digits.fold(self.finished.into(), |key, &digit| {
            key << 4 | u128::from(digit)
        })
    }

    /// Gives the next cell of column `x` to `region`, unless that dooms some region to stay apart.
    fn fill(&self, x: usize, region: u8) -> Option<(Self, Step)> {
        const NEW_PIECE: u8 = WIDEST as u8;
        let (mut after, mut cut_edges) = (*self, 0);
        for neighbour in x.saturating_sub(1)..=x {
            if self.regions[neighbour] == region {
                let joined = self.pieces[neighbour];
                let join = |piece| if piece == joined { NEW_PIECE } else { piece };
                after.pieces = after.pieces.map(join);
            } else if self.regions[neighbour] != EMPTY {
                cut_edges += 1;
            }
        }
        (after.regions[x], after.pieces[x]) = (region, NEW_PIECE);
        let above = self.regions[x];
        let is_buried =
            above != EMPTY && above != region && !after.pieces.contains(&self.pieces[x]);
        if is_buried && after.regions.contains(&above) {
            return None;
        }
        after.finished += u8::from(is_buried);
        renumber(&mut after.pieces);
        let numbers = renumber(&mut after.regions);
        let renumbered = std::array::from_fn(|old| match numbers[old] {
            EMPTY if is_buried && old == usize::from(above) => FINISHED,
            EMPTY => UNBEGUN,
            number => number,
        });
        let step = Step {
            from: 0,
            to: 0,
            renumbered,
            grown: region,
            cut_edges,
        };
        Some((after, step))
    }
}

fn distinct(numbers: &[u8; WIDEST]) -> u8 {
    let used = numbers.iter().filter(|&&number| number != EMPTY);
    used.max().map_or(0, |highest| highest + 1)
}

/// Numbers `names` from the left, and returns each old name's new one, or `EMPTY`.
fn renumber(names: &mut [u8; WIDEST]) -> [u8; 16] {
    let (mut numbers, mut next) = ([EMPTY; 16], 0);
    for name in names.iter_mut().filter(|name| **name != EMPTY) {
        let number = &mut numbers[usize::from(*name)];
        if *number == EMPTY {
            (*number, next) = (next, next + 1);
        }
        *name = *number;
    }
    numbers
}
