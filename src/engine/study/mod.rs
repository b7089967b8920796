//! Studies of one seeker: the boards on which it does worst, and the moves at which it loses shots.

pub(super) mod analyse;
pub(crate) mod context;
pub(super) mod exploit;
pub(super) mod exploit_hider;
pub(crate) mod findings;
mod grades;
mod methods;
mod stored_hunts;
