//! The uniform draw of a board.

pub(super) mod dealer;
mod listing;
mod room;
