//! The version of the stored formats.

use crate::{Error, Result, bail};

/// The version of the format of run folders and saved games. A release opens this one and all before it. Adding a
/// key that older releases can read past does not raise it.
pub const FORMAT: u32 = 1;

/// Refuses a stored file whose `format` this release cannot know.
pub fn check_format(format: i64) -> Result<()> {
    if format > FORMAT.into() {
        let fault = format!(
            "it has format {format}, but fogbench {} reads only up to format {FORMAT}; \
             install a later fogbench",
            env!("CARGO_PKG_VERSION")
        );
        Err(Error::new(fault).with_flaw("later", &[]))
    } else if format < 1 {
        bail!("there is no format {format}")
    } else {
        Ok(())
    }
}
