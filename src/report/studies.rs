//! The pages of `exploit` and `analyse`.

use std::path::Path;

use maud::{Markup, html};

use super::grid;
use super::numbers::{counted, decimal, fixed, span};
use super::page::{self, command, figure, name};
use super::pieces::{self, aim, keyed_marks, keyed_outline, mark, outline, pieces};
use super::plot::Axis;
use super::story::Story;
use super::table::{bar, with_bars};
use crate::game::Game;
use crate::game::spec::{LISTED, LISTED_FILE, Spec};
use crate::stats::Estimate;
use crate::store::shell::quoted;
use crate::store::studies::{Knowledge, Losses, Subject, WORST_FILE, Weakness, replay_file};

/// The page of `weakness`, whose worst `boards` are stored in `folder`, if anywhere.
pub(crate) fn exploit<G: Game>(
    game: &G,
    weakness: &Weakness,
    boards: &[G::Board],
    folder: Option<&Path>,
) -> String {
    let (worst, hunts) = (weakness.worst[0].1, weakness.hunts);
    let rows = [
        ("Uniform boards", weakness.uniform),
        ("The worst board", worst),
    ];
    let rows = rows.map(|(label, shots)| (html! { (label) }, Some(shots), Vec::new()));
    let method = html! {
        @if weakness.is_exact {
            "All " (counted(hunts, "board")) " were hunted, so the figures are exact and no board is worse."
        } @else {
            "A search of " (counted(hunts, "hunt")) " found the board, so a worse one may exist. "
            "Its figure comes from seeds that had no part in the search."
        }
    };
    let order = html! {
        "Each with its mean shots. "
        @if weakness.uses_chance { "The order is the search's, and the figures were measured after it. " }
        @if folder.is_some() { a href=(replay_file(0)) { "Replay a hunt of the first." } }
    };
    let gallery = html! {
        div.panels {
            @for (board, (text, shots)) in boards.iter().zip(&weakness.worst) {
                div.panel {
                    h4 {
                        (fixed(shots.value, usize::from(weakness.uses_chance))) " shots "
                        @if weakness.uses_chance { small { (span(Some(*shots), 1.0, 1)) } }
                    }
                    @match game.extras().picture {
                        Some(picture) => (grid::board(picture.size(), text, pieces(picture, board))),
                        None => samp { (text) },
                    }
                }
            }
        }
    };
    let body = html! {
        p.lead {
            "It needs " b { (fixed(worst.value, 2)) } " shots on its worst board, against "
            b { (fixed(weakness.uniform.value, 2)) } " on uniform boards."
        }
        (figure("shots", "Shots needed", method, bars(["Boards", "Mean shots"], &[], &rows)))
        (figure("boards", "The worst boards", order, gallery))
        @if let Some(folder) = folder {
            @let file = (LISTED_FILE.to_owned(), folder.join(WORST_FILE).display().to_string());
            @let hider = Spec { name: LISTED.to_owned(), pairs: vec![file] }.to_string();
            @let caption = html! { "Add this to a solo run, in the folder where this page was made." };
            (figure("repeat", "To hunt these boards", caption, command(&format!("--hider {}", quoted(&hider)))))
        }
    };
    document("The worst boards", &weakness.subject, body)
}

pub(crate) fn knowledge(knowledge: &Knowledge) -> String {
    let (bot, worth) = (name(&knowledge.subject.bot), knowledge.worth);
    let rows = knowledge
        .rows()
        .map(|(label, shots)| (html! { (label) }, shots, Vec::new()));
    let method = html! {
        "Each figure is from " (counted(knowledge.hunts, "hunt")) ". To know the hider, " (bot) " learns "
        "from other boards of it. The more a hider costs once it is known, the safer it is."
    };
    let body = html! {
        p.lead {
            "Knowing it saves " (bot) " " b { (decimal(worth.map(|worth| worth.value), 2)) }
            " shots a hunt (" (span(worth, 1.0, 2)) ")."
        }
        (figure("shots", "Shots needed", method, bars(["Hunts", "Mean shots"], &[], &rows)))
    };
    let hider = Subject {
        bot: knowledge.hider.clone(),
        ..knowledge.subject.clone()
    };
    document("The predictability", &hider, body)
}

/// The page of `losses`, with the `stories` of its worst moves, which may have replays to link to.
pub(crate) fn analysis<G: Game>(
    game: &G,
    losses: &Losses,
    stories: &[Story<G>],
    has_replays: bool,
) -> String {
    let (against, total) = (name(&losses.against), losses.total());
    let phases = losses.phases.iter().map(|loss| {
        let label = html! { code { (loss.phase.name) } br; span.number { (loss.phase.meaning) } };
        (label, loss.lost, vec![fixed(loss.moves, 1)])
    });
    let phases = bars(["Phase", "Shots lost"], &["Moves"], &Vec::from_iter(phases));
    let method = html! {
        "The mean of a hunt, over " (counted(losses.hunts, "hunt")) ". Each move was played out by "
        (against) " on " (counted(losses.samples, "board")) " that fit what the seeker knew. A loss below 0 is a gain."
    };
    let parts = [
        ("Skill", total),
        ("Luck", losses.luck),
        ("Plain gap", losses.plain_gap),
    ];
    let parts = parts.map(|(label, shots)| (html! { (label) }, shots, Vec::new()));
    let luck = html! {
        "Skill is the sum of the losses above. Luck is what the answers added, and tends to 0. The "
        "plain gap is between " (fixed(losses.shots[0], 2)) " shots and the " (fixed(losses.shots[1], 2))
        " of " (against) " on the same boards; it measures the same as skill, with the luck of both left in."
    };
    let worst = html! {
        "The position before each, with the shots that it lost, measured again on new boards."
        @if stories.is_empty() { " No move stands out." }
    };
    let body = html! {
        p.lead {
            "It loses " b { (decimal(total.map(|lost| lost.value), 2)) } " shots a hunt against "
            (against) " (" (span(total, 1.0, 2)) ")."
        }
        (figure("phases", "Where it loses shots", method, phases))
        (figure("luck", "Skill and luck", luck, bars(["Part", "Shots"], &[], &parts)))
        (figure("decisions", "The worst moves", worst, worst_moves(game, losses, stories, has_replays)))
    };
    document("The lost shots", &losses.subject, body)
}

fn worst_moves<G: Game>(
    game: &G,
    losses: &Losses,
    stories: &[Story<G>],
    has_replays: bool,
) -> Markup {
    let Some(picture) = game.extras().picture.filter(|_| !stories.is_empty()) else {
        return html! {};
    };
    html! {
        div.panels.wide {
            @for (rank, (story, &(at, lost))) in stories.iter().zip(&losses.worst).enumerate() {
                @let (judged, turns) = (&losses.moves[at], &story.hunts[0].turns);
                div.panel {
                    h4 { (fixed(lost.value, 2)) " shots " small { (span(Some(lost), 1.0, 2)) } }
                    (grid::board(picture.size(), "The position before the move", html! {
                        @for cell in picture.size().cells() { (pieces::square(cell, "empty")) }
                        @for turn in &turns[..judged.turn - 1] { (mark(picture, turn)) }
                        @if let Some(turn) = turns.get(judged.turn - 1) {
                            g.latest { (outline(&picture.shot_cells(turn.shot))) }
                        }
                        @if let Some(advice) = &story.advice { g.better { (aim(picture, &advice.better)) } }
                    }))
                    p {
                        span.move { (brief(&judged.played)) } " in place of " span.move { (brief(&judged.better)) } " at move "
                        (judged.turn) ", in " code { (judged.phase) } ". "
                        @if has_replays { a href=(replay_file(rank)) { "Replay" } }
                    }
                }
            }
        }
        p.signs {
            (keyed_marks(picture, stories.iter().flat_map(|story| &story.hunts[0].turns)))
            (keyed_outline("latest", html! { "its shot" }))
            (keyed_outline("better", html! { "the shot of " (name(&losses.against)) }))
        }
    }
}

/// A move without the board of a claim.
fn brief(choice: &str) -> &str {
    choice.split(' ').next().unwrap_or(choice)
}

/// A table with a bar for each row of a label, a figure in shots and more cells.
fn bars(
    [labels, measure]: [&str; 2],
    more: &[&str],
    rows: &[(Markup, Option<Estimate>, Vec<String>)],
) -> Markup {
    let bounds = || {
        rows.iter()
            .filter_map(|row| row.1)
            .flat_map(|shots| [shots.low, shots.high])
    };
    let axis = Axis::whole(
        bounds().fold(0.0, f64::min),
        bounds().fold(0.0, f64::max),
        4,
    );
    let body = html! {
        @for (label, shots, cells) in rows {
            @let value = shots.map(|shots| shots.value);
            tr {
                th.label scope="row" { (label) }
                td.main { (decimal(value, 2)) }
                (bar(&axis, value, *shots))
                td.aside { (span(*shots, 1.0, 2)) }
                @for cell in cells { td { (cell) } }
            }
        }
    };
    with_bars(false, labels, measure, &axis, more, body)
}

fn document(title: &str, subject: &Subject, body: Markup) -> String {
    let body = html! {
        header {
            h1 { (title) " of " (name(&subject.bot)) }
            p.aside { (name(&subject.game)) " · seed " (subject.seed) " · " code { (name(&subject.rules)) } }
        }
        (body)
    };
    let style = [
        include_str!("assets/report.css"),
        pieces::STYLE,
        include_str!("assets/study.css"),
    ];
    page::document(
        &format!("{title} of {}", subject.bot),
        &style.concat(),
        body,
    )
}
