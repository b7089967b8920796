//! The engine's errors as Python's, and long work that Ctrl-C can stop.

use std::cell::RefCell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use fogbench::{Error, ErrorKind};
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(fogbench, BotError, PyRuntimeError, "A bot broke.");

/// How often Python gets to look for a signal.
pub const PAUSE: Duration = Duration::from_millis(50);

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

thread_local! {
    /// What a signal's handler raised while the engine was at work, until that work has ended.
    static INTERRUPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Lets Python handle its signals, and says whether that has raised an exception.
pub fn is_interrupted() -> bool {
    let raised = INTERRUPTION.take();
    INTERRUPTION.set(raised.or_else(|| Python::attach(|py| py.check_signals().err())));
    INTERRUPTION.with_borrow(Option::is_some)
}

/// Keeps an exception that must pass through the engine, for [`raised`] to give back.
pub fn interrupted_by(exception: PyErr) -> Error {
    INTERRUPTION.set(Some(exception));
    Error::new("cancelled").with_kind(ErrorKind::Cancelled)
}

pub fn raised(error: Error) -> PyErr {
    if let Some(interruption) = INTERRUPTION.take() {
        return interruption;
    }
    match error.kind() {
        ErrorKind::BotBroke => BotError::new_err(error.to_string()),
        ErrorKind::Shortage => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// Does `work` for each number under `count`, while other Python threads run.
pub fn for_each(
    py: Python<'_>,
    count: usize,
    mut work: impl FnMut(usize) -> PyResult<()> + Send,
) -> PyResult<()> {
    let mut left = 0..count;
    while !left.is_empty() {
        py.detach(|| {
            let clock = Instant::now();
            let due = std::iter::from_fn(|| (clock.elapsed() < PAUSE).then(|| left.next())?);
            due.into_iter().try_for_each(&mut work)
        })?;
        py.check_signals()?;
    }
    Ok(())
}

pub fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<JoinHandle<T>> {
    let thread = thread::Builder::new().spawn(work);
    thread.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))
}

/// Waits for `work` that cannot be stopped. After Ctrl-C it is left to end by itself.
pub fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> fogbench::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, result) = mpsc::channel();
    spawn(move || drop(sender.send(work())))?;
    let result = Mutex::new(result);
    loop {
        match py.detach(|| lock(&result).recv_timeout(PAUSE)) {
            Ok(result) => return result.map_err(raised),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(_) => return Err(PyRuntimeError::new_err("the engine failed")),
        }
    }
}

/// Refuses work whose results, in bytes the product of `factors`, could never fit in memory.
pub fn check_room(factors: &[usize]) -> PyResult<()> {
    // An allocation that nothing looks at may be optimised away.
    room::<u8>(factors).map(|room| drop(std::hint::black_box(room)))
}

/// An array of this `shape`. One that is too large raises, where Rust would abort.
pub fn zeros<T: Clone + Default>(shape: &[usize]) -> PyResult<Vec<T>> {
    let (mut values, count) = room(shape)?;
    values.resize(count, T::default());
    Ok(values)
}

fn room<T>(shape: &[usize]) -> PyResult<(Vec<T>, usize)> {
    let mut sides = shape.iter();
    let count = sides.try_fold(1, |count: usize, &side| count.checked_mul(side));
    let mut values = Vec::new();
    let count = count.filter(|&count| values.try_reserve_exact(count).is_ok());
    let too_large = || PyMemoryError::new_err("the result is too large; ask for less");
    Ok((values, count.ok_or_else(too_large)?))
}

pub fn array<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    values.into_pyarray(py).reshape(shape)
}

/// Take it only while detached from Python, or two threads could wait for each other.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
