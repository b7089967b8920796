//! The page that steps through one game, with the board and the viewer of the web page.

use fogbench_games::{Effort, Game, Hunt, Move, Picture, View, printable};
use fogbench_web::pictured::{Chances, Frame, Side, shot_cells};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::numbers::{fixed, span};
use super::page::{self, name};
use super::story::{BetterMove, Story};

/// The web page's files that replay.js needs, each after those that it imports.
const MODULES: [&str; 5] = [
    "words/en-board.js",
    "parts/dom.js",
    "parts/art.js",
    "parts/board.js",
    "parts/viewer.js",
];
const STYLES: [&str; 2] = ["styles/board.css", "styles/viewer.css"];

pub(crate) fn replay<G: Game>(game: &G, story: &Story<G>) -> String {
    let picture = game.extras().picture;
    let script = joined(&MODULES, include_str!("assets/replay.js"));
    let body = html! {
        h1 { (story.title) }
        p.aside { (story.setting) }
        // A single hunt has no winner to keep secret.
        details id="result" open[story.hunts.len() < 2] { summary { "The result" } p { (story.result) } }
        @for warning in &story.warnings { p.warning { (warning) } }
        @if let Some(BetterMove { turn, adviser, better, lost }) = &story.advice {
            p.warning id="advice" data-step=(turn) {
                "At move " (turn + 1) ", " (name(adviser)) " would play " b { (name(&better.to_string())) }
                ". The move that was made loses " (fixed(lost.value, 2)) " shots on average ("
                (span(Some(*lost), 1.0, 2)) ")."
            }
        }
        div id="viewer" data-replay=(data(game, story)) {}
        @for (side, hunt) in story.hunts.iter().enumerate() {
            @if picture.is_none() { p { "The board of " (name(&hunt.hider)) ": " samp { (hunt.board) } } }
            (notes(hunt, side))
        }
        @if picture.is_some() && story.advice.is_some() {
            p.basis { "A dotted one marks the better shot." }
        }
        (move_list(game, story))
        script type="module" { (PreEscaped(without_imports(&script))) }
    };
    page::document(
        &story.title,
        &joined(&STYLES, include_str!("assets/replay.css")),
        body,
    )
}

/// The web page's files at these `paths`, and then a replay's `own`.
fn joined(paths: &[&str], own: &str) -> String {
    let files = paths.iter().filter_map(|path| fogbench_web::file(path));
    String::from_iter(files.map(String::from_utf8_lossy)) + own
}

fn without_imports(script: &str) -> String {
    let mut parts = script.split("\nimport ");
    let start = parts.next();
    let rests = parts.filter_map(|part| Some(part.split_once("\";")?.1));
    start.into_iter().chain(rests).collect()
}

/// What replay.js calls a `Replay`.
fn data<G: Game>(game: &G, story: &Story<G>) -> String {
    let picture = game.extras().picture;
    let pictured = story.hunts.iter().filter_map(|hunt| Some((picture?, hunt)));
    let better = story
        .advice
        .as_ref()
        .map(|BetterMove { turn, better, .. }| {
            let cells = match (picture, better) {
                (Some(picture), Move::Shot(shot)) => shot_cells(picture, *shot),
                _ => Vec::new(),
            };
            json!({ "step": turn, "cells": cells })
        });
    let data = json!({
        "frame": picture.map(Frame::of),
        "names": Vec::from_iter(story.hunts.iter().map(|hunt| &hunt.seeker)),
        "sides": Vec::from_iter(pictured.clone().map(|(picture, hunt)| Side::of(picture, hunt))),
        "chances": Vec::from_iter(pictured.map(|(picture, hunt)| chances(game, picture, hunt))),
        "better": better,
    });
    data.to_string()
}

/// Those before the first shot of `hunt`, and after each.
fn chances<G: Game>(game: &G, picture: &dyn Picture<G>, hunt: &Hunt<G>) -> Vec<Option<Chances>> {
    let mut analyst = picture.analyst();
    let after = |shots| {
        let view = View::after(game, &hunt.turns[..shots]).ok()?;
        // A page holds dozens of estimates.
        Some(Chances::of(&analyst.outlook(&view, &Effort::times(0.25))?))
    };
    (0..=hunt.turns.len()).map(after).collect()
}

fn notes<G: Game>(hunt: &Hunt<G>, side: usize) -> Markup {
    html! {
        @for (turn, note) in hunt.notes() {
            // A claim or a resignation changes no chance, so its words stay.
            @let is_last = hunt.turns.len() < turn as usize;
            div.words.lasting[is_last] data-side=(side) data-turn=(turn) {
                h2 { "What " (name(&hunt.seeker)) " said before move " (turn) }
                pre tabindex="0" { (printable(note)) }
            }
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
