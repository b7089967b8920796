//! What `exploit` and `analyse` found, for the terminal.

use crate::report::numbers::{counted, decimal, fixed, span};
use crate::report::text::Column::{Left, Right};
use crate::report::text::table;
use crate::stats::Estimate;
use crate::store::studies::{Knowledge, Losses, Subject, Weakness};

pub(crate) fn weakness(weakness: &Weakness) -> String {
    let (Subject { game, bot, .. }, (board, worst)) = (&weakness.subject, &weakness.worst[0]);
    let (extent, places, limit) = match weakness.is_exact {
        true => (
            format!("all {}", counted(weakness.hunts, "board")),
            4,
            "No board is worse than",
        ),
        false => (
            format!("a search of {}", counted(weakness.hunts, "hunt")),
            2,
            "More --hunts may find a worse board than",
        ),
    };
    let limit = match worst.low > weakness.uniform.value || weakness.is_exact {
        true => limit,
        false => "No board proved worse than the mean. More --hunts may find a worse one than",
    };
    let columns = [Left("boards"), Right("mean shots"), Right("95% interval")];
    let rows = [("uniform", weakness.uniform), ("the worst", *worst)];
    let table = table(
        &columns,
        rows.map(|(label, shots)| row(label, Some(shots), places)),
    );
    format!("{game}: {bot}, {extent}\n{table}\n  {limit} {board}\n")
}

pub(crate) fn knowledge(knowledge: &Knowledge) -> String {
    let (Subject { game, bot, .. }, hider) = (&knowledge.subject, &knowledge.hider);
    let columns = [Left("hunts"), Right("mean shots"), Right("95% interval")];
    let table = table(
        &columns,
        knowledge.rows().map(|(label, shots)| row(label, shots, 2)),
    );
    format!(
        "{game}: {hider}, hunted by {bot}, {}\n{table}\n",
        counted(knowledge.hunts, "board")
    )
}

pub(crate) fn losses(losses: &Losses) -> String {
    let (Subject { game, bot, .. }, against) = (&losses.subject, &losses.against);
    let columns = [
        Left("phase"),
        Right("shots lost"),
        Right("95% interval"),
        Right("moves"),
    ];
    let rows = losses.phases.iter().map(|loss| {
        [
            row(loss.phase.name, loss.lost, 2),
            vec![fixed(loss.moves, 1)],
        ]
        .concat()
    });
    format!(
        "{game}: {bot} against {against}, {}\n{}\n  With luck left in, the same boards give {}.\n",
        counted(losses.hunts, "hunt"),
        table(&columns, rows),
        span(losses.plain_gap, 1.0, 2)
    )
}

fn row(label: &str, shots: Option<Estimate>, places: usize) -> Vec<String> {
    let mean = decimal(shots.map(|shots| shots.value), places);
    vec![label.to_owned(), mean, span(shots, 1.0, places)]
}
