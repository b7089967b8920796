//! What the studies give their callers.

use std::ops::RangeInclusive;
use std::path::Path;

use super::context::Studied;
use crate::engine::results::{bounds, columns, value};
use crate::store::tables::records::Records;
use crate::store::tables::studies::{HiderWorth, MoveLosses, Shots, WorstBoards};

/// The boards on which a seeker does worst. An unsolved hunt counts as one more than all the shots
/// there are. A figure that a partial study had not measured is NaN.
#[derive(Clone, Debug)]
pub struct Exploit(pub(crate) Studied<WorstBoards>);

impl Exploit {
    /// Whether every legal board was hunted, so that none is worse.
    pub fn is_exact(&self) -> bool {
        self.0.found.is_exact
    }

    /// The mean shots on uniform boards.
    pub fn uniform_shots(&self) -> f64 {
        value(self.0.found.uniform.mean)
    }

    /// The mean shots on the worst board, on seeds that had no part in finding it.
    pub fn worst_shots(&self) -> f64 {
        value(self.0.found.worst[0].1.mean)
    }

    /// The 95% interval of that mean.
    pub fn worst_interval(&self) -> RangeInclusive<f64> {
        bounds(self.0.found.worst[0].1.mean)
    }

    /// The bad boards, worst first as the search rated them.
    pub fn boards(&self) -> Vec<BadBoard<'_>> {
        self.0.found.worst.iter().map(BadBoard).collect()
    }
}

/// One of the boards that [`Exploit`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct BadBoard<'a>(&'a (String, Shots));

columns!(row: BadBoard {
    /// The board, as it prints.
    board: &'a str = &row.0.0;
    /// The seeker's mean shots on it.
    shots: f64 = value(row.0.1.mean);
    /// The 95% interval of that mean.
    shots_interval: RangeInclusive<f64> = bounds(row.0.1.mean);
    /// The share of those hunts that it solved.
    solve_rate: f64 = row.0.1.solve_rate.unwrap_or(f64::NAN);
});

/// The shots that a seeker's moves lose against a reference. A gain is a loss below 0.
#[derive(Clone, Debug)]
pub struct Analysis(pub(crate) Studied<MoveLosses>);

impl Analysis {
    /// The mean shots lost in a hunt, which estimates the gap between the two seekers.
    pub fn shots_lost(&self) -> f64 {
        value(self.0.found.total())
    }

    /// The 95% interval of that mean.
    pub fn lost_interval(&self) -> RangeInclusive<f64> {
        bounds(self.0.found.total())
    }

    /// The 95% interval of the same gap from a plain comparison of the two on the same boards.
    pub fn plain_interval(&self) -> RangeInclusive<f64> {
        bounds(self.0.found.plain_gap)
    }
}

/// What knowing a hider is worth to a seeker.
#[derive(Clone, Debug)]
pub struct HiderExploit(pub(crate) Studied<HiderWorth>);

impl HiderExploit {
    /// The mean shots that this saves.
    pub fn worth(&self) -> f64 {
        value(self.0.found.worth)
    }

    /// The 95% interval of that saving.
    pub fn worth_interval(&self) -> RangeInclusive<f64> {
        bounds(self.0.found.worth)
    }
}

/// Gives each of these findings the methods for its files.
macro_rules! with_files {
    ($($findings:ty),*) => {$(
        impl $findings {
            /// Whether the study was stopped before its end.
            pub fn is_partial(&self) -> bool {
                self.0.found.subject.is_partial
            }

            /// The seed that repeats it.
            pub fn seed(&self) -> u64 {
                self.0.found.subject.seed
            }

            /// The rows of each of its CSV files, whether or not it was written.
            pub fn records(&self) -> Vec<Records> {
                self.0.found.records()
            }

            /// The page that shows it all. It links to replays only if there is a folder.
            pub fn report(&self) -> String {
                self.0.page.clone()
            }

            /// Where it is stored, if anywhere.
            pub fn folder(&self) -> Option<&Path> {
                self.0.folder.as_deref()
            }
        }
    )*};
}

with_files!(Exploit, Analysis, HiderExploit);
