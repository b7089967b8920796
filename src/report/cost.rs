//! Strength against CPU cost.

use maud::{Markup, html};

use super::figure::Figure;
use super::hunts::{self, BotMatchups};
use super::numbers::{decimal, duration, percent};
use super::plot::{Axis, Frame};
use super::table::Cell;
use crate::store::{GameTallies, Standing};

/// The chart's pixels on a small phone, with few bots and with many. Tags that are apart there
/// are apart on any screen.
const SMALLEST: [[f64; 2]; 2] = [[250.0, 300.0], [250.0, 520.0]];
/// The most bots, and the longest label, for which tags are names rather than numbers.
const NAMED_BOTS: usize = 8;
const NAMED_CHARS: usize = 20;

struct Point<'a> {
    /// Its place in the table that opens the report.
    number: usize,
    label: &'a str,
    seconds: f64,
    strength: f64,
}

/// The chart, unless no bot has both a time and a result. Strength is the win rate if there are
/// `standings`, and else the mean shots.
pub(super) fn chart(
    game: &GameTallies,
    standings: &[Standing],
    bots: &[BotMatchups],
) -> Option<Figure> {
    let has_wins = !standings.is_empty();
    let win_rate = |line: &Standing| (line.bot, line.win_rate.map(|rate| rate.value));
    let points = match has_wins {
        true => points(game, standings.iter().map(win_rate)),
        false => points(game, bots.iter().map(|bot| (bot.bot, bot.mean()))),
    };
    let [fastest, slowest] = ends(points.iter().map(|point| point.seconds))?;
    let [least, most] = ends(points.iter().map(|point| point.strength))?;
    let (y, measure, corner) = if has_wins {
        let y = Axis::shares_around(least - 0.02, most + 0.02);
        (y, "Win rate", "top")
    } else {
        let y = Axis::whole((least - 0.5).max(0.0), most + 0.5, 8);
        (y, "Mean shots", "bottom")
    };
    let x = Axis::seconds(fastest / 1.1, slowest * 1.1);
    let size = [520, if points.len() > NAMED_BOTS { 520 } else { 340 }];
    let frame = Frame { x, y, size };
    let shown = |strength| match has_wins {
        true => percent(Some(strength)),
        false => decimal(Some(strength), 2),
    };
    let solved = |point: &Point| {
        let mut rows = bots.iter().map(|bot| &bot.against[0]);
        let row = rows.find(|row| row.bot == point.label && !has_wins);
        row.map(hunts::if_unsolved).unwrap_or_default()
    };
    let titles = ["CPU time per hunt (log scale)", measure];
    let caption = format!(
        "What each bot's strength costs, with the best at the {corner} left. The dashed line is \
         the best result to be had within each cost. Times belong to the machine that played."
    );
    let entry = |point: &Point| {
        let number = html! { text.tick x="36" y="13" text-anchor="end" { (point.number) } };
        let (strength, time) = (shown(point.strength), duration(point.seconds));
        let aside = format!("{strength}{}, {time}", solved(point));
        (number, Cell::with_aside(point.label, aside))
    };
    let (marks, legend) = (marks(&frame, &points), points.iter().map(entry).collect());
    let chart = frame.with_legend("Strength against CPU time", titles, marks, legend);
    Some(Figure::new("cost", "Strength against CPU cost", caption).with_chart(chart))
}

/// The bots that have both a strength and a time. `strengths` start with the best.
fn points(
    game: &GameTallies,
    strengths: impl Iterator<Item = (usize, Option<f64>)>,
) -> Vec<Point<'_>> {
    let point = |(number, (bot, strength)): (usize, (usize, Option<f64>))| {
        let bot = &game.lineup.bots[bot];
        let timing = game.timing.get(bot.seeker)?;
        (timing.hunts > 0 && timing.cpu_micros > 0).then_some(Point {
            number,
            label: &bot.label,
            seconds: timing.cpu_micros as f64 / 1e6 / timing.hunts as f64,
            strength: strength?,
        })
    };
    (1..).zip(strengths).filter_map(point).collect()
}

fn ends(values: impl Iterator<Item = f64> + Clone) -> Option<[f64; 2]> {
    Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
}

fn marks(frame: &Frame, points: &[Point]) -> Markup {
    let is_crowded = points.len() > NAMED_BOTS;
    let is_named = !is_crowded && points.iter().all(|point| point.label.len() <= NAMED_CHARS);
    let room = SMALLEST[usize::from(is_crowded)];
    let pixels = |point: &Point| {
        let (across, up) = (frame.x.share(point.seconds), frame.y.share(point.strength));
        [across * room[0], (1.0 - up) * room[1]]
    };
    let dots = points.iter().map(|point| Patch {
        centre: pixels(point),
        reach: [5.0, 5.0],
    });
    let mut placer = TagPlacer {
        room,
        taken: dots.collect(),
    };
    let (mut leaders, mut tags) = (Vec::new(), Vec::new());
    for point in points {
        let number = point.number.to_string();
        let text = if is_named { point.label } else { &number };
        let ([x, y], [edge_x, edge_y]) = placer.place(pixels(point), text.len());
        let (left, top) = (frame.x.x(point.seconds), frame.y.y(point.strength));
        leaders.push(html! { svg x=(left) y=(top) { line.leader x2=(edge_x) y2=(edge_y) {} } });
        tags.push(html! {
            svg x=(left) y=(top) {
                text.tag x=(x) y=(y + 4.0) text-anchor="middle" { (text) }
                circle.dot r="4.5" { title { (point.label) } }
            }
        });
    }
    html! {
        (frame.stretched(html! { path.frontier d=(frontier(frame, points)) {} }))
        @for mark in leaders.iter().chain(&tags) { (mark) }
    }
}

/// The staircase through the bots that are cheaper than all stronger ones. `points` start with
/// the strongest.
fn frontier(frame: &Frame, points: &[Point]) -> String {
    let (mut cheapest, mut corners) = (frame.x.high, Vec::new());
    for point in points {
        if point.seconds < cheapest {
            corners.extend([(cheapest, point.strength), (point.seconds, point.strength)]);
            cheapest = point.seconds;
        }
    }
    frame.path(corners)
}

/// The pixels that a dot or a tag covers.
struct Patch {
    centre: [f64; 2],
    reach: [f64; 2],
}

impl Patch {
    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|d| (self.centre[d] - other.centre[d]).abs() < self.reach[d] + other.reach[d])
    }
}

/// The tags and dots of a chart that is `room` pixels wide and high.
struct TagPlacer {
    room: [f64; 2],
    taken: Vec<Patch>,
}

impl TagPlacer {
    /// Takes the nearest free place for a tag of `letters` letters beside `dot`. Returns the steps
    /// from the dot to the tag's middle and to its edge.
    fn place(&mut self, dot: [f64; 2], letters: usize) -> ([f64; 2], [f64; 2]) {
        // Each is tried before its opposite. The frontier leaves a dot to the right, so the left
        // comes first.
        const WAYS: [[i8; 2]; 4] = [[-1, 0], [-1, -1], [-1, 1], [0, -1]];
        const GAPS: [f64; 6] = [11.0, 24.0, 37.0, 50.0, 63.0, 76.0];
        let reach = [3.5 * letters as f64 + 1.0, 6.0];
        let steps = |gap: f64, way: [i8; 2]| {
            let way = way.map(f64::from);
            let to_middle = [0, 1].map(|d| way[d] * (gap + reach[d]));
            (to_middle, way.map(|part| part * gap))
        };
        let patch = |middle: [f64; 2]| Patch {
            centre: [dot[0] + middle[0], dot[1] + middle[1]],
            reach,
        };
        let is_free = |patch: Patch| {
            let is_inside =
                |d: usize| (reach[d]..self.room[d] - reach[d]).contains(&patch.centre[d]);
            (0..2).all(is_inside) && !self.taken.iter().any(|other| other.meets(&patch))
        };
        let ways = WAYS.into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]);
        let around = |gap| ways.clone().map(move |way| steps(gap, way));
        let mut places = GAPS.into_iter().flat_map(around);
        let free = places.find(|place| is_free(patch(place.0)));
        let place = free.unwrap_or(steps(GAPS[0], WAYS[0]));
        self.taken.push(patch(place.0));
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tags_of_a_crowd_keep_apart() {
        let mut placer = TagPlacer {
            room: SMALLEST[1],
            taken: Vec::new(),
        };
        for _ in 0..30 {
            placer.place([125.0, 150.0], 2);
        }
        let taken = placer.taken;
        for (at, tag) in taken.iter().enumerate() {
            assert!(
                !taken[..at].iter().any(|other| other.meets(tag)),
                "tag {at}"
            );
        }
    }
}
