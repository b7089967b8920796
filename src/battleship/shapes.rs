//! The forms of a ship, and its placements on an empty board.

use std::collections::BTreeSet;

use super::{Cells, Shape};
use crate::game::{Cell, Size};

/// Every form of a ship of `length` cells, each pushed into the top left corner. A turned or
/// mirrored form counts as another.
pub(super) fn forms(length: usize, shape: Shape) -> Vec<Cells> {
    let forms: BTreeSet<Cells> = match shape {
        Shape::Straight => BTreeSet::from([
            (0..length).map(|x| Cell::new(x, 0)).collect(),
            (0..length).map(|y| Cell::new(0, y)).collect(),
        ]),
        Shape::Bent => (1..length).fold(BTreeSet::from([Cells::at(0)]), |smaller, _| {
            smaller.into_iter().flat_map(one_cell_larger).collect()
        }),
    };
    let mut forms = Vec::from_iter(forms);
    forms.sort_by_cached_key(|form| Vec::from_iter(form.iter()));
    forms
}

fn one_cell_larger(form: Cells) -> impl Iterator<Item = Cells> {
    let inset = form.right().down();
    let beside = inset.with_sides() - inset;
    beside.bits().map(move |bit| {
        let grown = inset | Cells::at(bit);
        let cell = super::cells::cell_at(bit);
        let grown = if cell.x() > 0 { grown.left() } else { grown };
        if cell.y() > 0 { grown.up() } else { grown }
    })
}

/// The columns and rows that a form spans.
pub(super) fn extent(form: Cells) -> (usize, usize) {
    form.iter().fold((0, 0), |(width, height), cell| {
        (width.max(cell.x() + 1), height.max(cell.y() + 1))
    })
}

/// Every placement of `form` on a board, in reading order.
pub(super) fn placements(form: Cells, size: Size) -> impl Iterator<Item = Cells> {
    let (width, height) = extent(form);
    let fits = move |at: &Cell| at.x() + width <= size.width() && at.y() + height <= size.height();
    size.cells().filter(fits).map(move |at| {
        let moved = |cell: Cell| Cell::new(cell.x() + at.x(), cell.y() + at.y());
        form.iter().map(moved).collect()
    })
}
