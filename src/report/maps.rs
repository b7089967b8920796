//! Heat maps of where each bot shoots first and where each hider hides.

use fogbench_games::Size;
use maud::{Markup, html};

use super::figure::{Chart, Figure, key};
use super::grid::{self, CELL};
use super::hunts::BotMatchups;
use super::numbers::{counted, percent};
use crate::run::HeatMap;
use crate::run::batch::MAPPED_SHOTS;
use crate::store::GameTallies;

/// Even steps along viridis (van der Walt and Smith, CC0), whose lightness alone tells the value.
const RAMP: [[u8; 3]; 9] = [
    [0x44, 0x01, 0x54],
    [0x47, 0x2d, 0x7b],
    [0x3b, 0x52, 0x8b],
    [0x2c, 0x72, 0x8e],
    [0x21, 0x91, 0x8c],
    [0x28, 0xae, 0x80],
    [0x5e, 0xc9, 0x62],
    [0xad, 0xdc, 0x30],
    [0xfd, 0xe7, 0x25],
];

/// Both sets of maps, if the game has a grid.
pub(super) fn maps(
    game: &GameTallies,
    bots: &[(String, &BotMatchups)],
) -> Option<[Option<Figure>; 2]> {
    let (lineup, tally) = (&game.lineup, &game.tally);
    let shape = lineup.map.as_ref()?;
    let size = Size::new(shape.width.try_into().ok()?, shape.height.try_into().ok()?);
    let first_shots = |bot: &BotMatchups| &tally.first_shots[lineup.bots[bot.bot].seeker];
    let openings = bots.iter().map(|(label, bot)| (label, first_shots(bot)));
    let hiders = lineup.hiders.iter().map(|hider| &hider.name);
    let shooting = MapSet {
        class: "openings",
        heading: "Where each bot shoots first",
        meaning: format!("How often one of a hunt's first {MAPPED_SHOTS} shots covers each cell"),
        sample: "hunt",
        // A few cells are always shot, and would leave the rest of every map dark.
        is_root_scale: true,
    };
    let hiding = MapSet {
        class: "hiding",
        heading: "Where each hider hides",
        meaning: format!("How often cells {}", shape.mark_meaning),
        sample: "board",
        is_root_scale: false,
    };
    let openings = shooting.draw(size, openings.collect());
    let hiding = hiding.draw(size, hiders.zip(&tally.marks).collect());
    Some([openings, hiding])
}

struct MapSet {
    class: &'static str,
    heading: &'static str,
    meaning: String,
    sample: &'static str,
    is_root_scale: bool,
}

impl MapSet {
    /// The maps on one scale, unless all are empty.
    fn draw(&self, size: Size, mut maps: Vec<(&String, &HeatMap)>) -> Option<Figure> {
        maps.retain(|(_, map)| map.samples > 0);
        let samples = maps.iter().map(|(_, map)| map.samples).max()?;
        let all_shares = maps.iter().flat_map(|(_, map)| shares(map));
        let tenths = (10.0 * all_shares.fold(0.1, f64::max)).ceil().min(10.0);
        let (middle, scale, warp): (_, _, fn(f64) -> f64) = match self.is_root_scale {
            true => (2.5, " (square-root scale)", f64::sqrt),
            false => (5.0, "", |heat| heat),
        };
        let heat = |share: f64| warp(10.0 * share / tenths);
        let marks = [0.0, middle, 10.0].map(|step| format!("{}%", step * tenths));
        let title = format!("Share of {}s{scale}", self.sample);
        let extent = counted(samples, self.sample);
        let caption = format!("{}, over the first {extent}.", self.meaning);
        let panel = |(label, map): (&String, _)| (label.into(), heat_map(size, label, map, heat));
        let columns = size.width().max(size.height());
        let chart = Chart {
            panels: maps.into_iter().map(panel).collect(),
            size: [180, 180 * (size.height() + 1) / (columns + 1)],
            ..Chart::default()
        };
        let style = |heat| format!("fill:{}", colour(heat));
        Some(Figure {
            key: Some(key(&title, &style, marks.each_ref().map(String::as_str))),
            ..Figure::new(self.class, self.heading, caption).with_chart(chart)
        })
    }
}

fn shares(map: &HeatMap) -> impl Iterator<Item = f64> {
    let samples = map.samples as f64;
    map.cells.iter().map(move |&count| count as f64 / samples)
}

fn heat_map(size: Size, label: &str, map: &HeatMap, heat: impl Fn(f64) -> f64) -> Markup {
    let cells = html! {
        g shape-rendering="crispEdges" {
            @for (cell, share) in size.cells().zip(shares(map)) {
                @let [x, y] = grid::corner(cell);
                rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(colour(heat(share))) {
                    title { (cell) ": " (percent(Some(share))) }
                }
            }
        }
    };
    grid::board(size, label, cells)
}

fn colour(heat: f64) -> String {
    let place = heat.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let stop = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (to - from) * (place - stop as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
