//! Telling the user about bots that broke, and noticing one that keeps breaking.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::terminal::{self, counted};
use crate::report::commands::Replays;
use crate::run::tally::Tally;
use crate::store::tallies::GameTallies;

/// A bot that fails in this many rounds in a row is taken to be broken.
const FAILING_ROUNDS: u64 = 3;

/// For each bot, its latest unbroken stretch of rounds with a failure.
#[derive(Default)]
pub(super) struct Streaks(HashMap<String, Range<u64>>);

impl Streaks {
    /// Takes in the next block's tally, and names a bot that keeps failing.
    pub fn keeps_failing<'a>(&mut self, block: &'a Tally) -> Option<&'a str> {
        for (name, failures) in &block.failures {
            let streak = self.0.entry(name.clone()).or_default();
            for failure in &failures.listed {
                if failure.round > streak.end {
                    streak.start = failure.round;
                }
                streak.end = failure.round + 1;
                if streak.end - streak.start >= FAILING_ROUNDS {
                    return Some(name);
                }
            }
        }
        None
    }
}

/// Warns of each bot's first failure in the run stored in `folder`, and says if there was any.
pub(super) fn report(results: &[GameTallies], folder: &Path) -> bool {
    let mut has_failures = false;
    for game in results {
        for (name, failures) in &game.tally.failures {
            let Some(first) = failures.listed.first() else {
                continue;
            };
            has_failures = true;
            let moment = match first.turn {
                0 => "while hiding".to_owned(),
                turn => format!("at move {turn}"),
            };
            terminal::tell(format_args!(
                "warning: `{name}` failed {} in {}, first in round {} {moment}: {}",
                counted(failures.count, "time"),
                game.lineup.game,
                first.round,
                first.reason
            ));
            if let Some(command) = Replays::new(folder, &game.lineup.game).failure(name, first) {
                terminal::tell(format_args!("To see its moves: {command}"));
            }
        }
    }
    if has_failures {
        let list = folder.join("failures.csv");
        terminal::tell(format_args!(
            "The failures are listed in {}",
            list.display()
        ));
    }
    has_failures
}
