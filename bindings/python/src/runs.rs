//! Tournaments, solo runs and comparisons.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use fogbench::{CancelHandle, Comparison, Criterion, Event, Results, Tournament};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::functions::{Call, Caller, strategies};
use crate::games::Either;
use crate::positions::Positions;
use crate::work::{PAUSE, lock, raised};

/// How long a stopped run may take to save what it has played.
const STOPPING_TIME: Duration = Duration::from_millis(1500);

#[pyclass(frozen, module = "fogbench._core")]
pub struct Run(Results);

#[pymethods]
impl Run {
    #[new]
    fn open(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        py.detach(|| Results::open(folder))
            .map(Self)
            .map_err(raised)
    }

    fn folder(&self) -> Option<PathBuf> {
        self.0.folder().map(PathBuf::from)
    }

    fn tables(&self) -> Vec<(&'static str, String)> {
        self.0.tables()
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
pub fn play(py: Python<'_>, settings: &Bound<'_, PyDict>, is_solo: bool) -> PyResult<Run> {
    let play = if is_solo {
        Tournament::solo
    } else {
        Tournament::run
    };
    serve(py, settings, play).map(Run)
}

/// The game, the verdict, the rounds, the win rate with its bounds, and the seed.
type Verdict = (String, Option<bool>, u64, f64, f64, f64, u64);

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    settings: &Bound<'_, PyDict>,
    test: (f64, f64, f64, f64, u64),
) -> PyResult<Vec<Verdict>> {
    let mut criterion = Criterion::default();
    (
        criterion.elo0,
        criterion.elo1,
        criterion.alpha,
        criterion.beta,
        criterion.max_rounds,
    ) = test;
    let comparisons = serve(py, settings, move |tournament| {
        tournament.compare(&criterion)
    })?;
    let verdict = |seen: &Comparison| {
        let (low, high) = seen.win_interval().into_inner();
        (
            seen.game().to_owned(),
            seen.is_stronger(),
            seen.rounds(),
            seen.win_rate(),
            low,
            high,
            seen.seed(),
        )
    };
    Ok(comparisons.iter().map(verdict).collect())
}

#[pyfunction]
pub fn check_forgets(py: Python<'_>, settings: &Bound<'_, PyDict>) -> PyResult<()> {
    serve(py, settings, Tournament::check_forgets)
}

/// Has the engine `play` on another thread, while this one makes the calls into Python.
pub fn serve<T: Send + 'static>(
    py: Python<'_>,
    settings: &Bound<'_, PyDict>,
    play: impl FnOnce(&Tournament) -> fogbench::Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, calls), cancel) = (mpsc::channel(), CancelHandle::new());
    let mut tournament = Tournament::new().cancel_with(&cancel);
    let threads = settings.get_item("threads")?;
    let caller = Caller {
        calls: sender,
        has_one_worker: threads.is_some_and(|threads| threads.eq(1).unwrap_or(false)),
    };
    for (name, value) in settings {
        tournament = set(tournament, name.extract()?, &value, &caller)?;
    }
    drop(caller);
    // The calls end when the tournament is dropped.
    let engine = thread::Builder::new().spawn(move || play(&tournament));
    let engine =
        engine.map_err(|error| PyOSError::new_err(format!("cannot start a thread: {error}")))?;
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
    played
        .map_err(|_| PyRuntimeError::new_err("the engine failed"))?
        .map_err(raised)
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

/// Applies one setting by the method of its name.
fn set(
    tournament: Tournament,
    name: String,
    value: &Bound<'_, PyAny>,
    caller: &Caller,
) -> PyResult<Tournament> {
    let time = || {
        let time = Duration::try_from_secs_f64(value.extract()?);
        time.map_err(|_| {
            PyValueError::new_err(format!("`{name}` must be a number of seconds above 0"))
        })
    };
    let texts = || value.extract::<Vec<String>>().map(Vec::into_iter);
    let paths = || value.extract::<Vec<PathBuf>>().map(Vec::into_iter);
    Ok(match name.as_str() {
        "games" => texts()?.fold(tournament, Tournament::game),
        "hiders" => texts()?.fold(tournament, Tournament::hider),
        "bots" => {
            let bots = value.extract::<Vec<(Option<String>, String, String)>>()?;
            bots.iter().fold(
                tournament,
                |tournament, (label, spec, params)| match label {
                    Some(label) => tournament.bot_as(label, spec, params),
                    None => tournament.bot(spec),
                },
            )
        }
        "players" => value
            .try_iter()?
            .try_fold(tournament, |tournament, player| {
                let player = player?;
                let battleship = strategies(&player, caller, |batch| {
                    Positions(Either::Battleship(batch))
                })?;
                let lap = strategies(&player, caller, |batch| Positions(Either::Lap(batch)))?;
                let tournament = battleship.into_iter().fold(tournament, Tournament::with);
                PyResult::Ok(lap.into_iter().fold(tournament, Tournament::with))
            })?,
        "warn" => {
            let (warn, caller) = (Arc::new(value.clone().unbind()), caller.clone());
            tournament.observe(move |event| {
                if let Event::Warning(text) = event {
                    let (warn, text) = (Arc::clone(&warn), text.to_owned());
                    let _ = caller.ask(move |py| warn.call1(py, (text,)).map(drop));
                }
            })
        }
        "rounds" => tournament.rounds(value.extract()?),
        "hunts" => tournament.hunts(value.extract()?),
        "samples" => tournament.samples(value.extract()?),
        "against" => tournament.against(value.extract::<String>()?),
        "seed" => tournament.seed(value.extract()?),
        "threads" => tournament.threads(value.extract()?),
        "move_time" => tournament.move_time(time()?),
        "start_time" => tournament.start_time(time()?),
        "end_time" => tournament.end_time(time()?),
        "memory" => tournament.memory(value.extract()?),
        "sandbox" => tournament.sandbox(value.extract()?),
        "sandbox_read" => paths()?.fold(tournament, Tournament::sandbox_read),
        "fair" => tournament.fair(value.extract()?),
        "keep_going" => tournament.keep_going(value.extract()?),
        "config" => tournament.config(value.extract::<PathBuf>()?),
        "bots_from" => tournament.bots_from(value.extract::<PathBuf>()?),
        "out" => tournament.out(value.extract::<PathBuf>()?),
        "anchor" => texts()?.fold(tournament, Tournament::anchor),
        "reuse" => tournament.reuse(value.extract::<PathBuf>()?),
        "resume" => tournament.resume(value.extract()?),
        "summary_only" => tournament.summary_only(value.extract()?),
        "each_hunt" => tournament.each_hunt(value.extract()?),
        "boards" => tournament.boards(value.extract::<PathBuf>()?),
        "share_boards" => tournament.share_boards(),
        "exact" if value.extract()? => tournament.exact(),
        _ => tournament,
    })
}
