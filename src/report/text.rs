//! Replays as plain text and as JSON.

use std::collections::BTreeMap;
use std::iter::once;

use fogbench_games::{Game, Hunt, printable};
use serde_json::json;

use super::drawing;
use super::story::{MoveRow, Story};
use super::table::{Column, Table};

pub(crate) fn replay_json<G: Game>(story: &Story<G>) -> String {
    let hunt = |hunt: &Hunt<G>| {
        let turns = hunt.turns.iter().map(
            |turn| json!({ "shot": turn.shot.to_string(), "answer": turn.answer.to_string() }),
        );
        let notes = hunt.remarks.iter().map(|it| {
            json!({ "turn": it.turn, "note": it.note, "usage": BTreeMap::from_iter(it.usage.amounts()) })
        });
        json!({
            "notes": Vec::from_iter(notes),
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
        let seekers = story.hunts.iter().map(|hunt| Column::Left(&hunt.seeker));
        let mut table = Table::new(&Vec::from_iter(once(Column::Right("turn")).chain(seekers)));
        for MoveRow { turn, moves } in story.rows(game) {
            let cells = once(turn.map(|turn| turn.to_string())).chain(moves);
            table.add(cells.map(Option::unwrap_or_default));
        }
        parts.push(table.text());
        for hunt in &story.hunts {
            for (turn, note) in hunt.notes() {
                let words = printable(note).replace('\n', "\n  | ");
                parts.push(format!("{} at its move {turn}:\n  | {words}", hunt.seeker));
            }
        }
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
