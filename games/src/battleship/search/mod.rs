//! The look-ahead: shots chosen by a rule of thumb, by play-outs, or optimally.

pub(super) mod cover;
mod layouts;
pub(super) mod lookahead;
mod merit;
pub(super) mod optimal;
mod playout;
