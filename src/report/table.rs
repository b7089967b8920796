//! A table for people. The terminal, the pages, Markdown and LaTeX all show this one.

use comfy_table::{CellAlignment, presets};
use maud::{Markup, html};

use super::numbers::{decimal, span};
use super::page::name;
use super::plot::Axis;
use crate::stats::Estimate;

/// A column's heading, as the terminal has it, with what stands under it.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    /// Names and other text.
    Left(&'a str),
    Right(&'a str),
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// What follows it, smaller or in brackets.
    pub aside: String,
    pub is_italic: bool,
    /// From -1 for the worst to 1 for the best, where that is shown by colour.
    pub shade: Option<f64>,
}

impl<T: ToString> From<T> for Cell {
    fn from(text: T) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }
}

impl Cell {
    pub fn with_aside(text: &str, aside: String) -> Self {
        Self {
            aside,
            ..text.into()
        }
    }

    pub fn plain(&self) -> String {
        match self.aside.as_str() {
            "" => self.text.clone(),
            aside => format!("{} ({aside})", self.text),
        }
    }

    pub(super) fn html(&self) -> Markup {
        html! { (name(&self.text)) (self.small()) }
    }

    fn small(&self) -> Markup {
        html! { @if !self.aside.is_empty() { " " small { (self.aside) } } }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    /// Each heading, and whether figures stand under it.
    pub(super) columns: Vec<(String, bool)>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// The column whose figures are also drawn as bars, with those figures.
    pub(super) bars: Option<(usize, Axis, Vec<Option<Estimate>>)>,
    /// The lines that explain its marks.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(columns: &[Column<'_>]) -> Self {
        let column = |column: &Column<'_>| match *column {
            Column::Left(heading) => (heading.to_owned(), false),
            Column::Right(heading) => (heading.to_owned(), true),
        };
        Self {
            columns: columns.iter().map(column).collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = impl Into<Cell>>) {
        self.rows.push(row.into_iter().map(Into::into).collect());
    }

    /// A table of means in shots, each under a label, with its interval and one more figure.
    pub fn of_means(
        [label, mean, more]: [&str; 3],
        rows: &[(Cell, Option<Estimate>, String)],
        places: usize,
    ) -> Self {
        let figures = [mean, "95% interval", more].map(Column::Right);
        let mut table = Self::new(&[&[Column::Left(label)], &figures[..]].concat());
        for (label, mean, more) in rows {
            let value = decimal(mean.map(|mean| mean.value), places);
            let interval = span(*mean, 1.0, places);
            table.add([label.clone(), value.into(), interval.into(), more.into()]);
        }
        table.with_bars(1, rows.iter().map(|row| row.1).collect())
    }

    /// Has a page draw `means` beside that `column`, on an axis that holds all their intervals.
    pub(super) fn with_bars(mut self, column: usize, means: Vec<Option<Estimate>>) -> Self {
        let ends = means.iter().flatten();
        let low = ends.clone().map(|it| it.low).fold(0.0, f64::min);
        let high = ends.map(|it| it.high).fold(0.0, f64::max);
        self.bars = Some((column, Axis::whole(low, high, 4), means));
        self
    }

    pub fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(self.columns.iter().map(|column| &column.0));
        for row in &self.rows {
            table.add_row(row.iter().map(|cell| &cell.text));
        }
        for (laid_out, &(_, is_right)) in table.column_iter_mut().zip(&self.columns) {
            laid_out.set_padding((2, 0));
            if is_right {
                laid_out.set_cell_alignment(CellAlignment::Right);
            }
        }
        let notes = self.notes.iter();
        notes.fold(table.trim_fmt(), |text, note| text + "\n  " + note)
    }

    /// The headings of a page or a paper. Those of a matrix are names, and stay as they are.
    pub(super) fn headings(&self) -> Vec<String> {
        let heading = |(heading, _): &(String, bool)| match heading.split_at_checked(1) {
            Some((first, rest)) if self.bars.is_some() => first.to_uppercase() + rest,
            _ => heading.clone(),
        };
        self.columns.iter().map(heading).collect()
    }

    /// It has bars, or else is a matrix. On a phone, each cell of the former shows its heading.
    pub(super) fn html(&self) -> Markup {
        let headings = self.headings();
        let bars = |at| self.bars.as_ref().filter(|it| it.0 == at);
        let cell = |row: usize, at: usize, cell: &Cell| {
            html! {
                @if self.columns[at].1 {
                    td.main[bars(at).is_some()].close[cell.is_italic] data-head=(headings[at])
                        style=[cell.shade.map(shade)] { (cell.text) (cell.small()) }
                } @else {
                    th.label scope="row" { (cell.html()) }
                }
                @if let Some((_, axis, means)) = bars(at) { td.bar { (bar(axis, means[row])) } }
            }
        };
        html! {
            div.scroll tabindex="0" {
                table class=(if self.bars.is_some() { "bars" } else { "matrix" }) {
                    thead { tr {
                        @for (at, heading) in headings.iter().enumerate() {
                            th.label[!self.columns[at].1] scope="col" { (name(heading)) }
                            @if let Some((_, axis, _)) = bars(at) {
                                th.bar scope="col" { svg { (axis.labels("100%", -6)) } }
                            }
                        }
                    } }
                    tbody {
                        @for (row, cells) in self.rows.iter().enumerate() {
                            tr { @for (at, it) in cells.iter().enumerate() { (cell(row, at, it)) } }
                        }
                    }
                }
            }
        }
    }
}

/// A bar from 0 to the `mean`, with whiskers for its interval.
pub(super) fn bar(axis: &Axis, mean: Option<Estimate>) -> Markup {
    html! {
        svg aria-hidden="true" {
            (axis.uprights())
            @if let Some(Estimate { value, low, high }) = mean {
                svg y="50%" {
                    rect.mean x=(axis.x(value.min(0.0))) y="-8" width=(axis.width(value)) height="16" {}
                    line.whisker x1=(axis.x(low)) x2=(axis.x(high)) {}
                    @for end in [low, high] {
                        line.whisker x1=(axis.x(end)) x2=(axis.x(end)) y1="-5" y2="5" {}
                    }
                }
            }
        }
    }
}

/// The style of what is blue at `lead` 1, plain at 0 and orange at -1.
pub(super) fn shade(lead: f64) -> String {
    let hue = if lead < 0.0 { "behind" } else { "ahead" };
    let strength = 100.0 * lead.abs().min(1.0);
    format!("--shade:color-mix(in oklab,var(--{hue}) {strength:.0}%,var(--wash))")
}
