//! The page that steps through one game. All of it is written here; replay.js only shows and hides
//! marks, and fills in the chances.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::grid::{self, CELL};
use super::numbers::whole_percent;
use super::page::{self, name};
use super::story::{Hunt, Story, basis};
use crate::game::{Analyst, Cell, Effort, Game, Mark, Picture, Turn, View};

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
        (controls())
        div.hunts {
            @for (side, hunt) in story.hunts.iter().enumerate() {
                @match picture {
                    Some(picture) => (drawn(game, picture, hunt, side)),
                    None => section { (heading(hunt)) samp { (hunt.board) } },
                }
            }
        }
        @if let Some(picture) = picture { (legend(picture, story)) }
        (move_list(story))
        script { (PreEscaped(include_str!("assets/replay.js"))) }
    };
    page::document(&story.title, include_str!("assets/replay.css"), body)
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

fn drawn<G: Game>(game: &G, picture: &dyn Picture<G>, hunt: &Hunt<G>, side: usize) -> Markup {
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
                        }))
                    }
                }
            }
            p.note.aside {}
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

fn square(cell: Cell, class: &str) -> Markup {
    let [x, y] = grid::corner(cell);
    html! { rect class=(class) x=(x) y=(y) width=(CELL) height=(CELL) {} }
}

fn label(cell: Cell, text: &str) -> Markup {
    let [x, y] = grid::corner(cell).map(|edge| edge + CELL / 2);
    html! { text.cell x=(x) y=(y) dy="0.35em" { (text) } }
}

fn blank_chances<G: Game>(picture: &dyn Picture<G>, kind: usize) -> Markup {
    html! {
        g class={ "cells kind" (kind) } {
            @for cell in picture.size().cells() { (square(cell, "chance")) (label(cell, "")) }
        }
    }
}

/// The ships or regions of `board`, each with a line around it.
fn pieces<G: Game>(picture: &dyn Picture<G>, board: &G::Board) -> Markup {
    let (size, kinds) = (picture.size(), picture.kinds());
    let tile = |cell| size.index_of(cell).and_then(|_| picture.tile(board, cell));
    let piece = |cell| tile(cell).map(|tile| tile.piece);
    html! {
        @for cell in size.cells() {
            @match tile(cell) {
                None => (square(cell, "empty")),
                Some(tile) => {
                    (square(cell, &format!("tile kind{}", tile.kind)))
                    // Colour alone must not tell regions apart.
                    @if kinds.len() > 1 { (label(cell, kinds[tile.kind].symbol)) }
                }
            }
        }
        path.edge d=(edges(size.cells(), piece)) {}
    }
}

fn outline(cells: &[Cell]) -> Markup {
    html! { path d=(edges(cells.iter().copied(), |cell| cells.contains(&cell).then_some(0))) {} }
}

/// The path along each side at which a piece on one of `cells` ends.
fn edges(cells: impl Iterator<Item = Cell>, piece: impl Fn(Cell) -> Option<usize>) -> String {
    let mut path = String::new();
    for cell in cells.filter(|&cell| piece(cell).is_some()) {
        let ((x, y), [left, top]) = ((cell.x(), cell.y()), grid::corner(cell));
        for (neighbour, [from_x, from_y], way) in [
            (Cell::new(x, y.wrapping_sub(1)), [left, top], 'h'),
            (Cell::new(x, y + 1), [left, top + CELL], 'h'),
            (Cell::new(x.wrapping_sub(1), y), [left, top], 'v'),
            (Cell::new(x + 1, y), [left + CELL, top], 'v'),
        ] {
            if piece(neighbour) != piece(cell) {
                path += &format!("M{from_x},{from_y}{way}{CELL}");
            }
        }
    }
    path
}

/// The sign of `turn`, in the middle of the cells that it asks about.
fn mark<G: Game>(picture: &dyn Picture<G>, turn: &Turn<G>) -> Markup {
    let cells = picture.shot_cells(turn.shot);
    let middle = |d: usize| {
        let corners = cells.iter().map(|&cell| grid::corner(cell)[d]);
        corners.sum::<usize>() / cells.len().max(1) + CELL / 2
    };
    html! {
        g transform=(format!("translate({} {})", middle(0), middle(1))) {
            title { (turn) }
            (sign(picture.mark(turn.answer)))
        }
    }
}

fn sign(mark: Mark) -> Markup {
    const CROSS: &str = "M-4,-4l8,8m0,-8l-8,8";
    html! {
        @match mark {
            Mark::Miss => circle.miss r="2.2" {},
            Mark::Hit => path.hit d=(CROSS) {},
            Mark::Sunk => { circle.sunk r="7.5" {} path.hit.on-sunk d=(CROSS) {} },
            Mark::Reading => circle.reading r="3" {},
        }
    }
}

fn legend<G: Game>(picture: &dyn Picture<G>, story: &Story<G>) -> Markup {
    let turns = story.hunts.iter().flat_map(|hunt| &hunt.turns);
    let used: Vec<Mark> = turns.map(|turn| picture.mark(turn.answer)).collect();
    let names = [
        (Mark::Miss, "miss"),
        (Mark::Hit, "hit"),
        (Mark::Sunk, "sunk"),
        (Mark::Reading, "middle of a shot"),
    ];
    let sample = |content: Markup, text: &str| {
        html! {
            span { svg viewBox="-10 -10 20 20" aria-hidden="true" { (content) } (text) }
        }
    };
    html! {
        p.signs {
            @for (mark, text) in names { @if used.contains(&mark) { (sample(sign(mark), text)) } }
            @for (class, text) in [("latest", "latest shot"), ("coming", "next shot")] {
                (sample(html! { g class=(class) { path d="M-8,-8h16v16h-16z" {} } }, text))
            }
        }
    }
}

/// A button for each move, in the order of play.
fn move_list<G: Game>(story: &Story<G>) -> Markup {
    let moves: Vec<Vec<String>> = story.hunts.iter().map(Hunt::moves).collect();
    let turns = moves.iter().map(Vec::len).max().unwrap_or(0);
    html! {
        ol.moves.paired[moves.len() > 1] {
            @for turn in 0..turns {
                li {
                    span.aside { (turn + 1) }
                    @for (side, hunt) in story.hunts.iter().enumerate() {
                        @if let Some(text) = moves[side].get(turn) {
                            button type="button" data-side=(side) title=(hunt.seeker) { (text) }
                        }
                    }
                }
            }
        }
    }
}
