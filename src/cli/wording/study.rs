//! What `exploit` and `analyse` found, for the terminal.

use crate::report::numbers::{counted, fixed, percent, span};
use crate::report::studies::{grade_tables, knowledge_table, phase_table, worst_table};
use crate::store::tables::studies::{HiderWorth, MoveLosses, PARTIAL, Subject, WorstBoards};

pub(crate) fn worst_boards(found: &WorstBoards) -> String {
    let (Subject { game, bot, .. }, (board, worst)) = (&found.subject, &found.worst[0]);
    let (extent, places) = match found.is_exact {
        true => (format!("all {}", counted(found.hunts, "board")), 4),
        false => (format!("a search of {}", counted(found.hunts, "hunt")), 2),
    };
    let limit = match worst.mean.zip(found.uniform.value()) {
        _ if found.subject.is_partial => "The worst board so far is",
        _ if found.is_exact => "No board is worse than",
        Some((worst, uniform)) if worst.low > uniform => "More --hunts may find a worse board than",
        _ => "No board proved worse than the mean. More --hunts may find a worse one than",
    };
    let (table, mark) = (worst_table(found, places).text(), mark(&found.subject));
    format!("{game}: {bot}, {extent}\n{mark}{table}\n  {limit} {board}\n")
}

pub(crate) fn knowledge(knowledge: &HiderWorth) -> String {
    let (Subject { game, bot, .. }, hider) = (&knowledge.subject, &knowledge.hider);
    format!(
        "{game}: {hider}, hunted by {bot}, {}\n{}{}\n",
        counted(knowledge.hunts, "board"),
        mark(&knowledge.subject),
        knowledge_table(knowledge).text()
    )
}

pub(crate) fn losses(losses: &MoveLosses) -> String {
    let (Subject { game, bot, .. }, against) = (&losses.subject, &losses.against);
    let (hunts, mark) = (counted(losses.hunts, "hunt"), mark(&losses.subject));
    let table = phase_table(losses).text();
    let mut text = format!("{game}: {bot} against {against}, {hunts}\n{mark}{table}\n");
    if let Some(rates) = losses.solve_rates {
        let [solved, solved_against] = rates.map(|rate| percent(Some(rate)));
        text += &format!(
            "  With luck left in, the same boards give {}.\n  \
             It solved {solved} of them, and {against} {solved_against}.\n",
            span(losses.plain_gap, 1.0, 2)
        );
    }
    if let Some(luck) = losses.luck.filter(|_| losses.hunts == 1) {
        text += &format!(
            "  Luck added {} shots ({}).\n",
            fixed(luck.value, 2),
            span(Some(luck), 1.0, 2)
        );
    }
    for (topic, table) in grade_tables(losses) {
        text += &format!("\n{topic}\n{}\n", table.text());
    }
    text
}

/// The line that marks partial findings.
fn mark(subject: &Subject) -> String {
    String::from_iter(subject.is_partial.then(|| format!("  {PARTIAL}\n")))
}
