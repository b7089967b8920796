//! The pages of `exploit` and `analyse`.

use fogbench_games::{Game, LISTED, LISTED_FILE};
use maud::{Markup, html};

use super::grid;
use super::numbers::{counted, decimal, fixed, percent, span};
use super::page::{self, command, figure, name};
use super::pieces::{self, aim, keyed_marks, keyed_outline, mark, outline, pieces};
use super::plot::Axis;
use super::story::Story;
use super::table::{bar, with_bars};
use crate::stats::Estimate;
use crate::store::studies::{
    Knowledge, Losses, PARTIAL, Shots, Subject, WORST_FILE, Weakness, replay_file,
};

const CHARGE: &str = "An unsolved hunt counts as one more than all the shots there are.";

/// The page of `weakness`, with its worst `boards`. It may have their files beside it.
pub(crate) fn exploit<G: Game>(
    game: &G,
    weakness: &Weakness,
    boards: &[G::Board],
    has_files: bool,
) -> String {
    let (worst, hunts) = (weakness.worst[0].1, weakness.hunts);
    let rows = [
        ("Uniform boards", weakness.uniform),
        ("The worst board", worst),
    ];
    let method = html! {
        @if weakness.is_exact {
            "All " (counted(hunts, "board")) " were hunted, so the figures are exact and no board is worse."
        } @else {
            "A search of " (counted(hunts, "hunt")) " found the board, so a worse one may exist. "
            "Its figure owes nothing to luck in the search."
        }
        " " (CHARGE)
    };
    let order = html! {
        "Each with its mean shots. "
        @if weakness.uses_chance { "The order is the search's, and the figures were measured after it. " }
        @if has_files && !weakness.subject.is_partial { a href=(replay_file(0)) { "Replay a hunt of the first." } }
    };
    let gallery = html! {
        div.panels {
            @for (board, (text, shots)) in boards.iter().zip(&weakness.worst) {
                div.panel {
                    h4 {
                        @if let Some(mean) = shots.value() {
                            (fixed(mean, usize::from(weakness.uses_chance))) " shots "
                            @if weakness.uses_chance { small { (span(shots.mean, 1.0, 1)) } " " }
                            @if shots.solve_rate != Some(1.0) { small { (percent(shots.solve_rate)) " solved" } }
                        } @else { "Not measured" }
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
        @if let Some((worst, uniform)) = worst.value().zip(weakness.uniform.value()) {
            p.lead {
                "It needs " b { (fixed(worst, 2)) } " shots on its worst board, against "
                b { (fixed(uniform, 2)) } " on uniform boards."
            }
        }
        (figure("shots", "Shots needed", method, mean_shots("Boards", &rows)))
        (figure("boards", "The worst boards", order, gallery))
        @if has_files {
            @let flag = format!("--hider {LISTED}:{LISTED_FILE}={WORST_FILE}");
            @let caption = html! { "Add this to a solo run, in the folder that holds this page." };
            (figure("repeat", "To hunt these boards", caption, command(&flag)))
        }
    };
    document("The worst boards", &weakness.subject, body)
}

pub(crate) fn knowledge(knowledge: &Knowledge) -> String {
    let (bot, worth) = (name(&knowledge.subject.bot), knowledge.worth);
    let method = html! {
        "Each figure is from " (counted(knowledge.hunts, "hunt")) ". To know the hider, " (bot) " learns "
        "from other boards of it. The more a hider costs once it is known, the safer it is. "
        (CHARGE)
    };
    let body = html! {
        p.lead {
            "Knowing it saves " (bot) " " b { (decimal(worth.map(|worth| worth.value), 2)) }
            " shots a hunt (" (span(worth, 1.0, 2)) ")."
        }
        (figure("shots", "Shots needed", method, mean_shots("Hunts", &knowledge.rows())))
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
        (against) " on " (counted(losses.samples, "board")) " that fit what the seeker knew. A loss below 0 is a gain. "
        "It solved " (percent(Some(losses.solve_rates[0]))) " of the boards, and " (against) " "
        (percent(Some(losses.solve_rates[1]))) ". " (CHARGE)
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
        @if losses.subject.is_partial { " The study was stopped before all were measured." }
        @else if stories.is_empty() { " No move stands out." }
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

/// A table of means, each with the share of its hunts that were solved.
fn mean_shots(labels: &str, rows: &[(&str, Shots)]) -> Markup {
    let row = |(label, shots): &(&str, Shots)| {
        (
            html! { (label) },
            shots.mean,
            vec![percent(shots.solve_rate)],
        )
    };
    bars(
        [labels, "Mean shots"],
        &["Solved"],
        &Vec::from_iter(rows.iter().map(row)),
    )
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

/// The seed is left out, since a config may have brought that of a contest.
fn document(title: &str, subject: &Subject, body: Markup) -> String {
    let body = html! {
        header {
            h1 { (title) " of " (name(&subject.bot)) }
            p.aside { (name(&subject.game)) " · " code { (name(&subject.rules)) } }
        }
        @if subject.is_partial { p.warning { (PARTIAL) } }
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
