//! The frame of a board on a page: column letters, row numbers and the places of the cells.

use fogbench_games::{Cell, Size, column_letter};
use maud::{Markup, html};

/// The side of a cell, in the picture's units.
pub(super) const CELL: usize = 20;

/// The top left corner of `cell`.
pub(super) fn corner(cell: Cell) -> [usize; 2] {
    [cell.x() * CELL, cell.y() * CELL]
}

/// A board of `size` with `content` drawn on it.
pub(super) fn board(size: Size, description: &str, content: Markup) -> Markup {
    // A picture is as wide on the page whatever its columns, so its letters grow with them. A
    // narrow board is drawn as part of a square one, or it would be very tall.
    let columns = size.width().max(size.height());
    let letters = (columns as f64 * 1.3).min(17.0);
    let margin = (letters * 1.6).ceil() as usize;
    let [width, height] = [columns, size.height()].map(|cells| margin + cells * CELL + 2);
    let frame = format!("-{margin} -{margin} {width} {height}");
    html! {
        svg.board viewBox=(frame) role="img" aria-label=(description) {
            g.tick font-size=(format!("{letters:.1}")) {
                @for x in 0..size.width() {
                    text x=(x * CELL + CELL / 2) y="-0.45em" text-anchor="middle" {
                        (column_letter(x))
                    }
                }
                @for y in 0..size.height() {
                    text x="-0.4em" y=(y * CELL + CELL / 2) dy="0.35em" text-anchor="end" {
                        (y + 1)
                    }
                }
            }
            (content)
        }
    }
}
