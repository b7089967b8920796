//! Boards and moves as people write them: drawn, saved from a spreadsheet, or printed by a program.
//!
//! Bots and stored runs keep to the one form of [`Game::parse_board`](super::Game::parse_board).

mod boards;
mod grid;
pub(crate) mod moves;
mod row;

pub(crate) use boards::{read_board, read_boards};
pub(crate) use row::{rows_typed, without_remark};
