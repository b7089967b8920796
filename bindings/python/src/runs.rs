//! Tournaments, solo runs and comparisons.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use fogbench::{CancelHandle, Criterion, Event, Results, Seat, Tournament, Wanted};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::functions::{Call, Caller, strategies};
use crate::games::Either;
use crate::positions::Positions;
use crate::tables::{Table, tables};
use crate::work::{PAUSE, lock, raised, spawn};

/// How long a stopped run may take to save what it has played.
const STOPPING_TIME: Duration = Duration::from_millis(1500);

/// A `fogbench._runs.Request`.
#[derive(FromPyObject)]
pub struct Request<'py> {
    json: String,
    players: Vec<Bound<'py, PyAny>>,
    has_one_worker: bool,
    warn: Py<PyAny>,
}

impl Request<'_> {
    /// Its players and its warnings are called through `calls`.
    fn tournament(self, calls: Sender<Call>) -> PyResult<Tournament> {
        let caller = Caller {
            calls: Some(calls),
            has_one_worker: self.has_one_worker,
        };
        let mut tournament = Tournament::new().settings(&self.json);
        for player in &self.players {
            let battleship = strategies(player, &caller, |it| Positions(Either::Battleship(it)))?;
            let lap = strategies(player, &caller, |it| Positions(Either::Lap(it)))?;
            tournament = battleship.into_iter().fold(tournament, Tournament::with);
            tournament = lap.into_iter().fold(tournament, Tournament::with);
        }
        let warn = Arc::new(self.warn);
        Ok(tournament.observe(move |event| {
            if let Event::Warning(text) = event {
                let (warn, text) = (Arc::clone(&warn), text.to_owned());
                let _ = caller.ask(move |py| warn.call1(py, (text,)).map(drop));
            }
        }))
    }
}

#[pyclass(frozen, module = "fogbench._core")]
pub struct Run(Results);

#[pymethods]
impl Run {
    #[new]
    fn open(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        let results = py.detach(|| Results::open(folder));
        results.map(Self).map_err(raised)
    }

    fn folder(&self) -> Option<PathBuf> {
        self.0.folder().map(PathBuf::from)
    }

    fn tables(&self) -> Vec<Table> {
        tables(self.0.records())
    }

    fn report(&self) -> String {
        self.0.report()
    }

    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn reused_hunts(&self) -> u64 {
        self.0.reused_hunts()
    }

    fn export(&self, py: Python<'_>, folder: PathBuf) -> PyResult<Vec<PathBuf>> {
        py.detach(|| self.0.export(folder)).map_err(raised)
    }
}

#[pyfunction]
pub fn play(py: Python<'_>, request: Request<'_>, is_solo: bool) -> PyResult<Run> {
    let played = match is_solo {
        true => serve(py, request, Tournament::solo),
        false => serve(py, request, Tournament::run),
    };
    played.map(Run)
}

#[pyfunction]
pub fn replay(
    py: Python<'_>,
    folder: PathBuf,
    place: (u64, Option<u32>),
    bots: Vec<String>,
    game: Option<&str>,
    hider: Option<&str>,
    seat: Option<usize>,
) -> PyResult<String> {
    let (round, number) = place;
    let wanted = Wanted {
        folder: &folder,
        game,
        round,
        number,
        bots: &bots,
        hider,
        seat: seat.and_then(|seat| Seat::BOTH.get(seat).copied()),
    };
    py.detach(|| wanted.text()).map_err(raised)
}

/// Returns an object of JSON for each game.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    request: Request<'_>,
    test: (f64, f64, f64, f64, u64),
) -> PyResult<Vec<String>> {
    let mut criterion = Criterion::default();
    let (elo0, elo1, alpha, beta, max_rounds) = test;
    (criterion.elo0, criterion.elo1) = (elo0, elo1);
    (criterion.alpha, criterion.beta) = (alpha, beta);
    criterion.max_rounds = max_rounds;
    let comparisons = serve(py, request, move |it| it.compare(&criterion))?;
    let objects = comparisons.iter().map(|it| it.to_json().to_string());
    Ok(objects.collect())
}

#[pyfunction]
pub fn check_forgets(py: Python<'_>, request: Request<'_>) -> PyResult<()> {
    serve(py, request, Tournament::check_forgets)
}

/// Has the engine `play` on another thread, while this one makes the calls into Python.
pub fn serve<T: Send + 'static>(
    py: Python<'_>,
    request: Request<'_>,
    play: impl FnOnce(&Tournament) -> fogbench::Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, calls), cancel) = (mpsc::channel(), CancelHandle::new());
    let tournament = request.tournament(sender)?.cancel_with(&cancel);
    // The calls end when the tournament is dropped.
    let engine = spawn(move || play(&tournament))?;
    let calls = Mutex::new(calls);
    if let Err(error) = answer(py, &calls, &cancel) {
        drop(calls);
        py.detach(|| {
            // Only the preparing of a slow bot cannot be stopped, and it then ends by itself.
            let clock = Instant::now();
            while !engine.is_finished() && clock.elapsed() < STOPPING_TIME {
                thread::sleep(Duration::from_millis(2));
            }
        });
        return Err(error);
    }
    let played = py.detach(|| engine.join());
    let played = played.map_err(|_| PyRuntimeError::new_err("the engine failed"))?;
    played.map_err(raised)
}

fn answer(py: Python<'_>, calls: &Mutex<Receiver<Call>>, cancel: &CancelHandle) -> PyResult<()> {
    loop {
        let answered = match py.detach(|| lock(calls).recv_timeout(PAUSE)) {
            Ok(call) => call(py, cancel),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        answered
            .and_then(|()| py.check_signals())
            .inspect_err(|_| cancel.cancel())?;
    }
}
