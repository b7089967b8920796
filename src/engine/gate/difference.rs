//! The gate's decision on each row.

use super::measure::{samples_per_round, step};
use crate::stats::{Better, Change, Finding, Sample};
use crate::store::{Figures, MeasuredAs};

/// One figure of one row, then and now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Difference {
    /// Whether it is the share solved, rather than the mean.
    pub is_of_solved: bool,
    pub before: Option<f64>,
    pub now: Option<f64>,
    /// `None` if either side has no solved hunt to take a mean of.
    pub change: Option<Change>,
}

/// Compares the means, and then the shares solved unless every hunt was.
pub(super) fn compare(role: MeasuredAs, before: &Figures, now: &Figures) -> Vec<Difference> {
    let (mean_better, solved_better) = match role {
        MeasuredAs::Seeker => (Better::Lower, Better::Higher),
        _ => (Better::Higher, Better::Lower),
    };
    let solved = |figures: &Figures| {
        let all = figures.rounds * samples_per_round(role);
        let rate = figures.solved_rate.unwrap_or(1.0);
        [(rate * all as f64).round() as u64, all]
    };
    let sample = |figures: &Figures| {
        let ((mean, sd), [count, _]) = (figures.mean_and_sd?, solved(figures));
        (count > 0).then_some(Sample { count, mean, sd })
    };
    let (old, new) = (sample(before), sample(now));
    let change = |(old, new)| Change::of_means(old, new, step(role), mean_better);
    let mut differences = vec![Difference {
        is_of_solved: false,
        before: old.map(|sample| sample.mean),
        now: new.map(|sample| sample.mean),
        change: old.zip(new).map(change),
    }];
    let [old, new] = [before, now].map(solved);
    if [old, new].iter().any(|[some, all]| some < all) {
        differences.push(Difference {
            is_of_solved: true,
            before: before.solved_rate,
            now: now.solved_rate,
            change: Some(Change::of_shares(old, new, solved_better)),
        });
    }
    differences
}

/// A row is weaker if any of its figures is, whatever the others gained.
pub(crate) fn finding(differences: &[Difference]) -> Finding {
    let findings = differences.iter().filter_map(|c| Some(c.change?.finding));
    findings.max().unwrap_or(Finding::Same)
}

impl Difference {
    /// A row's mean that could not be measured again.
    pub fn unmeasured(before: &Figures) -> Self {
        Self {
            is_of_solved: false,
            before: before.mean_and_sd.map(|(mean, _)| mean),
            now: None,
            change: None,
        }
    }

    /// Whether even the worst possible mean would not surely show as a loss.
    pub fn is_blind(&self, role: MeasuredAs, most_shots: usize) -> bool {
        let both = self.before.zip(self.change);
        both.is_some_and(|(mean, change)| match role {
            MeasuredAs::Seeker => mean + change.visible > most_shots as f64,
            _ => change.visible > mean,
        })
    }
}
