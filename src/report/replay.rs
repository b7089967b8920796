//! The page that steps through one game. All of it is written here; replay.js only shows and hides
//! marks, and fills in the chances.

use fogbench_games::{Analyst, Effort, Game, Hunt, Picture, Turn, View, printable, whole_percent};
use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::grid;
use super::numbers::{fixed, span};
use super::page::{self, name};
use super::pieces::{self, aim, keyed_marks, keyed_outline, label, mark, outline, pieces, square};
use super::story::{BetterMove, Story, basis};

/// On a phone, boards with more columns than this are too fine to stand side by side.
const PHONE_COLUMNS: usize = 8;

/// What a seeker could know after some number of shots.
#[derive(Serialize)]
struct Snapshot {
    note: String,
    /// In whole percent, by kind and cell.
    chances: Vec<Vec<u8>>,
}

pub(crate) fn replay<G: Game>(game: &G, story: &Story<G>) -> String {
    let picture = game.extras().picture;
    let body = html! {
        h1 { (story.title) }
        p.aside { (story.setting) }
        p id="result" { (story.result) }
        @for warning in &story.warnings { p.warning { (warning) } }
        @if let Some(BetterMove { turn, adviser, better, lost }) = &story.advice {
            p.warning id="advice" data-step=(turn) {
                "At move " (turn + 1) ", " (name(adviser)) " would play " b { (name(&better.to_string())) }
                ". The move that was made loses " (fixed(lost.value, 2)) " shots on average ("
                (span(Some(*lost), 1.0, 2)) ")."
            }
        }
        (controls())
        div.hunts {
            @for (side, hunt) in story.hunts.iter().enumerate() {
                @match picture {
                    Some(picture) => (drawn(game, picture, story, side)),
                    None => section { (heading(hunt)) samp { (hunt.board) } },
                }
            }
        }
        @if let Some(picture) = picture { (legend(picture, story)) }
        (move_list(game, story))
        script { (PreEscaped(include_str!("assets/replay.js"))) }
    };
    let style = [pieces::STYLE, include_str!("assets/replay.css")].concat();
    page::document(&story.title, &style, body)
}

fn controls() -> Markup {
    let buttons = [
        ("first", "First", "Home"),
        ("back", "← Back", "Left arrow"),
        ("next", "Next →", "Right arrow"),
        ("last", "Last", "End"),
    ];
    html! {
        div.controls {
            @for (id, label, key) in buttons {
                button id=(id) type="button" title=(key) { (label) }
            }
            input id="slider" type="range" min="0" value="0" aria-label="Move";
            output id="status" aria-live="polite" {}
        }
    }
}

fn heading<G: Game>(hunt: &Hunt<G>) -> Markup {
    html! {
        h2 { (name(&hunt.seeker)) span.aside { " shoots at the board of " (name(&hunt.hider)) } }
    }
}

fn drawn<G: Game>(game: &G, picture: &dyn Picture<G>, story: &Story<G>, side: usize) -> Markup {
    let hunt = &story.hunts[side];
    let snapshots = snapshots(game, &mut *picture.analyst(), &hunt.turns);
    let snapshots = serde_json::to_string(&snapshots).unwrap_or_default();
    let (kinds, size) = (picture.kinds(), picture.size());
    let marks = html! {
        @for (number, turn) in (1..).zip(&hunt.turns) {
            g.mark data-turn=(number) { (mark(picture, turn)) }
        }
    };
    let outlines = |class: &str| {
        html! {
            @for (number, turn) in (1..).zip(&hunt.turns) {
                g class=(class) data-turn=(number) { (outline(&picture.shot_cells(turn.shot))) }
            }
        }
    };
    html! {
        section.hunt.wide[kinds.len() > 1].large[size.width() > PHONE_COLUMNS]
            data-side=(side) data-frames=(snapshots) {
            (heading(hunt))
            div.boards {
                div.hidden-board {
                    h4 { "The hidden board" }
                    (grid::board(size, "The hidden board", html! {
                        (pieces(picture, &hunt.board)) (marks) (outlines("latest"))
                    }))
                }
                @for (kind, about) in kinds.iter().enumerate() {
                    @let title = format!("Chance of {}, %", about.phrase);
                    div.chances {
                        h4 { (title) }
                        (grid::board(size, &title, html! {
                            (blank_chances(picture, kind))
                            @if kinds.len() == 1 { (marks) }
                            (outlines("coming"))
                            @if let Some(BetterMove { turn, better, .. }) = &story.advice {
                                g.better data-turn=(turn + 1) { (aim(picture, better)) }
                            }
                        }))
                    }
                }
            }
            p.note.aside {}
            @for (turn, note) in hunt.notes() {
                // A claim or a resignation changes no chance, so its words stay.
                @let is_last = hunt.turns.len() < turn as usize;
                div.words.coming.lasting[is_last] data-turn=(turn) {
                    h4 { "What it said before move " (turn) }
                    pre tabindex="0" { (printable(note)) }
                }
            }
            @if let Some(claim) = hunt.claim() {
                div.claim data-turn=(hunt.turns.len() + 1) {
                    h4 { "Its claim" }
                    (grid::board(size, "The claimed board", pieces(picture, claim)))
                }
            }
        }
    }
}

/// The snapshot before the first of `turns`, and after each.
fn snapshots<G: Game>(game: &G, analyst: &mut dyn Analyst<G>, turns: &[Turn<G>]) -> Vec<Snapshot> {
    let mut snapshot = |view: &View<G>| {
        // A page holds dozens of estimates.
        let outlook = analyst.outlook(view, &Effort::times(0.25));
        let note = match &outlook {
            None => "No board fits these answers.".to_owned(),
            Some(seen) if seen.certain.is_some() => "The board is certain.".to_owned(),
            Some(seen) if seen.chances.is_empty() => "No board that fits has turned up.".to_owned(),
            Some(seen) => format!("The chances are {}.", basis(seen)),
        };
        let kinds = outlook.into_iter().flat_map(|seen| seen.chances);
        let percents = |cells: Vec<f64>| cells.into_iter().map(whole_percent).collect();
        let chances = kinds.map(percents).collect();
        Snapshot { note, chances }
    };
    let mut view = View::new(game);
    let mut snapshots = vec![snapshot(&view)];
    snapshots.extend(turns.iter().map_while(|turn| {
        view.record(turn.shot, turn.answer).ok()?;
        Some(snapshot(&view))
    }));
    snapshots
}

fn blank_chances<G: Game>(picture: &dyn Picture<G>, kind: usize) -> Markup {
    html! {
        g class={ "cells kind" (kind) } {
            @for cell in picture.size().cells() { (square(cell, "chance")) (label(cell, "")) }
        }
    }
}

fn legend<G: Game>(picture: &dyn Picture<G>, story: &Story<G>) -> Markup {
    let turns = story.hunts.iter().flat_map(|hunt| &hunt.turns);
    html! {
        p.signs {
            (keyed_marks(picture, turns))
            (keyed_outline("latest", "latest shot"))
            (keyed_outline("coming", "next shot"))
            @if story.advice.is_some() { (keyed_outline("better", "better shot")) }
        }
    }
}

/// A button for each move, in the order of play.
fn move_list<G: Game>(game: &G, story: &Story<G>) -> Markup {
    html! {
        ol.moves.paired[story.hunts.len() > 1] {
            @for row in story.rows(game) {
                li {
                    span.aside { @if let Some(turn) = row.turn { (turn) } }
                    @for (side, hunt) in story.hunts.iter().enumerate() {
                        @if let Some(text) = &row.moves[side] {
                            button type="button" data-side=(side) title=(hunt.seeker) { (text) }
                        }
                    }
                }
            }
        }
    }
}
