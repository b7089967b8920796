//! The results of runs, comparisons and the gate, as `--json` prints them.

use serde_json::{Map, Value, json};

use crate::engine::gate::check::CheckedRow;
use crate::engine::gate::difference::Difference;
use crate::engine::gate::update::UpdatedRow;
use crate::engine::results::Results;
use crate::store::tables::records::Records;
use crate::store::{MeasuredAs, MeasuredBot};

/// The rows of each of `tables`, under its name.
pub(super) fn objects(tables: &[Records]) -> Map<String, Value> {
    tables.iter().map(Records::to_json).collect()
}

/// Each summary table under the name of its file.
pub(super) fn run(results: &Results) -> Map<String, Value> {
    let mut object = objects(&results.records());
    let folder = results.folder().map(|folder| folder.to_string_lossy());
    object.insert("folder".into(), json!(folder));
    object.insert("finished".into(), results.is_finished().into());
    object.insert("reused_hunts".into(), results.reused_hunts().into());
    object
}

/// A row of the gate's table for each figure of `row`.
pub(super) fn checked(row: &CheckedRow) -> impl Iterator<Item = Value> {
    row.differences.iter().map(|difference| {
        let mut line = figure(&row.subject, difference);
        line["verdict"] = json!(row.verdict(difference));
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
            MeasuredAs::Watcher | MeasuredAs::Series(_) => "win_rate",
            MeasuredAs::Seeker | MeasuredAs::Hider => "mean_shots",
        },
        "baseline": difference.before,
        "now": difference.now,
        "smallest_loss_seen": difference.change.map(|change| change.visible),
    })
}
