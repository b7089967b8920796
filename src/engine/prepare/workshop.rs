//! Unpacks and builds each submission once, into temporary folders, so that the entrant's stays as it came.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use fogbench_games::{Error, ErrorKind, Result, lock};
use tempfile::TempDir;

type Build = Arc<OnceLock<Result<Arc<TempDir>>>>;

/// The builds for one game.
pub(crate) struct Workshop {
    builds: Mutex<HashMap<PathBuf, Build>>,
    /// One for each CPU: thirty compilers at once would run the machine out of memory.
    benches: Vec<Mutex<()>>,
    next_bench: AtomicUsize,
}

impl Default for Workshop {
    fn default() -> Self {
        let cpus = thread::available_parallelism().map_or(1, NonZero::get);
        Self {
            builds: Mutex::default(),
            benches: (0..cpus).map(|_| Mutex::default()).collect(),
            next_bench: AtomicUsize::new(0),
        }
    }
}

impl Workshop {
    /// The folder that `build` has filled from `source`, a file or a folder.
    pub(super) fn built(
        &self,
        source: &Path,
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Arc<TempDir>> {
        let once = Arc::clone(lock(&self.builds).entry(source.to_owned()).or_default());
        let make = || {
            let turn = self.next_bench.fetch_add(1, Ordering::Relaxed);
            let _bench = lock(&self.benches[turn % self.benches.len()]);
            let folder = TempDir::with_prefix("fogbench-build-").map_err(|error| {
                let message = format!("cannot make a folder to build in: {error}; set TMPDIR");
                Error::new(message).with_kind(ErrorKind::Shortage)
            })?;
            build(folder.path()).map(|()| Arc::new(folder))
        };
        once.get_or_init(make).clone()
    }
}
