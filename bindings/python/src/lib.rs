//! `fogbench._core`: the engine's public API as arrays and plain values. The package in `package/`
//! gives it its Python face, and `_core.pyi` there its types.

mod duel;
mod functions;
mod games;
mod hunts;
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
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("BotError", module.py().get_type::<work::BotError>())?;
    module.add_class::<rules::Rules>()?;
    module.add_class::<positions::Positions>()?;
    module.add_class::<hunts::Hunts>()?;
    module.add_class::<duel::Duel>()?;
    module.add_class::<runs::Run>()?;
    module.add_function(wrap_pyfunction!(runs::play, module)?)?;
    module.add_function(wrap_pyfunction!(runs::replay, module)?)?;
    module.add_function(wrap_pyfunction!(runs::compare, module)?)?;
    module.add_function(wrap_pyfunction!(runs::check_forgets, module)?)?;
    module.add_function(wrap_pyfunction!(studies::exploit, module)?)?;
    module.add_function(wrap_pyfunction!(studies::exploit_hider, module)?)?;
    module.add_function(wrap_pyfunction!(studies::analyse, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
