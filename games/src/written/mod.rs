//! Boards and moves as people write them: drawn, saved from a spreadsheet, or printed by a program.
//!
//! Text is passed over only if it cannot be part of a board or a move, or if `# ` marks it as a
//! comment. All else is read, or refused.
//!
//! Bots and stored runs keep to the one form of [`Game::parse_board`](super::Game::parse_board).

mod boards;
mod grid;
pub mod moves;
mod remarks;
mod row;
pub mod table;

pub use boards::{read_board, read_boards};
pub use remarks::without_remark;
pub use row::rows_typed;
