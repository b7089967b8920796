//! Ctrl-C and a scheduler's SIGTERM, as a cancel and a deadline for the command to end.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};
use std::{process, thread};

use fogbench_games::lock;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::exit::Exit;
use super::terminal;
use crate::cancel::CancelHandle;

const POLL: Duration = Duration::from_millis(50);
/// The time that an interrupted command gets to save its last second and write its tables.
const TIME_TO_SAVE: Duration = Duration::from_millis(1500);

/// From now on a signal cancels the returned handle instead of ending the process.
pub(super) fn cancel_on_signal() -> &'static CancelHandle {
    static HANDLE: LazyLock<CancelHandle> = LazyLock::new(|| {
        let handle = CancelHandle::new();
        // SIGHUP is left alone, or `nohup` would no longer protect a run.
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, which a run survives too.
            let _ = signal_hook::flag::register(signal, Arc::clone(&handle.0));
        }
        handle
    });
    &HANDLE
}

/// Once started, it ends the process soon after a signal, even in a long move, a slow disk's sync
/// or a wait for a lock. That is safe, because a run folder survives a kill at any moment.
#[derive(Clone, Default)]
pub(super) struct Deadline(Arc<Mutex<Option<LastWords>>>);

struct LastWords {
    words: String,
    patience: Duration,
    /// The patience once there is something to save.
    time_to_save: Duration,
}

impl Deadline {
    /// For work that has nothing to save yet: a signal says `words` and exits at once.
    pub fn start(&self, words: String) {
        let (signal, deadline, patience) = (cancel_on_signal(), self.clone(), Duration::ZERO);
        *lock(&self.0) = Some(LastWords {
            words,
            patience,
            time_to_save: TIME_TO_SAVE,
        });
        let keep = move || {
            let mut noticed = None;
            loop {
                thread::sleep(POLL);
                let Some(last) = &*lock(&deadline.0) else {
                    return;
                };
                if signal.is_cancelled()
                    && noticed.get_or_insert_with(Instant::now).elapsed() >= last.patience
                {
                    terminal::tell(&last.words);
                    process::exit(Exit::Interrupted as i32);
                }
            }
        };
        // With no thread to spare the run cannot start either, and says so.
        let _ = thread::Builder::new().name("deadline".into()).spawn(keep);
    }

    /// From now on the command gets time to end by itself, and its last words are `new_words`.
    pub fn allow_saving(&self, new_words: Option<String>) {
        if let Some(last) = &mut *lock(&self.0) {
            last.patience = last.time_to_save;
            last.words = new_words.unwrap_or(std::mem::take(&mut last.words));
        }
    }

    /// Sets that time, for work that is saved only at its end.
    pub fn set_time_to_save(&self, time: Duration) {
        if let Some(last) = &mut *lock(&self.0) {
            last.time_to_save = time;
        }
    }

    /// Ends the watch, and returns the words that it would have said.
    pub fn end(&self) -> Option<String> {
        lock(&self.0).take().map(|last| last.words)
    }
}
