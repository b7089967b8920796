//! The share of boards that each bot has solved after each number of shots.

use maud::{Markup, html};

use super::hunts::{self, BotMatchups};
use super::numbers::decimal;
use super::page::{figure, name};
use super::plot::{Axis, Frame, stretched};
use crate::stats::Histogram;
use crate::store::Matchup;

/// The lines that report.css can tell apart by colour and by dashes. More get a panel each.
const LINE_STYLES: usize = 7;
const TITLES: [&str; 2] = ["Shots fired", "Boards solved"];

/// The curves of `bots` against the first hider. `id` is the chart's own in the page.
pub(super) fn curves(bots: &[(String, &BotMatchups)], id: &str) -> Markup {
    let matchups = bots.iter().map(|(label, bot)| Matchup {
        bot: label,
        ..bot.against[0].clone()
    });
    let matchups: Vec<Matchup> = matchups.collect();
    let caption = html! {
        "The share of boards from the hider " i { (name(matchups[0].hider)) } " that each bot "
        "solves within a number of shots. A curve further left is better, and one that stops "
        "short of 100% has wrong claims or forfeits."
        @if matchups.len() > LINE_STYLES { " Each panel shows one bot, with the others in grey." }
    };
    let content = match matchups.len() {
        ..=LINE_STYLES => together(&matchups),
        _ => apart(&matchups, id),
    };
    figure("curves", "Boards solved against shots", caption, content)
}

fn together(matchups: &[Matchup]) -> Markup {
    let frame = frame(matchups, 8, 4);
    let lines = stretched(html! {
        @for (style, matchup) in matchups.iter().enumerate().rev() {
            path class={ "line line" (style) } d=(path(&frame, matchup)) { title { (matchup.bot) } }
        }
    });
    html! {
        div.with-legend {
            (frame.draw("Boards solved against shots fired", Some(TITLES), lines))
            ul.legend {
                @for (style, matchup) in matchups.iter().enumerate() {
                    li {
                        svg.sample aria-hidden="true" {
                            path class={ "line line" (style) } d="M0,8H36" {}
                        }
                        (label(matchup))
                    }
                }
            }
        }
    }
}

fn apart(matchups: &[Matchup], id: &str) -> Markup {
    let frame = frame(matchups, 4, 2);
    html! {
        // Each curve is written once and shown in every panel.
        svg.unseen aria-hidden="true" {
            defs {
                g id=(id) {
                    @for (at, matchup) in matchups.iter().enumerate() {
                        path id={ (id) "-" (at) } d=(path(&frame, matchup)) {}
                    }
                }
            }
        }
        div.axis-title { "↑ " (TITLES[1]) }
        div.panels {
            @for (at, matchup) in matchups.iter().enumerate() {
                div.panel {
                    h4 { (label(matchup)) }
                    (frame.draw(matchup.bot, None, stretched(html! {
                        use.others href={ "#" (id) } {}
                        use.line.line0 href={ "#" (id) "-" (at) } {}
                    })))
                }
            }
        }
        div.axis-title.across { (TITLES[0]) " →" }
    }
}

fn label(matchup: &Matchup) -> Markup {
    html! {
        span {
            (name(matchup.bot)) " " small { "mean " (decimal(matchup.shots.mean(), 2)) (hunts::if_unsolved(matchup)) }
        }
    }
}

fn frame(matchups: &[Matchup], steps_across: u32, steps_up: u32) -> Frame {
    let all = matchups
        .iter()
        .map(|matchup| Histogram(&matchup.hunts.solved));
    let least = all.clone().filter_map(|shots| shots.percentile(0)).min();
    let most = all.filter_map(|shots| shots.percentile(100)).max();
    let (least, most) = (least.unwrap_or(0).saturating_sub(1), most.unwrap_or(0));
    Frame {
        x: Axis::whole(least as f64, most as f64, steps_across),
        y: Axis::shares(steps_up),
    }
}

fn path(frame: &Frame, matchup: &Matchup) -> String {
    let hunts = matchup.hunts.total().max(1) as f64;
    let mut solved = 0;
    let points = (0..=frame.x.high as usize).map(|shots| {
        solved += matchup.hunts.solved.get(shots).unwrap_or(&0);
        (shots as f64, solved as f64 / hunts)
    });
    frame.path(points.filter(|point| point.0 >= frame.x.low))
}
