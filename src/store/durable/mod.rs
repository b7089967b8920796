//! What lets a run be stopped at any moment, go on, or be played in shards.

pub(crate) mod early_blocks;
pub(super) mod extent;
pub(crate) mod journal;
pub(crate) mod merge;
pub(crate) mod progress;
pub(crate) mod recovery;
pub(crate) mod shard;
pub(super) mod soundness;
