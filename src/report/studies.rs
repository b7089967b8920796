//! The pages of `exploit` and `analyse`.

use fogbench_games::{Game, LISTED, LISTED_FILE, printable};
use maud::{Markup, html};

use super::grid;
use super::hunts::UNSOLVED;
use super::numbers::{counted, decimal, fixed, percent, span};
use super::page::{self, command, figure, name};
use super::pieces::{self, aim, keyed_marks, keyed_outline, mark, outline, pieces};
use super::story::Story;
use super::table::Column::{Left, Right};
use super::table::{Cell, Table};
use crate::store::tables::studies::{
    Grade, HiderWorth, MoveLosses, PARTIAL, Shots, Subject, WORST_FILE, WorstBoards, replay_file,
};

const BESIDE: &str =
    "The column “random” is a random legal shot in the same positions. Hunts are the samples.";

/// The page of `found`, with its worst `boards`. It may have their files beside it.
pub(crate) fn exploit<G: Game>(
    game: &G,
    found: &WorstBoards,
    boards: &[G::Board],
    has_files: bool,
) -> String {
    let draw = |(board, (text, _)): (_, &(String, _))| match game.extras().picture {
        Some(picture) => grid::board(picture.size(), text, pieces(picture, board)),
        None => html! { samp { (text) } },
    };
    let drawings = Vec::from_iter(boards.iter().zip(&found.worst).map(draw));
    exploit_page(found, &drawings, has_files)
}

fn exploit_page(found: &WorstBoards, drawings: &[Markup], has_files: bool) -> String {
    let (worst, hunts) = (found.worst[0].1, found.hunts);
    let method = html! {
        @if found.is_exact {
            "All " (counted(hunts, "board")) " were hunted, so the figures are exact and no board is worse."
        } @else {
            "A search of " (counted(hunts, "hunt")) " found the board, so a worse one may exist. "
            "Its figure owes nothing to luck in the search."
        }
        " " (UNSOLVED)
    };
    let order = html! {
        "Each with its mean shots. "
        @if found.uses_chance { "The order is the search's, and the figures were measured after it. " }
        @if has_files && !found.subject.is_partial { a href=(replay_file(0)) { "Replay a hunt of the first." } }
    };
    let gallery = html! {
        div.panels {
            @for (drawing, (_, shots)) in drawings.iter().zip(&found.worst) {
                div.panel {
                    h4 {
                        @if let Some(mean) = shots.value() {
                            (fixed(mean, usize::from(found.uses_chance))) " shots "
                            @if found.uses_chance { small { (span(shots.mean, 1.0, 1)) } " " }
                            @if shots.solve_rate != Some(1.0) { small { (percent(shots.solve_rate)) " solved" } }
                        } @else { "Not measured" }
                    }
                    (drawing)
                }
            }
        }
    };
    let body = html! {
        @if let Some((worst, uniform)) = worst.value().zip(found.uniform.value()) {
            p.lead {
                "It needs " b { (fixed(worst, 2)) } " shots on its worst board, against "
                b { (fixed(uniform, 2)) } " on uniform boards."
            }
        }
        (figure("shots", "Shots needed", method, worst_table(found, 2).html()))
        (figure("boards", "The worst boards", order, gallery))
        @if has_files {
            @let flag = format!("--hider {LISTED}:{LISTED_FILE}={WORST_FILE}");
            @let caption = html! { "Add this to a solo run, in the folder that holds this page." };
            (figure("repeat", "To hunt these boards", caption, command(&flag)))
        }
    };
    document("The worst boards", &found.subject, body)
}

pub(crate) fn knowledge(knowledge: &HiderWorth) -> String {
    let (bot, worth) = (name(&knowledge.subject.bot), knowledge.worth);
    let method = html! {
        "Each figure is from " (counted(knowledge.hunts, "hunt")) ". To know the hider, " (bot) " learns "
        "from other boards of it. The more a hider costs once it is known, the safer it is. "
        (UNSOLVED)
    };
    let body = html! {
        p.lead {
            "Knowing it saves " (bot) " " b { (decimal(worth.map(|worth| worth.value), 2)) }
            " shots a hunt (" (span(worth, 1.0, 2)) ")."
        }
        (figure("shots", "Shots needed", method, knowledge_table(knowledge).html()))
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
    losses: &MoveLosses,
    stories: &[Story<G>],
    has_replays: bool,
) -> String {
    let moves = worst_moves(game, losses, stories, has_replays);
    analysis_page(losses, moves, !stories.is_empty())
}

fn analysis_page(losses: &MoveLosses, worst_moves: Markup, has_moves: bool) -> String {
    let (against, total) = (name(&losses.against), losses.total());
    let phases = phase_table(losses).html();
    let method = html! {
        "The mean of a hunt, over " (counted(losses.hunts, "hunt")) ". Each move was played out by "
        (against) " on " (counted(losses.samples, "board")) " that fit what the seeker knew. A loss below 0 is a gain. "
        @if let Some([own, other]) = losses.solve_rates {
            "It solved " (percent(Some(own))) " of the boards, and " (against) " " (percent(Some(other))) ". "
        }
        (UNSOLVED)
    };
    let parts = [
        ("Skill", total),
        ("Luck", losses.luck),
        ("Plain gap", losses.plain_gap),
    ];
    let parts = parts.map(|(label, shots)| (label.into(), shots, String::new()));
    let parts = Table::of_means(["part", "shots", ""], &parts, 2);
    let luck = html! {
        "Skill is the sum of the losses above. Luck is what the answers added, and tends to 0."
        @if let Some([own, other]) = losses.shots {
            " The plain gap is between " (fixed(own, 2)) " shots and the " (fixed(other, 2)) " of " (against)
            " on the same boards; it measures the same as skill, with the luck of both left in."
        }
    };
    let worst = html! {
        "The position before each, with the shots that it lost, measured again on new boards."
        @if losses.subject.is_partial { " The study was stopped before all were measured." }
        @else if !has_moves { " No move stands out." }
    };
    let body = html! {
        p.lead {
            @let sign = if total.is_some_and(|lost| lost.value < 0.0) { -1.0 } else { 1.0 };
            @let size = total.map(|it| it.times(sign));
            "It " (if sign < 0.0 { "gains " } else { "loses " })
            b { (decimal(size.map(|size| size.value), 2)) } " shots a hunt against "
            (against) " (" (span(size, 1.0, 2)) ")."
        }
        @for (topic, table) in grade_tables(losses) { (figure("grades", topic, BESIDE, table.html())) }
        (figure("phases", "Where it loses shots", method, phases))
        (figure("luck", "Skill and luck", luck, parts.html()))
        (figure("decisions", "The worst moves", worst, worst_moves))
    };
    document("The lost shots", &losses.subject, body)
}

fn worst_moves<G: Game>(
    game: &G,
    losses: &MoveLosses,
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
            @let turns = stories.iter().flat_map(|story| &story.hunts[0].turns);
            (keyed_marks(picture, turns))
            (keyed_outline("latest", "its shot"))
            (keyed_outline("better", html! { "the shot of " (name(&losses.against)) }))
        }
    }
}

/// A move without the board of a claim.
fn brief(choice: &str) -> &str {
    choice.split(' ').next().unwrap_or(choice)
}

pub(crate) fn worst_table(found: &WorstBoards, places: usize) -> Table {
    let rows = [("uniform", found.uniform), ("the worst", found.worst[0].1)];
    mean_shots("boards", &rows, places)
}

pub(crate) fn knowledge_table(knowledge: &HiderWorth) -> Table {
    let saved = Shots {
        mean: knowledge.worth,
        solve_rate: None,
    };
    let rows = [
        ("uniform boards", knowledge.uniform),
        ("its boards, unknown", knowledge.blind),
        ("its boards, known", knowledge.informed),
        ("saved by knowing", saved),
    ];
    mean_shots("hunts", &rows, 2)
}

pub(crate) fn phase_table(losses: &MoveLosses) -> Table {
    let rows = losses.phases.iter().map(|loss| {
        let phase = Cell::with_aside(loss.phase.name, loss.phase.meaning.to_owned());
        (phase, loss.lost, fixed(loss.moves, 1))
    });
    Table::of_means(["phase", "shots lost", "moves"], &Vec::from_iter(rows), 2)
}

/// A table for each topic.
pub(crate) fn grade_tables(losses: &MoveLosses) -> Vec<(&'static str, Table)> {
    let table = |grades: &[Grade]| {
        let figures = [
            &losses.subject.bot,
            "95% interval",
            "random",
            &losses.against,
        ];
        let mut table = Table::new(&[&[Left("measure")][..], &figures.map(Right)].concat());
        for grade in grades {
            let [value, random, reference] =
                [Some(grade.value), grade.random, grade.reference].map(|it| decimal(it, 3).into());
            let measure = Cell::with_aside(&printable(&grade.measure), grade.meaning.clone());
            table.add([
                measure,
                value,
                span(grade.interval, 1.0, 3).into(),
                random,
                reference,
            ]);
        }
        (grades[0].topic, table)
    };
    losses
        .grades
        .chunk_by(|one, next| one.topic == next.topic)
        .map(table)
        .collect()
}

/// Each mean has the share of its hunts that were solved beside it.
fn mean_shots(labels: &str, rows: &[(&str, Shots)], places: usize) -> Table {
    let row =
        |(label, shots): &(&str, Shots)| (label.into(), shots.mean, percent(shots.solve_rate));
    let rows = Vec::from_iter(rows.iter().map(row));
    Table::of_means([labels, "mean shots", "solved"], &rows, places)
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
    let title = format!("{title} of {}", subject.bot);
    page::document(&title, &style.concat(), body)
}
