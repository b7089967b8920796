//! Boards, windows and answers, with their geometry and text forms.

pub(super) mod board;
pub(super) mod geometry;
pub(super) mod text;
pub(super) mod window;
