//! Ctrl-C and a scheduler's SIGTERM, as a flag that runs look at and a deadline that they keep.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Exit, terminal};

const POLL: Duration = Duration::from_millis(50);
/// The time that an interrupted run gets to save its last second and write its tables.
const TIME_TO_SAVE: Duration = Duration::from_millis(1500);

/// From now on a signal sets the returned flag instead of ending the process.
pub(super) fn watch() -> &'static AtomicBool {
    static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let flag = Arc::default();
        // SIGHUP is left alone, or `nohup` would no longer protect a run.
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the process, which a run survives too.
            let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
        }
        flag
    });
    &INTERRUPTED
}

/// While it lives, an interrupt ends the process soon, even in a long copy, a slow disk's sync or
/// a wait for a lock. That is safe, because a run folder survives a kill at any moment.
pub(super) struct Deadline(Sender<Farewell>);

struct Farewell {
    words: String,
    patience: Duration,
}

impl Deadline {
    /// For work that has nothing to save: an interrupt says `words` and exits at once.
    pub fn start(words: String) -> Self {
        let (interrupted, (sender, updates)) = (watch(), mpsc::channel());
        let mut farewell = Farewell {
            words,
            patience: Duration::ZERO,
        };
        let mut noticed = None;
        let keep = move || {
            loop {
                match updates.recv_timeout(POLL) {
                    Ok(update) => farewell = update,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) if interrupted.load(Ordering::Relaxed) => {
                        if noticed.get_or_insert_with(Instant::now).elapsed() >= farewell.patience {
                            terminal::tell(&farewell.words);
                            process::exit(Exit::Interrupted as i32);
                        }
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                }
            }
        };
        // With no thread to spare the run cannot start either, and says so.
        let _ = thread::Builder::new().name("deadline".into()).spawn(keep);
        Self(sender)
    }

    /// From now on the command gets time to end by itself; if it does not, `words` are said.
    pub fn allow_saving(&self, words: String) {
        let patience = TIME_TO_SAVE;
        let _ = self.0.send(Farewell { words, patience });
    }
}
