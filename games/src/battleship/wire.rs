//! Battleship in the bot protocol.

use std::fmt::Write;

use super::{Answer, Battleship};
use crate::Cell;
use crate::rules::extras::Wire;

impl Wire<Self> for Battleship {
    fn rules(&self) -> String {
        let (width, height) = (self.size().width(), self.size().height());
        let fleet = format!("{:?}", self.fleet()).replace(' ', "");
        let (touch, shape, sunk) = (self.touch(), self.shape(), self.sunk());
        let customs = self
            .customs()
            .map(|(key, it)| format!(r#","{key}":"{it}""#));
        let customs = String::from_iter(customs);
        format!(
            r#"{{"width":{width},"height":{height},"fleet":{fleet},"touch":"{touch}","shape":"{shape}","sunk":"{sunk}"{customs}}}"#
        )
    }

    fn cell_of(&self, shot: Cell) -> Cell {
        shot
    }

    fn shot_at(&self, cell: Cell) -> Cell {
        cell
    }

    fn write_answer(&self, answer: Answer, out: &mut String) {
        out.push_str(match answer.plain() {
            Answer::Miss => r#""miss""#,
            Answer::Sunk(_) => r#""sunk""#,
            _ => r#""hit""#,
        });
        if let Answer::Sunk(Some(length)) = answer.plain() {
            let _ = write!(out, r#","length":{length}"#);
        }
        if let Some(wreck) = answer.wreck() {
            let cells = Vec::from_iter(wreck.iter().map(|it| format!("[{},{}]", it.x(), it.y())));
            let _ = write!(out, r#","cells":[{}]"#, cells.join(","));
        }
        if let Some(ship) = answer.ship() {
            let _ = write!(out, r#","ship":{ship}"#);
        }
    }
}
