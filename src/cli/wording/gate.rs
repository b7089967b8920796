//! The gate's tables, for the terminal and for Markdown.

use indicatif::HumanCount;

use crate::engine::gate::check::CheckedRow;
use crate::engine::gate::difference::Difference;
use crate::engine::gate::update::UpdatedRow;
use crate::report::export::markdown::{self, escaped};
use crate::report::numbers::{decimal, fixed};
use crate::report::text;
use crate::report::text::Column::{self, Left, Right};
use crate::stats::Finding;
use crate::store::{MeasuredAs, MeasuredBot};

const COLUMNS: [Column<'_>; 8] = [
    Left("game"),
    Left("bot"),
    Left("measure"),
    Right("baseline"),
    Right("now"),
    Right("difference"),
    Right("smallest loss seen"),
    Left("verdict"),
];

pub(crate) fn checked(rows: &[CheckedRow]) -> String {
    text::table(&COLUMNS, rows.iter().flat_map(lines))
}

pub(crate) fn updated(rows: &[UpdatedRow]) -> String {
    let line = |UpdatedRow {
                    row, difference, ..
                }: &UpdatedRow| {
        let [was, now, _, visible] = figures(difference, row.subject.role);
        let rounds = HumanCount(row.check_rounds).to_string();
        [
            &names(difference, &row.subject)[..],
            &[was, now, rounds, visible],
        ]
        .concat()
    };
    let figures = ["was", "now", "check rounds", "smallest loss seen"].map(Right);
    text::table(&[&COLUMNS[..3], &figures].concat(), rows.iter().map(line))
}

/// The cells under [`COLUMNS`], for each figure of `row`.
fn lines(row: &CheckedRow) -> impl Iterator<Item = Vec<String>> {
    row.differences.iter().map(|difference| {
        let word = match difference.change.map(|change| change.finding) {
            _ if row.failure.is_some() => "BROKE",
            Some(Finding::Same) => "ok",
            Some(Finding::Gain) => "stronger",
            Some(Finding::Loss) => "WEAKER",
            None => "-",
        };
        let figures = figures(difference, row.subject.role);
        [
            &names(difference, &row.subject)[..],
            &figures,
            &[word.to_owned()],
        ]
        .concat()
    })
}

/// The game, the bot and the measure.
fn names(difference: &Difference, subject: &MeasuredBot) -> [String; 3] {
    let measure = match (subject.role, difference.is_of_solved) {
        (MeasuredAs::Seeker, false) => "shots".to_owned(),
        (MeasuredAs::Seeker, true) => "solved".to_owned(),
        (MeasuredAs::Hider, false) => format!("shots by {}", subject.against),
        (MeasuredAs::Hider, true) => format!("solved by {}", subject.against),
        (MeasuredAs::Watcher, _) => format!("wins against {}", subject.against),
    };
    [subject.game.clone(), subject.bot.label.clone(), measure]
}

/// Before, now, their difference, and the smallest loss that would show.
fn figures(difference: &Difference, role: MeasuredAs) -> [String; 4] {
    let is_share = difference.is_of_solved || role == MeasuredAs::Watcher;
    let show = |value: Option<f64>| match value {
        Some(share) if is_share => fixed(100.0 * share, 2) + "%",
        _ => decimal(value, 2),
    };
    let both = difference.now.zip(difference.before);
    let change = both.map(|(now, before)| now - before);
    let sign = if change > Some(0.0) { "+" } else { "" };
    [
        show(difference.before),
        show(difference.now),
        format!("{sign}{}", show(change)),
        show(difference.change.map(|change| change.visible)),
    ]
}

/// The table and its closing lines as GitHub's Markdown, in which every name stays plain text.
pub(crate) fn markdown(rows: &[CheckedRow], closing: &[String]) -> String {
    let is_right = COLUMNS.map(|column| matches!(column, Right(_)));
    let headings = COLUMNS.map(|column| column.heading().to_owned()).into();
    let cells = |cells: Vec<String>| cells.iter().map(|cell| escaped(cell)).collect();
    let rows = [headings]
        .into_iter()
        .chain(rows.iter().flat_map(lines).map(cells));
    let mut text = format!("## fogbench gate\n\n{}", markdown::table(&is_right, rows));
    for line in closing {
        text += &format!("\n{}\n", escaped(line.trim()));
    }
    text
}
