//! What an outside bot may use. Built-in bots count their work, and have no such limits.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Not;
use std::path::PathBuf;
use std::time::Duration;

use fogbench_games::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::limits;

/// A bot's limits as flags, a config or a plan give them. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BotLimits {
    pub move_time: Option<f64>,
    pub start_time: Option<f64>,
    pub end_time: Option<f64>,
    pub memory_mb: Option<u64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub sandbox: bool,
    /// What it may read there beside its own folder.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub sandbox_read: BTreeSet<PathBuf>,
}

/// One time limit, with the flag that sets it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeLimit {
    pub time: Duration,
    pub flag: &'static str,
}

/// A size in megabytes of 2^20 bytes, shown as `--memory` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Megabytes(pub u64);

/// The limits in force, with the defaults filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub for_move: TimeLimit,
    pub for_costly_move: TimeLimit,
    pub for_start: TimeLimit,
    pub for_end: TimeLimit,
    pub memory: Megabytes,
}

impl BotLimits {
    /// These, with whatever they leave open as in `lower`.
    pub fn over(&self, lower: &Self) -> Self {
        Self {
            move_time: self.move_time.or(lower.move_time),
            start_time: self.start_time.or(lower.start_time),
            end_time: self.end_time.or(lower.end_time),
            memory_mb: self.memory_mb.or(lower.memory_mb),
            sandbox: self.sandbox || lower.sandbox,
            sandbox_read: &self.sandbox_read | &lower.sandbox_read,
        }
    }

    /// These without any that decides games and merely spells out its default.
    pub fn canonical(&self) -> Self {
        let mut sandbox_read = self.sandbox_read.clone();
        sandbox_read.retain(|_| self.sandbox);
        Self {
            move_time: self.move_time.filter(|&t| t != limits::USUAL_MOVE_SECONDS),
            end_time: self.end_time.filter(|&t| t != self.usual_end_time()),
            memory_mb: self.memory_mb.filter(|&mb| mb != limits::USUAL_MEMORY_MB),
            sandbox_read,
            ..self.clone()
        }
    }

    /// The reverse: every limit that decides games, and no other.
    pub fn decisive(&self) -> Self {
        Self {
            move_time: self.move_time.or(Some(limits::USUAL_MOVE_SECONDS)),
            // A slow node may need more, and no game is the different for it.
            start_time: None,
            memory_mb: self.memory_mb.or(Some(limits::USUAL_MEMORY_MB)),
            sandbox_read: BTreeSet::new(),
            ..self.canonical()
        }
    }

    pub fn allowance(&self) -> Result<Allowance> {
        let limit = |seconds: Option<f64>, usual: f64, flag| {
            let seconds = seconds.unwrap_or(usual);
            if !limits::BOT_SECONDS.contains(&seconds) {
                bail!("a time limit of {seconds} seconds will not do; give one from 1ms to a day");
            }
            let time = Duration::from_micros((seconds * 1e6).round() as u64);
            Ok(TimeLimit { time, flag })
        };
        Ok(Allowance {
            for_move: limit(self.move_time, limits::USUAL_MOVE_SECONDS, "--move-time")?,
            for_costly_move: limit(self.move_time, limits::COSTLY_MOVE_SECONDS, "--move-time")?,
            for_start: limit(self.start_time, limits::USUAL_START_SECONDS, "--start-time")?,
            for_end: limit(self.end_time, self.usual_end_time(), "--end-time")?,
            memory: Megabytes(self.memory_mb.unwrap_or(limits::USUAL_MEMORY_MB)),
        })
    }

    fn usual_end_time(&self) -> f64 {
        limits::USUAL_MOVE_SECONDS.max(self.move_time.unwrap_or_default())
    }
}

impl Megabytes {
    /// The fewest that hold `bytes`.
    pub fn holding(bytes: u64) -> Self {
        Self(bytes.div_ceil(1 << 20))
    }

    /// The part of this limit that a heap may take. Java and Node size theirs by the machine, and
    /// would pass the limit before they collect any garbage.
    pub fn for_heap(self) -> u64 {
        (self.0 / 2).max(16)
    }
}

impl fmt::Display for Megabytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            whole @ 1.. if whole.is_multiple_of(1024) => write!(f, "{}GB", whole / 1024),
            count => write!(f, "{count}MB"),
        }
    }
}
