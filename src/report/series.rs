//! What only a tourney of series shows: the series won, and how each pair's games went over time.

use indicatif::HumanCount;
use maud::{Markup, html};

use super::figure::{Chart, Figure};
use super::numbers::percent;
use super::plot::{Axis, Frame};
use super::table::Cell;
use crate::stats::Estimate;
use crate::store::{GameTallies, Pairing, Standing};

/// The series that `bot` won, and the rival against which it won the fewest games.
pub(super) fn record(game: &GameTallies, bot: usize) -> [String; 2] {
    let rivals = (0..game.lineup.rivals()).filter(|&rival| rival != bot);
    let pairs = Vec::from_iter(rivals.map(|rival| game.pairing(bot, rival)));
    let worst = pairs.iter().min_by_key(|pair| pair.wins).map(|pair| {
        let rate = percent(pair.win_rate.map(|rate| rate.value));
        format!("{rate} against {}", pair.rival)
    });
    [won(&pairs), worst.unwrap_or_default()]
}

fn won(pairs: &[Pairing]) -> String {
    let won = HumanCount(pairs.iter().map(|pair| pair.lost_split_won[2]).sum());
    format!(
        "{won} of {}",
        HumanCount(pairs.iter().map(Pairing::rounds).sum())
    )
}

/// A panel for each pair, from the side of the bot that stands higher.
pub(super) fn learning(game: &GameTallies, lines: &[Standing]) -> Figure {
    let frame = Frame {
        x: Axis::whole(0.0, game.lineup.pair_games() as f64, 5),
        y: Axis::shares(2),
        size: [270, 150],
    };
    let mut panels = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        for rival in &lines[at + 1..] {
            let pair = game.pairing(line.bot, rival.bot);
            let title = format!("{} against {}", pair.bot, pair.rival);
            let drawing = frame.draw(&title, frame.stretched(curve(&frame, &pair)));
            let aside = format!("won {} series", won(&[pair]));
            panels.push((Cell::with_aside(&title, aside), drawing));
        }
    }
    let caption = "The share of games that the first bot of each pair won in each stretch of a \
                   series. The band is the 95% interval. A curve that rises shows it learning, and \
                   one that falls shows its rival learning.";
    Figure::new("learning", "Learning curves", caption.to_owned()).with_chart(Chart {
        panels,
        size: frame.size,
        has_axes: true,
        legend: Vec::new(),
        axes: "→ Games played, ↑ Games won".to_owned(),
    })
}

fn curve(frame: &Frame, pair: &Pairing) -> Markup {
    let points = pair.learning_curve();
    let steps = |height: fn(&Estimate) -> f64| {
        let ends = points
            .iter()
            .flat_map(|(games, rate)| [(games.start, rate), (games.end, rate)]);
        ends.map(move |(number, rate)| (number as f64, height(rate)))
    };
    html! {
        path.band d=(frame.path(steps(|rate| rate.low).chain(steps(|rate| rate.high).rev()))) {}
        path.line.line0 d=(frame.path(steps(|rate| rate.value))) {}
    }
}
