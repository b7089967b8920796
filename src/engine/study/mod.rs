//! Studies of one seeker: the boards on which it does worst, and the moves at which it loses shots.

pub(super) mod analyse;
pub(super) mod desk;
mod door;
pub(super) mod exploit;
pub(crate) mod findings;
