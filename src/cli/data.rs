//! The results of runs, comparisons and the gate, as `--json` prints them.

use serde_json::{Map, Value, json};

use super::json::rows;
use crate::engine::comparison::Comparison;
use crate::engine::gate::check::CheckedRow;
use crate::engine::gate::difference::Difference;
use crate::engine::gate::update::UpdatedRow;
use crate::engine::results::Results;
use crate::stats::{Estimate, Finding};
use crate::store::{MeasuredAs, MeasuredBot};

/// Each summary table under the name of its file.
pub(super) fn run(results: &Results) -> Map<String, Value> {
    let texts = ["game", "bot", "rival", "hider", "reason"];
    let table = |(file, text): (&str, String)| (file.replace(".csv", ""), rows(&text, &texts));
    let mut object = Map::from_iter(results.tables().into_iter().map(table));
    let folder = results.folder().map(|folder| folder.to_string_lossy());
    object.insert("folder".into(), json!(folder));
    object.insert("finished".into(), results.is_finished().into());
    object.insert("reused_hunts".into(), results.reused_hunts().into());
    object
}

pub(super) fn comparison(comparison: &Comparison) -> Value {
    let seen = &comparison.evidence;
    let parts = |of: Option<Estimate>| of.map_or([f64::NAN; 3], |e| [e.value, e.low, e.high]);
    let [win_rate, win_low, win_high] = parts(seen.win_rate());
    let [difference, low, high] = parts(seen.differences.mean_estimate());
    let [lost, split, won] = seen.scores;
    let [solved_rate, rival_solved_rate] =
        seen.solved.map(|n| n as f64 / (2 * seen.rounds()) as f64);
    json!({
        "game": comparison.game,
        "bot": comparison.bots[0],
        "rival": comparison.bots[1],
        "is_stronger": comparison.is_stronger,
        "rounds": seen.rounds(),
        "won": won,
        "split": split,
        "lost": lost,
        "win_rate": win_rate,
        "win_low": win_low,
        "win_high": win_high,
        "shots_difference": difference,
        "difference_low": low,
        "difference_high": high,
        "llr": comparison.test.map(|test| test.llr(seen.scores)),
        "solved_rate": solved_rate,
        "rival_solved_rate": rival_solved_rate,
        // As text, because many JSON readers round large numbers.
        "seed": comparison.seed.to_string(),
    })
}

/// A row of the gate's table for each figure of `row`.
pub(super) fn checked(row: &CheckedRow) -> impl Iterator<Item = Value> {
    row.differences.iter().map(|difference| {
        let mut line = figure(&row.subject, difference);
        line["verdict"] = json!(match difference.change.map(|change| change.finding) {
            _ if row.failure.is_some() => Some("broke"),
            Some(Finding::Same) => Some("ok"),
            Some(Finding::Gain) => Some("stronger"),
            Some(Finding::Loss) => Some("weaker"),
            None => None,
        });
        line["failure"] = json!(row.failure.as_ref().map(ToString::to_string));
        line
    })
}

pub(super) fn updated(updated: &UpdatedRow) -> Value {
    let mut line = figure(&updated.row.subject, &updated.difference);
    line["check_rounds"] = updated.row.check_rounds.into();
    line["written"] = (!updated.is_refused).into();
    line
}

fn figure(subject: &MeasuredBot, difference: &Difference) -> Value {
    json!({
        "game": subject.game,
        "bot": subject.bot.label,
        "role": subject.role.word(),
        "against": subject.against,
        "measure": match subject.role {
            _ if difference.is_of_solved => "solved_rate",
            MeasuredAs::Watcher => "win_rate",
            MeasuredAs::Seeker | MeasuredAs::Hider => "mean_shots",
        },
        "baseline": difference.before,
        "now": difference.now,
        "smallest_loss_seen": difference.change.map(|change| change.visible),
    })
}
