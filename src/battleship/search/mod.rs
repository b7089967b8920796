//! The look-ahead: shots chosen by a rule of thumb, by play-outs, or optimally.

mod cover;
mod layouts;
pub(super) mod lookahead;
mod merit;
mod optimal;
mod playout;
