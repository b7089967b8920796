//! What the two studies give their callers.

use std::ops::RangeInclusive;
use std::path::Path;

use super::desk::Studied;
use crate::engine::results::{bounds, value};
use crate::store::studies::{Knowledge, Losses, Weakness};

/// The boards on which a seeker does worst. A wrong claim counts as all the shots there are.
#[derive(Clone, Debug)]
pub struct Exploit(pub(crate) Studied<Weakness>);

impl Exploit {
    /// Whether every legal board was hunted, so that none is worse.
    pub fn is_exact(&self) -> bool {
        self.0.found.is_exact
    }

    /// The mean shots on uniform boards.
    pub fn uniform_shots(&self) -> f64 {
        self.0.found.uniform.value
    }

    /// The mean shots on the worst board, on seeds that had no part in finding it.
    pub fn worst_shots(&self) -> f64 {
        self.0.found.worst[0].1.value
    }

    /// The 95% interval of that mean.
    pub fn worst_interval(&self) -> RangeInclusive<f64> {
        bounds(Some(self.0.found.worst[0].1))
    }

    /// The text of each bad board with its mean shots, worst first as the search rated them.
    pub fn boards(&self) -> Vec<(&str, f64)> {
        let worst = self.0.found.worst.iter();
        worst
            .map(|(board, shots)| (board.as_str(), shots.value))
            .collect()
    }
}

/// The shots that a seeker's moves lose against a reference. A gain is a loss below 0.
#[derive(Clone, Debug)]
pub struct Analysis(pub(crate) Studied<Losses>);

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

    /// The name, the mean shots lost and their interval for each phase, and last for `all`.
    pub fn phases(&self) -> Vec<(&str, f64, RangeInclusive<f64>)> {
        let phases = self.0.found.phases.iter();
        phases
            .map(|loss| (loss.phase.name, value(loss.lost), bounds(loss.lost)))
            .collect()
    }
}

/// What knowing a hider is worth to a seeker.
#[derive(Clone, Debug)]
pub struct HiderExploit(pub(crate) Studied<Knowledge>);

impl HiderExploit {
    /// The mean shots on the hider's boards, once the seeker expects them.
    pub fn informed_shots(&self) -> f64 {
        value(self.0.found.informed)
    }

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
            /// The name and the text of each of its CSV files, whether or not it was written.
            pub fn tables(&self) -> Vec<(&'static str, String)> {
                self.0.found.tables()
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
