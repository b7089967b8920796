//! The forms of a ship, and its placements on an empty board.

use std::collections::BTreeSet;

use super::cells::cell_at;
use crate::battleship::{Cells, Shape};
use crate::{Cell, Size};

/// One form of a ship. A turned or mirrored form counts as another.
pub(crate) struct Form {
    /// Its cells when it is pushed into the top left corner.
    pub bits: Vec<usize>,
    /// The columns and rows that it spans.
    pub width: usize,
    pub height: usize,
    /// The cells where the top left corner of that span can lie on the board.
    pub corners: Cells,
}

impl Form {
    fn new(cells: Cells, size: Size) -> Self {
        let (width, height) = cells.iter().fold((0, 0), |(width, height), cell| {
            (width.max(cell.x() + 1), height.max(cell.y() + 1))
        });
        let fits = |at: &Cell| at.x() + width <= size.width() && at.y() + height <= size.height();
        Self {
            bits: cells.bits().collect(),
            width,
            height,
            corners: size.cells().filter(fits).collect(),
        }
    }

    /// Its placements on the empty board, in reading order.
    pub fn placements(&self) -> impl Iterator<Item = Cells> {
        self.corners.bits().map(|corner| self.placed_at(corner))
    }

    /// Its placement with the top left corner on `corner`, where it must fit.
    #[inline(always)]
    pub fn placed_at(&self, corner: usize) -> Cells {
        let cells = self.bits.iter().map(|bit| Cells::at(corner + bit));
        cells.fold(Cells::EMPTY, |ship, cell| ship | cell)
    }

    /// The top left corners of its placements that lie within `free`.
    #[inline(always)]
    pub fn corners_within(&self, free: Cells) -> Cells {
        let mut corners = self.corners;
        for &bit in &self.bits {
            corners &= free.shifted_back(bit);
        }
        corners
    }
}

/// Every form of a ship of `length` cells that fits on the board.
pub(crate) fn forms(length: usize, shape: Shape, size: Size) -> Vec<Form> {
    let forms: BTreeSet<Cells> = match shape {
        Shape::Straight => BTreeSet::from([
            (0..length).map(|x| Cell::new(x, 0)).collect(),
            (0..length).map(|y| Cell::new(0, y)).collect(),
        ]),
        Shape::Bent => (1..length).fold(BTreeSet::from([Cells::at(0)]), |smaller, _| {
            smaller.into_iter().flat_map(one_cell_larger).collect()
        }),
    };
    let forms = forms.into_iter().map(|cells| Form::new(cells, size));
    let mut forms: Vec<Form> = forms.filter(|form| !form.corners.is_empty()).collect();
    forms.sort_by(|a, b| a.bits.cmp(&b.bits));
    forms
}

fn one_cell_larger(form: Cells) -> impl Iterator<Item = Cells> {
    let inset = form.right().down();
    let beside = inset.sides() - inset;
    beside.bits().map(move |bit| {
        let grown = inset | Cells::at(bit);
        let cell = cell_at(bit);
        let grown = if cell.x() > 0 { grown.left() } else { grown };
        if cell.y() > 0 { grown.up() } else { grown }
    })
}
