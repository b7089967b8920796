//! Tables and replays as plain text.

use std::iter::once;

use comfy_table::{CellAlignment, Table, presets};
use fogbench_games::Game;
use serde_json::json;

use super::drawing;
use super::story::{Hunt, MoveRow, Story};

/// A column's heading, with the side that its cells are set to.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Left(&'a str),
    Right(&'a str),
}

impl<'a> Column<'a> {
    pub fn heading(self) -> &'a str {
        let (Self::Left(heading) | Self::Right(heading)) = self;
        heading
    }
}

pub(crate) fn table(columns: &[Column<'_>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    table.set_header(columns.iter().map(|column| column.heading()));
    table.add_rows(rows);
    for (laid_out, column) in table.column_iter_mut().zip(columns) {
        laid_out.set_padding((2, 0));
        if let Column::Right(_) = column {
            laid_out.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

pub(crate) fn replay_json<G: Game>(story: &Story<G>) -> String {
    let hunt = |hunt: &Hunt<G>| {
        let turns = hunt.turns.iter().map(
            |turn| json!({ "shot": turn.shot.to_string(), "answer": turn.answer.to_string() }),
        );
        json!({
            "bot": hunt.seeker,
            "hider": hunt.hider,
            "board": hunt.board.to_string(),
            "turns": Vec::from_iter(turns),
            "claim": hunt.claim().map(ToString::to_string),
            "ending": hunt.ending().word(),
        })
    };
    let hunts = Vec::from_iter(story.hunts.iter().map(hunt));
    format!("{:#}", json!({ "hunts": hunts, "result": story.result }))
}

pub(crate) fn replay<G: Game>(game: &G, story: &Story<G>) -> String {
    let mut parts = vec![format!("{}\n{}", story.title, story.setting)];
    if !story.hunts.is_empty() {
        let row = |MoveRow { turn, moves }| {
            let cells = once(turn.map(|turn| turn.to_string())).chain(moves);
            Vec::from_iter(cells.map(Option::unwrap_or_default))
        };
        let seekers = story.hunts.iter().map(|hunt| Column::Left(&hunt.seeker));
        let columns = Vec::from_iter(once(Column::Right("turn")).chain(seekers));
        parts.push(table(&columns, story.rows(game).into_iter().map(row)));
        let mut boards = Vec::new();
        for hunt in &story.hunts {
            let title = format!("Board of {}", hunt.hider);
            boards.push(drawing::board(game, &title, &hunt.board, &hunt.turns));
            let title = format!("Claim of {}", hunt.seeker);
            let draw = |claim| drawing::board(game, &title, claim, &[]);
            boards.extend(hunt.claim().map(draw));
        }
        let turns = Vec::from_iter(story.hunts.iter().flat_map(|hunt| hunt.turns.clone()));
        parts.push(drawing::side_by_side(boards) + &drawing::key(game, &turns, &[]));
    }
    parts.push(story.result.clone());
    parts.join("\n\n")
}
