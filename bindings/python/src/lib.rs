//! `fogbench._core`: the engine's public API as arrays and plain values. The package in `package/`
//! gives it its Python face, and `_core.pyi` there its types.

mod duel;
mod functions;
mod games;
mod hunts;
mod lessons;
mod positions;
mod rules;
mod runs;
mod shared;
mod sources;
mod studies;
mod tables;
mod work;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit code.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let exit = py.detach(|| fogbench::App::new().run_with(arguments));
    (0..=u8::MAX)
        .find(|&code| ExitCode::from(code) == exit)
        .unwrap_or(1)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::runs::{Run, check_forgets, compare, play, replay};
    #[pymodule_export]
    use crate::studies::{analyse, exploit, exploit_hider};
    #[pymodule_export]
    use crate::{
        duel::Duel, hunts::Hunts, main, positions::Positions, rules::Rules, work::BotError,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
