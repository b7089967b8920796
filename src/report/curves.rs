//! The share of boards that each bot has solved after each number of shots.

use maud::html;

use super::figure::{Chart, Figure};
use super::hunts::{self, BotMatchups};
use super::numbers::decimal;
use super::plot::{Axis, Frame};
use super::table::Cell;
use crate::stats::Histogram;
use crate::store::Matchup;

/// The lines that report.css can tell apart by colour and by dashes. More get a panel each.
const LINE_STYLES: usize = 7;
const TITLES: [&str; 2] = ["Shots fired", "Boards solved"];
const IN_PANELS: &str = " Each panel shows one bot, with the others in grey.";

/// The curves of `bots` against the first hider. `id` is the chart's own in the page.
pub(super) fn curves(bots: &[(String, &BotMatchups)], id: &str) -> Figure {
    let matchups = bots.iter().map(|(label, bot)| Matchup {
        bot: label,
        ..bot.against[0].clone()
    });
    let matchups: Vec<Matchup> = matchups.collect();
    let (chart, more) = match matchups.len() {
        ..=LINE_STYLES => (together(&matchups), ""),
        _ => (apart(&matchups, id), IN_PANELS),
    };
    let caption = format!(
        "The share of boards from the hider {} that each bot solves within a number of shots. A \
         curve further left is better, and one that stops short of 100% has wrong claims or \
         forfeits.{more}",
        matchups[0].hider
    );
    Figure::new("curves", "Boards solved against shots", caption).with_chart(chart)
}

fn together(matchups: &[Matchup]) -> Chart {
    let frame = frame(matchups, [8, 4], [520, 340]);
    let line = |style: usize, path: &str| html! { path class={ "line line" (style) } d=(path) {} };
    let lines = frame.stretched(html! {
        @for (style, matchup) in matchups.iter().enumerate().rev() { (line(style, &path(&frame, matchup))) }
    });
    let entry = |(style, matchup)| (line(style, "M0,8H36"), label(matchup));
    let legend = matchups.iter().enumerate().map(entry).collect();
    frame.with_legend("Boards solved against shots fired", TITLES, lines, legend)
}

fn apart(matchups: &[Matchup], id: &str) -> Chart {
    let frame = frame(matchups, [4, 2], [130, 96]);
    let panel = |(at, matchup): (usize, &Matchup)| {
        let lines = html! {
            // Each curve is written once and shown in every panel.
            @if at == 0 {
                defs { g id=(id) {
                    @for (at, it) in matchups.iter().enumerate() { path id={ (id) "-" (at) } d=(path(&frame, it)) {} }
                } }
            }
            use.others href={ "#" (id) } {}
            use.line.line0 href={ "#" (id) "-" (at) } {}
        };
        let drawing = frame.draw(matchup.bot, frame.stretched(lines));
        (label(matchup), drawing)
    };
    Chart {
        panels: matchups.iter().enumerate().map(panel).collect(),
        size: frame.size,
        has_axes: true,
        legend: Vec::new(),
        axes: format!("→ {}, ↑ {}", TITLES[0], TITLES[1]),
    }
}

fn label(matchup: &Matchup) -> Cell {
    let mean = decimal(matchup.shots.mean(), 2);
    let solved = hunts::if_unsolved(matchup);
    Cell::with_aside(matchup.bot, format!("mean {mean}{solved}"))
}

fn frame(matchups: &[Matchup], [steps_across, steps_up]: [u32; 2], size: [usize; 2]) -> Frame {
    let all = matchups.iter().map(|it| Histogram(&it.hunts.solved));
    let least = all.clone().filter_map(|shots| shots.percentile(0)).min();
    let most = all.filter_map(|shots| shots.percentile(100)).max();
    let (least, most) = (least.unwrap_or(0).saturating_sub(1), most.unwrap_or(0));
    Frame {
        x: Axis::whole(least as f64, most as f64, steps_across),
        y: Axis::shares(steps_up),
        size,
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
