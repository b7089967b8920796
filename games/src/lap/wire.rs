//! LAP in the bot protocol.

use std::fmt::Write;

use super::{Answer, Lap, Window};
use crate::Cell;
use crate::rules::extras::Wire;

impl Wire<Self> for Lap {
    fn rules(&self) -> String {
        let (width, height) = (self.size().width(), self.size().height());
        let (regions, claims) = (self.regions(), self.claims());
        format!(r#"{{"width":{width},"height":{height},"regions":{regions},"claims":"{claims}"}}"#)
    }

    fn cell_of(&self, shot: Window) -> Cell {
        shot.top_left()
    }

    fn shot_at(&self, cell: Cell) -> Window {
        Window::new(cell)
    }

    fn write_answer(&self, answer: Answer, out: &mut String) {
        let _ = write!(out, "[{answer}]");
    }
}
