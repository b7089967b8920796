//! The engine's observer: it shows events in the terminal.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use fogbench_games::{Error, ErrorKind, Result, lock};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::Exit;
use super::interrupt::{self, Deadline};
use super::{terminal, wording};
use crate::engine::comparison::Comparison;
use crate::engine::events::Event;
use crate::engine::tournament::Tournament;

/// A comparison that has no bar gets a line at each doubling of its rounds, from this many on.
const FIRST_LOGGED_ROUND: u64 = 32;

/// Any other work gets one after this long, and at each doubling of that up to [`LONGEST_SILENCE`].
const FIRST_LOGGED_TIME: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Default)]
pub(super) struct Console {
    state: Arc<Mutex<State>>,
    pub deadline: Deadline,
}

#[derive(Default)]
pub(super) struct State {
    /// Whether progress is left out.
    pub is_quiet: bool,
    /// It clears itself when it is dropped.
    bar: Option<ProgressBar>,
    /// The age of the bar at the last line that stood in for it.
    logged_at: Duration,
    /// A failure to print, which ends the command once the engine returns.
    fault: Option<Error>,
}

impl Console {
    pub fn observe(&self, tournament: Tournament) -> Tournament {
        let console = self.clone();
        tournament.observe(move |event| console.show(event))
    }

    /// Has Ctrl-C stop `tournament` cleanly, with these last `words` until it has a folder.
    pub fn interruptible(&self, tournament: Tournament, words: String) -> Tournament {
        self.deadline.start(words);
        tournament.cancel_with(interrupt::cancel_on_signal())
    }

    /// Takes the progress bar away, so that results can be printed.
    pub fn clear(&self) {
        self.state().bar = None;
    }

    /// The end of every command.
    pub fn close(&self, ran: Result<Exit>) -> Result<Exit> {
        self.clear();
        match (ran, self.deadline.end()) {
            (Err(error), Some(words)) if error.kind() == ErrorKind::Cancelled => {
                terminal::tell(words);
                Ok(Exit::Interrupted)
            }
            (ran, _) => self.state().fault.take().map_or(ran, Err),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    fn show(&self, event: Event<'_>) {
        let state = &mut *self.state();
        if !matches!(event, Event::Played { .. } | Event::Comparing(_)) {
            state.bar = None;
        }
        let mut results = Vec::new();
        match event {
            Event::Status(_) | Event::Comparing(_) if state.is_quiet => {}
            Event::Status(text) | Event::Notice(text) => terminal::tell(text),
            Event::Warning(text) => terminal::tell(format_args!("warning: {text}")),
            Event::Resumable { command, .. } => {
                self.deadline.allow_saving(Some(wording::to_go_on(command)))
            }
            Event::Began { game, rounds } => {
                self.deadline.allow_saving(None);
                state.bar = (!state.is_quiet).then(|| progress_bar(game, rounds));
                state.logged_at = Duration::ZERO;
            }
            Event::Played { rounds } => state.advance(rounds).into_iter().for_each(terminal::tell),
            Event::Comparing(seen) => state.bar.iter().for_each(|bar| follow(bar, seen)),
            Event::Ended(ended) => results.extend(ended.games.iter().map(crate::report::summary)),
            Event::Compared(seen) => results.push(wording::compare::report(seen)),
        }
        let printed = results.iter().try_for_each(terminal::print);
        state.fault = state.fault.take().or(printed.err());
    }
}

impl State {
    /// Moves the bar on. Where it is not drawn, this now and then returns a line to print.
    fn advance(&mut self, rounds: u64) -> Option<String> {
        let bar = self.bar.as_ref()?;
        bar.inc(rounds);
        let silence = self.logged_at.clamp(FIRST_LOGGED_TIME, LONGEST_SILENCE);
        (bar.is_hidden() && bar.elapsed() >= self.logged_at + silence).then(|| {
            self.logged_at = bar.elapsed();
            let [done, all] = [bar.position(), bar.length().unwrap_or(0)].map(HumanCount);
            format!("{}: {done} of {all} done", bar.prefix())
        })
    }
}

/// A bar for `rounds` rounds of `game`, which is drawn only on a terminal.
fn progress_bar(game: &str, rounds: u64) -> ProgressBar {
    let template = "{prefix} {wide_bar} {human_pos}/{human_len} rounds, {eta} left {msg}";
    let style = ProgressStyle::with_template(template);
    let bar = ProgressBar::new(rounds)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(game.to_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// Shows a comparison's way towards its bounds: as a needle on a terminal, elsewhere in lines.
fn follow(bar: &ProgressBar, seen: &Comparison) {
    let rounds = seen.rounds();
    let Some(test) = &seen.test else {
        return;
    };
    if !bar.is_hidden() {
        // A sequential test does not know how many rounds it will take.
        let style = ProgressStyle::with_template("{prefix} {msg}, round {human_pos}");
        bar.set_style(style.unwrap_or_else(|_| bar.style()));
        bar.set_message(wording::compare::needle(test, seen));
    } else if rounds >= FIRST_LOGGED_ROUND && rounds.is_power_of_two() {
        terminal::tell(wording::compare::log_line(test, seen));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn piped_work_gets_a_line_now_and_then() {
        let mut state = State::default();
        let mut line_at = |seconds| {
            let bar = ProgressBar::hidden().with_prefix("lap");
            bar.set_length(5000);
            state.bar = Some(bar.with_elapsed(Duration::from_secs(seconds)));
            state.advance(1200)
        };
        assert_eq!(line_at(1), None);
        assert_eq!(line_at(100).unwrap(), "lap: 1,200 of 5,000 done");
        assert_eq!(line_at(150), None);
        assert!(line_at(1000).is_some() && line_at(1400).is_some());
    }
}
