//! Unpacks and builds each submission once, into temporary folders, so that the entrant's stays as it came.

use std::collections::HashMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::thread;

use fogbench_games::{Error, ErrorKind, Result, lock};
use tempfile::TempDir;

type Build = Arc<OnceLock<Result<Arc<TempDir>>>>;

/// One for each CPU: thirty compilers at once would run the machine out of memory.
static SLOTS: LazyLock<Vec<Mutex<()>>> = LazyLock::new(|| {
    let cpus = thread::available_parallelism().map_or(1, NonZero::get);
    (0..cpus).map(|_| Mutex::default()).collect()
});

/// The builds for one game, by their sources.
#[derive(Default)]
pub(crate) struct Builds(Mutex<HashMap<PathBuf, Build>>);

impl Builds {
    /// The folder that `build` has filled from `source`, a file or a folder.
    pub(super) fn built(
        &self,
        source: &Path,
        build: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<Arc<TempDir>> {
        static BEGUN: AtomicUsize = AtomicUsize::new(0);
        let once = Arc::clone(lock(&self.0).entry(source.to_owned()).or_default());
        let make = || {
            let _slot = lock(&SLOTS[BEGUN.fetch_add(1, Ordering::Relaxed) % SLOTS.len()]);
            let folder = TempDir::with_prefix("fogbench-build-").map_err(|error| {
                let message = format!("cannot make a folder to build in: {error}; set TMPDIR");
                Error::new(message).with_kind(ErrorKind::Shortage)
            })?;
            build(folder.path()).map(|()| Arc::new(folder))
        };
        once.get_or_init(make).clone()
    }
}
