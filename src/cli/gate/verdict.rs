//! The gate's decision on each row, and its table for the terminal and for Markdown.

use super::measure::{samples_per_round, step};
use crate::report::numbers::{decimal, fixed};
use crate::stats::{Better, Change, Finding, Sample};
use crate::store::baseline::{Figures, MeasuredAs, MeasuredBot};

/// One figure of one row, then and now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Comparison {
    is_of_solved: bool,
    pub before: Option<f64>,
    now: Option<f64>,
    /// `None` if either side has no solved hunt to take a mean of.
    pub change: Option<Change>,
}

/// Compares the means, and then the shares solved unless every hunt was.
pub(super) fn compare(role: MeasuredAs, before: &Figures, now: &Figures) -> Vec<Comparison> {
    let (mean_better, solved_better) = match role {
        MeasuredAs::Seeker => (Better::Lower, Better::Higher),
        MeasuredAs::Hider | MeasuredAs::Watcher => (Better::Higher, Better::Lower),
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
    let mut comparisons = vec![Comparison {
        is_of_solved: false,
        before: old.map(|sample| sample.mean),
        now: new.map(|sample| sample.mean),
        change: old.zip(new).map(change),
    }];
    if [before, now]
        .map(solved)
        .iter()
        .any(|[some, all]| some < all)
    {
        comparisons.push(Comparison {
            is_of_solved: true,
            before: before.solved_rate,
            now: now.solved_rate,
            change: Some(Change::of_shares(
                solved(before),
                solved(now),
                solved_better,
            )),
        });
    }
    comparisons
}

/// A row is weaker if any of its figures is, whatever the others gained.
pub(super) fn finding(comparisons: &[Comparison]) -> Finding {
    let findings = comparisons.iter().filter_map(|c| Some(c.change?.finding));
    findings.max().unwrap_or(Finding::Same)
}

pub(super) const HEADINGS: [&str; 8] = [
    "game",
    "bot",
    "measure",
    ">baseline",
    ">now",
    ">difference",
    ">smallest loss seen",
    "verdict",
];

impl Comparison {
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
        self.before
            .zip(self.change)
            .is_some_and(|(mean, change)| match role {
                MeasuredAs::Seeker => mean + change.visible > most_shots as f64,
                MeasuredAs::Hider | MeasuredAs::Watcher => change.visible > mean,
            })
    }

    pub fn word(&self) -> &'static str {
        match self.change.map(|change| change.finding) {
            Some(Finding::Same) => "ok",
            Some(Finding::Gain) => "stronger",
            Some(Finding::Loss) => "WEAKER",
            None => "-",
        }
    }

    /// The cells under [`HEADINGS`].
    pub fn cells(&self, subject: &MeasuredBot, verdict: &str) -> Vec<String> {
        let (names, figures) = (self.names(subject), self.figures(subject.role));
        [&names[..], &figures, &[verdict.to_owned()]].concat()
    }

    /// The game, the bot and the measure.
    pub fn names(&self, subject: &MeasuredBot) -> [String; 3] {
        let measure = match (subject.role, self.is_of_solved) {
            (MeasuredAs::Seeker, false) => "shots".to_owned(),
            (MeasuredAs::Seeker, true) => "solved".to_owned(),
            (MeasuredAs::Hider, false) => format!("shots by {}", subject.against),
            (MeasuredAs::Hider, true) => format!("solved by {}", subject.against),
            (MeasuredAs::Watcher, _) => format!("wins against {}", subject.against),
        };
        [subject.game.clone(), subject.bot.label.clone(), measure]
    }

    /// Before, now, their difference, and the smallest loss that would show.
    pub fn figures(&self, role: MeasuredAs) -> [String; 4] {
        let is_share = self.is_of_solved || role == MeasuredAs::Watcher;
        let show = |value: Option<f64>| match value {
            Some(share) if is_share => fixed(100.0 * share, 2) + "%",
            _ => decimal(value, 2),
        };
        let difference = self.now.zip(self.before).map(|(now, before)| now - before);
        let sign = if difference > Some(0.0) { "+" } else { "" };
        [
            show(self.before),
            show(self.now),
            format!("{sign}{}", show(difference)),
            show(self.change.map(|change| change.visible)),
        ]
    }
}

/// The table and its closing lines as GitHub's Markdown, in which every name stays plain text.
pub(super) fn markdown(rows: &[Vec<String>], closing: &[String]) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let heading = |text: &str| text.trim_start_matches('>').to_owned();
    let rule = |text: &str| if text.starts_with('>') { "--:" } else { "---" }.to_owned();
    let mut text = "## fogbench gate\n\n".to_owned();
    text += &line(HEADINGS.map(heading).into());
    text += &line(HEADINGS.map(rule).into());
    text.extend(
        rows.iter()
            .map(|row| line(row.iter().map(|c| escaped(c)).collect())),
    );
    text.extend(
        closing
            .iter()
            .map(|line| format!("\n{}\n", escaped(line.trim()))),
    );
    text
}

fn escaped(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>|&~$#!@:".contains(letter) {
            plain.push('\\');
        }
        plain.push(if letter.is_control() { ' ' } else { letter });
    }
    plain
}
