//! The tables and charts of a run, as both its pages and its exports take them.

use maud::{Markup, html};

use super::page;
use super::table::{Cell, Table};

pub(super) const KEY_SIZE: [usize; 2] = [240, 46];

#[derive(Default)]
pub(super) struct Figure {
    /// Its class on a page, and the end of its files' names.
    pub class: &'static str,
    pub heading: &'static str,
    pub caption: String,
    pub table: Option<Table>,
    pub chart: Option<Chart>,
    /// The [`key`] to its colours.
    pub key: Option<Markup>,
}

/// One large plot with a legend, or many small drawings under their titles.
#[derive(Default)]
pub(super) struct Chart {
    /// Each drawing is an `svg` that fills the room that it is given.
    pub panels: Vec<(Cell, Markup)>,
    /// That room, in the pixels of a file.
    pub size: [usize; 2],
    /// Whether the drawings have axes, whose labels lie outside that room.
    pub has_axes: bool,
    /// Each entry has a sign that fits 36 by 16 pixels.
    pub legend: Vec<(Markup, Cell)>,
    /// What small plots say of their axes, once for all.
    pub axes: String,
}

impl Figure {
    pub fn new(class: &'static str, heading: &'static str, caption: String) -> Self {
        Self {
            class,
            heading,
            caption,
            ..Self::default()
        }
    }

    pub fn with_table(mut self, table: Table) -> Self {
        self.caption = table.notes.iter().fold(self.caption, |caption, note| {
            format!("{caption} {}.", note.trim_end_matches('.'))
        });
        self.table = Some(table);
        self
    }

    pub fn with_chart(mut self, chart: Chart) -> Self {
        self.chart = Some(chart);
        self
    }

    pub fn html(&self) -> Markup {
        let content = html! {
            @if let Some(table) = &self.table { (table.html()) }
            @if let Some(chart) = &self.chart { (chart.html()) }
            @if let Some(key) = &self.key { (key) }
        };
        page::figure(self.class, self.heading, &self.caption, content)
    }
}

impl Chart {
    fn html(&self) -> Markup {
        html! {
            @if self.legend.is_empty() {
                @if self.has_axes { p.axes { (self.axes) } }
                div.panels {
                    @for (title, drawing) in &self.panels {
                        div.panel { h4 { (title.html()) } div.plot[self.has_axes] { (drawing) } }
                    }
                }
            } @else {
                div.with-legend {
                    div.plot.titled style={ "--height:" (self.size[1]) "px" } { (self.panels[0].1) }
                    ul.legend {
                        @for (sign, entry) in &self.legend {
                            li { svg.sign { (sign) } span { (entry.html()) } }
                        }
                    }
                }
            }
        }
    }
}

/// The key to some colours: their `style` from 0 to 1, with labels for the ends and the middle.
pub(super) fn key(title: &str, style: &dyn Fn(f64) -> String, labels: [&str; 3]) -> Markup {
    const STEPS: usize = 24;
    let [width, height] = KEY_SIZE;
    html! {
        svg.key width=(width) height=(height) shape-rendering="crispEdges" {
            text.tick y="12" { (title) }
            @for step in 0..STEPS {
                rect x=(step * width / STEPS) y="18" width=(width / STEPS) height="10"
                    style=(style(step as f64 / (STEPS - 1) as f64)) {}
            }
            @for (at, anchor) in ["start", "middle", "end"].into_iter().enumerate() {
                text.tick x=(at * width / 2) y="42" text-anchor=(anchor) { (labels[at]) }
            }
        }
    }
}
