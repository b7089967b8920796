//! The gate's tables, for the terminal and for Markdown.

use indicatif::HumanCount;

use crate::engine::gate::check::CheckedRow;
use crate::engine::gate::difference::Difference;
use crate::engine::gate::update::UpdatedRow;
use crate::report::export::markdown::{self, escaped};
use crate::report::numbers::{decimal, fixed};
use crate::report::table::Column::{self, Left, Right};
use crate::report::table::Table;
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

pub(crate) fn checked(rows: &[CheckedRow]) -> Table {
    let mut table = Table::new(&COLUMNS);
    for row in rows {
        for difference in &row.differences {
            let verdict = match row.verdict(difference) {
                Some(bad @ ("broke" | "weaker")) => bad.to_uppercase(),
                other => other.unwrap_or("-").to_owned(),
            };
            let figures = figures(difference, row.subject.role);
            let names = names(difference, &row.subject).into_iter();
            table.add(names.chain(figures).chain([verdict]));
        }
    }
    table
}

pub(crate) fn updated(rows: &[UpdatedRow]) -> String {
    let headings = ["was", "now", "check rounds", "smallest loss seen"].map(Right);
    let mut table = Table::new(&[&COLUMNS[..3], &headings].concat());
    for updated in rows {
        let (row, difference) = (&updated.row, &updated.difference);
        let [was, now, _, visible] = figures(difference, row.subject.role);
        let rounds = HumanCount(row.check_rounds).to_string();
        let names = names(difference, &row.subject).into_iter();
        table.add(names.chain([was, now, rounds, visible]));
    }
    table.text()
}

/// The game, the bot and the measure.
fn names(difference: &Difference, subject: &MeasuredBot) -> [String; 3] {
    let measure = match (subject.role, difference.is_of_solved) {
        (MeasuredAs::Seeker, false) => "shots".to_owned(),
        (MeasuredAs::Seeker, true) => "solved".to_owned(),
        (MeasuredAs::Hider, false) => format!("shots by {}", subject.against),
        (MeasuredAs::Hider, true) => format!("solved by {}", subject.against),
        (MeasuredAs::Watcher, _) => format!("wins against {}", subject.against),
        (series, _) => format!("wins against {} in {}", subject.against, series.word()),
    };
    [subject.game.clone(), subject.bot.label.clone(), measure]
}

/// Before, now, their difference, and the smallest loss that would show.
fn figures(difference: &Difference, role: MeasuredAs) -> [String; 4] {
    let is_share = difference.is_of_solved || role.games().is_some();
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
    let mut text = format!("## fogbench gate\n\n{}", markdown::table(&checked(rows)));
    for line in closing {
        text += &format!("\n{}\n", escaped(line.trim()));
    }
    text
}
