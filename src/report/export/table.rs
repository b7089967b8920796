//! One of the report's tables as plain text.

use super::dom::{Node, all, is, text};

pub(super) struct Table {
    pub heading: String,
    pub caption: String,
    /// The headings, and then a row for each bot.
    pub rows: Vec<Vec<Cell>>,
}

pub(super) struct Cell {
    pub text: String,
    /// Whether it holds figures, not a heading or a name.
    pub is_figure: bool,
    pub is_italic: bool,
}

impl Table {
    /// Without its bars, which are a chart of their own.
    pub fn read(table: Node<'_>, heading: &str, caption: &str) -> Self {
        let cell = |cell: Node<'_>| Cell {
            text: text(cell),
            is_figure: is(cell, "td"),
            is_italic: is(cell, ".close"),
        };
        let row = |row: Node<'_>| {
            row.children()
                .filter(|&c| !is(c, ".bar"))
                .map(cell)
                .collect()
        };
        Self {
            heading: heading.to_owned(),
            caption: caption.to_owned(),
            rows: all(table, "tr").map(row).collect(),
        }
    }

    /// By column, whether it is set to the right.
    pub fn is_right(&self) -> Vec<bool> {
        let cells = self.rows.last().into_iter().flatten();
        cells.map(|cell| cell.is_figure).collect()
    }
}
