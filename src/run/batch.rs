//! What happened in a few consecutive rounds, in a form that is the same for every game.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use fogbench_games::{
    Ending, Error, ErrorKind, HuntText, Outcome, Remark, Result, Seat, Usage, Verdict, excerpt,
    unsolved_cost,
};
use serde::{Deserialize, Serialize};

use super::lineup::Lineup;
use super::series::Series;

/// Heat maps show the rounds before this one: enough for a picture, and free in a long run.
pub(crate) const MAPPED_ROUNDS: u64 = 5000;
/// A seeker's heat map shows this many shots from the start of each hunt.
pub(crate) const MAPPED_SHOTS: usize = 5;

/// One illegal move or board, error, crash or time-out. Failures sort by round.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Failure {
    pub round: u64,
    /// The game, from 0, if it came in a series.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<u32>,
    /// The seat of the bot that failed.
    #[serde(with = "StoredSeat")]
    pub seat: Seat,
    /// From 1; a failed board is turn 0.
    pub turn: u32,
    /// The hider whose board was being hunted.
    pub hider: Option<String>,
    /// The other bot, if the failure came in a game played turn by turn.
    pub rival: Option<String>,
    pub reason: String,
}

/// Keeps serde out of the public API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Seat", rename_all = "lowercase")]
pub(super) enum StoredSeat {
    Starter,
    Second,
}

impl Failure {
    /// The failure of `seat` to make a board.
    pub fn of_board(round: u64, seat: Seat, error: &Error) -> Self {
        Self {
            round,
            seat,
            turn: 0,
            hider: None,
            rival: None,
            number: None,
            reason: error.to_string(),
        }
    }

    /// When it happened, in words.
    pub fn moment(&self) -> String {
        let (round, game) = (self.round, self.number.map(|at| format!(", game {at},")));
        match (self.turn, game.unwrap_or_default()) {
            (0, game) => format!("in round {round}{game} while hiding"),
            (turn, game) => format!("in round {round}{game} at move {turn}"),
        }
    }
}

/// A hunt with its place in a run. Records sort by round, seat, bot and hider.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub round: u64,
    pub seat: Seat,
    pub bot: usize,
    pub hider: usize,
    /// The other bot, if this is one side of a game played turn by turn.
    pub rival: Option<usize>,
    /// That game's place in its series, if it has one.
    pub number: Option<u32>,
    pub hunt: HuntText,
}

/// The cost of one seeker's whole hunts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub hunts: u64,
    pub moves: u64,
    /// In microseconds: nanoseconds would overflow on a cluster.
    pub cpu_micros: u64,
    /// The most that one copy of an outside bot held, or 0.
    #[serde(default)]
    pub peak_memory_mb: u64,
}

impl Timing {
    pub fn add(&mut self, other: &Self) {
        // Stored timings are taken on trust, so they may be anything.
        self.hunts = self.hunts.saturating_add(other.hunts);
        self.moves = self.moves.saturating_add(other.moves);
        self.cpu_micros = self.cpu_micros.saturating_add(other.cpu_micros);
        self.peak_memory_mb = self.peak_memory_mb.max(other.peak_memory_mb);
    }
}

/// How often each cell, in reading order, was marked on a number of boards or hunts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeatMap {
    pub samples: u64,
    pub cells: Vec<u64>,
}

/// Every hunt and game of a few rounds.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub rounds: Range<u64>,
    /// By seeker and hider, then by round and seat. `None` where the hider made no board.
    pub outcomes: Vec<Vec<Vec<Option<Outcome>>>>,
    /// By starter and second, then by round; empty where the two do not meet.
    pub verdicts: Vec<Vec<Vec<Verdict>>>,
    /// In place of those two in a tourney of series: each with its games, round by round.
    pub series: Vec<(Series, Vec<Verdict>)>,
    /// Each with the name of the bot or hider at fault.
    pub failures: Vec<(String, Failure)>,
    pub records: Vec<Record>,
    /// By seeker.
    pub timing: Vec<Timing>,
    /// By seeker, against the first hider.
    pub first_shots: Vec<HeatMap>,
    /// By hider.
    pub marks: Vec<HeatMap>,
    /// By the name of a bot or a hider.
    pub usage: BTreeMap<String, Usage>,
    /// What the machine ran out of, which makes the whole batch void.
    pub shortage: Option<Error>,
}

impl Batch {
    /// A batch for `rounds` in which nothing has been played.
    pub fn new(lineup: &Lineup, rounds: Range<u64>) -> Self {
        let (seekers, hiders) = (lineup.seekers.len(), lineup.hiders.len());
        Self {
            rounds,
            outcomes: vec![vec![Vec::new(); hiders]; seekers],
            verdicts: vec![vec![Vec::new(); lineup.rivals()]; lineup.rivals()],
            series: Vec::new(),
            failures: Vec::new(),
            records: Vec::new(),
            timing: vec![Timing::default(); seekers],
            first_shots: vec![HeatMap::default(); seekers],
            marks: vec![HeatMap::default(); hiders],
            usage: BTreeMap::new(),
            shortage: None,
        }
    }

    /// Adds a failure of the bot or hider called `name`, unless the machine is to blame for `error`.
    pub fn blame(&mut self, name: &str, error: &Error, failure: Failure) {
        match error.kind() {
            ErrorKind::Shortage => {
                let place = format!("while `{}` played", excerpt(name));
                self.shortage.get_or_insert(error.clone().within(place));
            }
            _ => self.failures.push((name.to_owned(), failure)),
        }
    }

    /// `None` once a shortage has made it void, so that no more moves are paid for.
    #[inline]
    pub fn go_on(&self, stop: &AtomicBool) -> Option<()> {
        (self.shortage.is_none() && !stop.load(Ordering::Relaxed)).then_some(())
    }

    /// Itself, unless it was stopped before it was `played` or became void.
    pub fn unless_stopped(self, played: Option<()>) -> Option<Self> {
        (played.is_some() || self.shortage.is_some()).then_some(self)
    }

    /// Adds the usage in the `remarks` of the bot or hider called `name`.
    pub fn count_usage(&mut self, name: &str, remarks: &[Remark]) {
        for remark in remarks.iter().filter(|it| it.usage != Usage::default()) {
            let usage = self.usage.entry(name.to_owned()).or_default();
            usage.add(remark.usage.amounts());
        }
    }

    /// The shots that `bot` is charged for one `hunt` of the batch, if `hider` made its board.
    pub fn cost(&self, lineup: &Lineup, bot: usize, hider: usize, hunt: usize) -> Option<u32> {
        let outcome = self.outcomes[lineup.bots[bot].seeker][hider][hunt]?;
        match outcome.ending {
            Ending::Solved => Some(outcome.shots),
            _ => Some(unsolved_cost(lineup.most_shots)),
        }
    }

    pub fn unless_short(self) -> Result<Self> {
        self.shortage.clone().map_or(Ok(self), Err)
    }

    /// The number of rounds.
    pub fn len(&self) -> usize {
        (self.rounds.end - self.rounds.start) as usize
    }
}
