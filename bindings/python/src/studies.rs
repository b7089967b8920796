//! Studies of one seeker or hider.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};

use fogbench::{Analysis, Exploit, HiderExploit, Tournament};
use pyo3::prelude::*;

use crate::runs::{Request, serve};
use crate::tables::{Table, tables};
use crate::work::{PAUSE, lock};

/// The tables, the page, the folder, and the worst boards with their shots and the share solved.
type Found = (Vec<Table>, String, Option<PathBuf>, Vec<(String, f64, f64)>);

macro_rules! found {
    ($study:ident, $boards:expr) => {
        (
            tables($study.records()),
            $study.report(),
            $study.folder().map(Path::to_owned),
            $boards,
        )
    };
}

#[pyfunction]
pub fn exploit(py: Python<'_>, request: Request<'_>) -> PyResult<Found> {
    study(py, request, Tournament::exploit, |study: &Exploit| {
        let boards = study.boards().into_iter();
        let boards = boards.map(|bad| (bad.board().to_owned(), bad.shots(), bad.solve_rate()));
        found!(study, boards.collect())
    })
}

#[pyfunction]
pub fn exploit_hider(py: Python<'_>, request: Request<'_>) -> PyResult<Found> {
    let found = |study: &HiderExploit| found!(study, Vec::new());
    study(py, request, Tournament::exploit_hider, found)
}

#[pyfunction]
pub fn analyse(py: Python<'_>, request: Request<'_>) -> PyResult<Found> {
    let found = |study: &Analysis| found!(study, Vec::new());
    study(py, request, Tournament::analyse, found)
}

/// Does the `work`. If that raises after it has found something, the exception has it as `_found`.
fn study<T: 'static>(
    py: Python<'_>,
    request: Request<'_>,
    work: fn(&Tournament) -> fogbench::Result<T>,
    found: fn(&T) -> Found,
) -> PyResult<Found> {
    let (sender, findings) = mpsc::channel();
    let served = serve(py, request, move |tournament| {
        let ended = work(tournament).map(|study| found(&study));
        let partial = || ended.as_ref().err()?.findings().map(found);
        if let Some(kept) = ended.clone().ok().or_else(partial) {
            let _ = sender.send(kept);
        }
        ended
    });
    let (Err(error), findings) = (&served, Mutex::new(findings)) else {
        return served;
    };
    // A study saves nothing before its end, so only a second Ctrl-C gives up waiting for that.
    loop {
        match py.detach(|| lock(&findings).recv_timeout(PAUSE)) {
            Ok(found) => error.value(py).setattr("_found", found)?,
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => return served,
        }
    }
}
