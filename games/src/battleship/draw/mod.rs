//! The uniform draw of a board.

pub(super) mod dealer;
pub(super) mod listing;
mod room;
