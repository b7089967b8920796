//! The version of the stored formats.

use fogbench_games::{Result, bail};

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
