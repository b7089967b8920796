//! Whether feedback pages have shown a run's boards. A run shares those with each that it reused.

use std::fs;
use std::path::{Path, PathBuf};

use fogbench_games::Result;

use super::layout::{FEEDBACK_FOLDER, holds_run};
use crate::store::files::disk;

/// Left when a page is written, since the pages themselves may be moved away.
const SHOWN_FILE: &str = ".boards-shown";
/// The folders of the runs that this one has its boards from, one a line.
const ORIGINS_FILE: &str = ".boards-from";

/// `run`, and the runs with the same boards that came before it.
fn with_origins(run: &Path) -> Vec<PathBuf> {
    let origins = fs::read_to_string(run.join(ORIGINS_FILE)).unwrap_or_default();
    let origins = origins
        .lines()
        .map(PathBuf::from)
        .filter(|it| holds_run(it));
    origins.chain(run.canonicalize()).collect()
}

pub(crate) fn note_reuse(run: &Path, reused: &Path) -> Result<()> {
    let lines = with_origins(reused).into_iter();
    let text = String::from_iter(lines.map(|folder| format!("{}\n", folder.display())));
    disk::write_whole(&run.join(ORIGINS_FILE), text.as_bytes())
}

pub(crate) fn note_shown(run: &Path) -> Result<()> {
    for origin in with_origins(run) {
        // An earlier run may be read-only, which is no reason to withhold a page.
        _ = disk::write_whole(&origin.join(SHOWN_FILE), b"");
    }
    disk::write_whole(&run.join(SHOWN_FILE), b"")
}

pub(crate) fn were_shown(run: &Path) -> bool {
    let has_sign = |run: &PathBuf| {
        [SHOWN_FILE, FEEDBACK_FOLDER]
            .iter()
            .any(|it| run.join(it).exists())
    };
    with_origins(run).iter().any(has_sign)
}
