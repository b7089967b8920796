//! The handle by which work is stopped from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fogbench_games::{Error, ErrorKind, Result};

/// Stops a [`Tournament`](crate::Tournament) from any thread. Its clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(pub(crate) Arc<AtomicBool>);

impl CancelHandle {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for a stop, now and in every later run that has this handle. It does not wait.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether a stop has been asked for.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The error that ends cancelled work, once a stop has been asked for.
    pub(crate) fn check(&self) -> Result<()> {
        match self.is_cancelled() {
            true => Err(Error::new("cancelled").with_kind(ErrorKind::Cancelled)),
            false => Ok(()),
        }
    }
}
