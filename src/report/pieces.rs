//! What is drawn on the still boards of a study: ships and regions, the signs of shots, and outlines.

use fogbench_games::{Cell, Game, Mark, Move, Picture, Turn};
use maud::{Markup, Render, html};

use super::grid::{self, CELL};

/// The rules that these drawings need.
pub(super) const STYLE: &str = include_str!("assets/pieces.css");

pub(super) fn square(cell: Cell, class: &str) -> Markup {
    let [x, y] = grid::corner(cell);
    html! { rect class=(class) x=(x) y=(y) width=(CELL) height=(CELL) {} }
}

fn label(cell: Cell, text: &str) -> Markup {
    let [x, y] = grid::corner(cell).map(|edge| edge + CELL / 2);
    html! { text.cell x=(x) y=(y) dy="0.35em" { (text) } }
}

/// The ships or regions of `board`, each with a line around it.
pub(super) fn pieces<G: Game>(picture: &dyn Picture<G>, board: &G::Board) -> Markup {
    let (size, kinds) = (picture.size(), picture.kinds());
    let tile = |cell| size.index_of(cell).and_then(|_| picture.tile(board, cell));
    let piece = |cell| tile(cell).map(|tile| tile.piece);
    html! {
        @for cell in size.cells() {
            @match tile(cell) {
                None => (square(cell, "empty")),
                Some(tile) => {
                    (square(cell, &format!("tile kind{}", tile.kind)))
                    // Colour alone must not tell regions apart.
                    @if kinds.len() > 1 { (label(cell, kinds[tile.kind].symbol)) }
                }
            }
        }
        path.edge d=(edges(size.cells(), piece)) {}
    }
}

pub(super) fn outline(cells: &[Cell]) -> Markup {
    html! { path d=(edges(cells.iter().copied(), |cell| cells.contains(&cell).then_some(0))) {} }
}

/// The path along each side at which a piece on one of `cells` ends.
fn edges(cells: impl Iterator<Item = Cell>, piece: impl Fn(Cell) -> Option<usize>) -> String {
    let mut path = String::new();
    for cell in cells.filter(|&cell| piece(cell).is_some()) {
        let ((x, y), [left, top]) = ((cell.x(), cell.y()), grid::corner(cell));
        for (neighbour, [from_x, from_y], way) in [
            (Cell::new(x, y.wrapping_sub(1)), [left, top], 'h'),
            (Cell::new(x, y + 1), [left, top + CELL], 'h'),
            (Cell::new(x.wrapping_sub(1), y), [left, top], 'v'),
            (Cell::new(x + 1, y), [left + CELL, top], 'v'),
        ] {
            if piece(neighbour) != piece(cell) {
                path += &format!("M{from_x},{from_y}{way}{CELL}");
            }
        }
    }
    path
}

/// The sign of `turn` in the middle of the cells that it asks about, or else its answer.
pub(super) fn mark<G: Game>(picture: &dyn Picture<G>, turn: &Turn<G>) -> Markup {
    let (cells, mark) = (picture.shot_cells(turn.shot), picture.mark(turn.answer));
    let middle = |d: usize| {
        let corners = cells.iter().map(|&cell| grid::corner(cell)[d]);
        corners.sum::<usize>() / cells.len().max(1) + CELL / 2
    };
    html! {
        g transform=(format!("translate({} {})", middle(0), middle(1))) {
            title { (turn) }
            (sign(mark))
            @if mark == Mark::Reading { text.answer dy="0.35em" { (turn.answer.to_string().replace(',', "")) } }
        }
    }
}

fn sign(mark: Mark) -> Markup {
    const CROSS: &str = "M-4,-4l8,8m0,-8l-8,8";
    html! {
        @match mark {
            Mark::Miss => circle.miss r="2.2" {},
            Mark::Hit => path.hit d=(CROSS) {},
            Mark::Sunk => { circle.sunk r="7.5" {} path.hit.on-sunk d=(CROSS) {} },
            Mark::Reading => {},
        }
    }
}

/// The outline of a shot. A claim has none.
pub(super) fn aim<G: Game>(picture: &dyn Picture<G>, choice: &Move<G>) -> Markup {
    html! { @if let Move::Shot(shot) = choice { (outline(&picture.shot_cells(*shot))) } }
}

/// An entry in the key to the signs.
fn keyed(sign: Markup, text: impl Render) -> Markup {
    html! { span { svg viewBox="-10 -10 20 20" aria-hidden="true" { (sign) } span { (text) } } }
}

/// The same for an outline of this `class`.
pub(super) fn keyed_outline(class: &str, text: impl Render) -> Markup {
    let sign = html! { g class=(class) { path d="M-8,-8h16v16h-16z" {} } };
    keyed(sign, text)
}

/// The entries for the signs of `turns`.
pub(super) fn keyed_marks<'a, G: Game>(
    picture: &dyn Picture<G>,
    turns: impl Iterator<Item = &'a Turn<G>>,
) -> Markup {
    let used: Vec<Mark> = turns.map(|turn| picture.mark(turn.answer)).collect();
    let names = [
        (Mark::Miss, "miss"),
        (Mark::Hit, "hit"),
        (Mark::Sunk, "sunk"),
    ];
    html! {
        @for (mark, text) in names { @if used.contains(&mark) { (keyed(sign(mark), text)) } }
    }
}
