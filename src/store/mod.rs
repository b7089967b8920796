//! Run folders: the plan of a run, its rows as they are played, and its summaries.

pub(crate) mod baseline;
pub(crate) mod cells;
pub(crate) mod difference;
pub(crate) mod disk;
pub(crate) mod entrant;
mod extent;
pub(crate) mod fingerprint;
pub(crate) mod folder;
pub(crate) mod journal;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod merge;
pub(crate) mod plan;
pub(crate) mod progress;
pub(crate) mod recovery;
pub(crate) mod rows;
pub(crate) mod shard;
pub(crate) mod shell;
mod soundness;
pub(crate) mod summary;
mod tables;
pub(crate) mod tallies;
pub(crate) mod text_file;
mod timing;

use crate::error::{Result, bail};

/// The version of the run folder's format. A release opens this one and all before it. Adding a
/// key that older releases can read past does not raise it.
pub(crate) const FORMAT: u32 = 1;

/// Refuses a stored file whose `format` this release cannot know.
pub(crate) fn check_format(format: i64) -> Result<()> {
    if format > FORMAT.into() {
        bail!(
            "it has format {format}, but fogbench {} reads only up to format {FORMAT}; \
             install a later fogbench",
            env!("CARGO_PKG_VERSION")
        )
    } else if format < 1 {
        bail!("there is no format {format}")
    } else {
        Ok(())
    }
}
