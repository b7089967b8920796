//! Studies of one seeker: the boards on which it does worst, and the moves at which it loses shots.

pub(super) mod analyse;
pub(crate) mod desk;
mod door;
pub(super) mod exploit;
pub(crate) mod findings;
pub(super) mod knowledge;
