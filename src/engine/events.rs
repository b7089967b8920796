//! How the engine tells its caller what is going on. It never prints.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use fogbench_games::{ErrorKind, Result, excerpt};

use super::comparison::Comparison;
use super::results::Results;
use crate::cancel::CancelHandle;
use crate::store::tables::cells;
use crate::store::{GameTallies, Plan};

/// News from a [`Tournament`](crate::Tournament) for its [observer](crate::Tournament::observe).
/// The texts are for people, and their wording may change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// What is about to be played.
    Status(&'a str),
    /// Something unusual but harmless, such as a wait for a bot or for another process.
    Notice(&'a str),
    /// Something that may spoil the results, such as a bot that is left out.
    Warning(&'a str),
    /// The run has its folder, and can be resumed if it is stopped from now on.
    #[non_exhaustive]
    Resumable {
        /// Where it is stored.
        folder: &'a Path,
        /// The command line that would go on with it, in a program that knows its bots.
        command: &'a str,
    },
    /// Play begins in one game.
    #[non_exhaustive]
    Began {
        /// The game's name.
        game: &'a str,
        /// The most rounds that will be played now.
        rounds: u64,
    },
    /// More rounds of that game are done.
    #[non_exhaustive]
    Played {
        /// How many, since the last such event.
        rounds: u64,
    },
    /// Play has ended in one game of a run, finished or not. The results are of that game alone.
    Ended(&'a Results),
    /// A comparison has more evidence.
    Comparing(&'a Comparison),
    /// A comparison has ended in one game.
    Compared(&'a Comparison),
}

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// The caller's hold on the engine: its observer, and the handle that stops the work.
#[derive(Clone, Default)]
pub(crate) struct Monitor {
    pub observer: Option<Arc<Observer>>,
    pub cancel: CancelHandle,
}

impl Monitor {
    pub fn tell(&self, event: Event<'_>) {
        self.observer.iter().for_each(|observer| observer(event));
    }

    pub fn status(&self, text: impl Display) {
        self.tell(Event::Status(&text.to_string()));
    }

    pub fn notice(&self, text: impl Display) {
        self.tell(Event::Notice(&text.to_string()));
    }

    pub fn warn(&self, text: impl Display) {
        self.tell(Event::Warning(&text.to_string()));
    }

    /// Tells of one `game` of the run of `plan`.
    pub fn ended(&self, plan: &Plan, game: &GameTallies) {
        let mut plan = plan.clone();
        plan.games
            .retain(|planned| planned.name == game.lineup.game);
        self.tell(Event::Ended(&Results::new(&plan, vec![game.clone()], None)));
    }

    pub fn drew(&self, seed: u64) {
        self.notice(format_args!(
            "The seed was drawn. To repeat this, add --seed {seed}"
        ));
    }

    /// Warns of the names in `plan` that will not come out of its CSV files as they went in.
    pub fn warn_of_names(&self, plan: &Plan) {
        let entrants = plan.games.iter().flat_map(|game| game.entrants());
        let games = plan.games.iter().map(|game| game.name.as_str());
        let names = games.chain(entrants.map(|entrant| entrant.label.as_str()));
        let misread = BTreeSet::from_iter(names.filter(|name| cells::is_misread(name)));
        if !misread.is_empty() {
            self.warn(format_args!(
                "pandas or a spreadsheet may misread `{}` in the CSV files; load them as UTF-8, \
                 with the names as text, or choose other labels",
                excerpt(&Vec::from_iter(misread).join("`, `"))
            ));
        }
    }

    /// Turns a refusal into a warning if it `is_default`: nobody asked for that bot or game.
    pub fn unless_refused<T>(&self, is_default: bool, tried: Result<T>) -> Result<Option<T>> {
        match tried {
            Err(refusal) if is_default && refusal.kind() == ErrorKind::Unsupported => {
                self.warn(format_args!("leaving out {refusal}"));
                Ok(None)
            }
            tried => tried.map(Some),
        }
    }
}
