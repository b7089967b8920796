//! Studies of one seeker or hider.

use std::path::{Path, PathBuf};

use fogbench::Tournament;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::runs::serve;

/// The tables, the page, the folder, and the worst boards with their shots.
type Found = (
    Vec<(&'static str, String)>,
    String,
    Option<PathBuf>,
    Vec<(String, f64)>,
);

macro_rules! found {
    ($study:ident, $boards:expr) => {
        (
            $study.tables(),
            $study.report(),
            $study.folder().map(Path::to_owned),
            $boards,
        )
    };
}

#[pyfunction]
pub fn exploit(py: Python<'_>, settings: &Bound<'_, PyDict>) -> PyResult<Found> {
    let study = serve(py, settings, Tournament::exploit)?;
    let boards = study
        .boards()
        .into_iter()
        .map(|bad| (bad.board().to_owned(), bad.shots()));
    Ok(found!(study, boards.collect()))
}

#[pyfunction]
pub fn exploit_hider(py: Python<'_>, settings: &Bound<'_, PyDict>) -> PyResult<Found> {
    serve(py, settings, Tournament::exploit_hider).map(|study| found!(study, Vec::new()))
}

#[pyfunction]
pub fn analyse(py: Python<'_>, settings: &Bound<'_, PyDict>) -> PyResult<Found> {
    serve(py, settings, Tournament::analyse).map(|study| found!(study, Vec::new()))
}
