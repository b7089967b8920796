//! Battleship in the bot protocol.

use std::fmt::Write;

use super::{Answer, Battleship, Hit};
use crate::Cell;
use crate::rules::extras::Wire;

impl Wire<Self> for Battleship {
    fn rules(&self) -> String {
        let (width, height) = (self.size().width(), self.size().height());
        let fleet = format!("{:?}", self.fleet()).replace(' ', "");
        let (touch, shape, sunk) = (self.touch(), self.shape(), self.sunk());
        let hit = match self.hit() {
            Hit::Pass => "",
            Hit::Again => r#","hit":"again""#,
        };
        format!(
            r#"{{"width":{width},"height":{height},"fleet":{fleet},"touch":"{touch}","shape":"{shape}","sunk":"{sunk}"{hit}}}"#
        )
    }

    fn cell_of(&self, shot: Cell) -> Cell {
        shot
    }

    fn shot_at(&self, cell: Cell) -> Cell {
        cell
    }

    fn write_answer(&self, answer: Answer, out: &mut String) {
        out.push_str(match answer {
            Answer::Miss => r#""miss""#,
            Answer::Hit => r#""hit""#,
            Answer::Sunk(_) => r#""sunk""#,
        });
        if let Answer::Sunk(Some(length)) = answer {
            let _ = write!(out, r#","length":{length}"#);
        }
    }
}
