//! Lays a figure out as one SVG file. On the page, HTML and its style do that.

use maud::{Markup, PreEscaped, html};

use crate::report::figure::{Chart, Figure, KEY_SIZE};
use crate::report::page::{COLOURS, INK};
use crate::report::table::{Table, bar};

const MARGIN: usize = 12;
/// The height of a line of text, and a width that few of its letters exceed.
const LINE: usize = 16;
const LETTER: usize = 8;
const PANEL: usize = 180;
const PANELS_ACROSS: usize = 4;

/// The file of `figure`, if it has a chart or bars.
pub(super) fn file(figure: &Figure, heading: &str) -> Option<String> {
    let mut sheet = Sheet::default();
    match &figure.chart {
        Some(chart) if chart.legend.is_empty() => sheet.panels(chart),
        Some(chart) => sheet.plot(chart),
        None => sheet.bars(figure.table.as_ref()?)?,
    }
    if let Some(key) = &figure.key {
        sheet.draw(key, [0, sheet.size[1] + MARGIN], KEY_SIZE);
    }
    // Converters and editors know no variables.
    let mut style = INK.to_owned();
    for (name, light, _) in COLOURS {
        style = style.replace(&format!("var(--{name})"), light);
    }
    let [width, height] = sheet.size.map(|side| side + 2 * MARGIN);
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}"))
            font-family="Helvetica, Arial, sans-serif" font-size="12" {
            title { (heading) }
            desc { (figure.caption) }
            style { (style) }
            rect width="100%" height="100%" fill="#fff" {}
            g transform=(format!("translate({MARGIN} {MARGIN})")) { (PreEscaped(sheet.marks)) }
        }
    };
    // A label may hold these, but XML may not.
    let text = file.into_string() + "\n";
    Some(text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

/// What has been drawn, and the room that it takes.
#[derive(Default)]
struct Sheet {
    marks: String,
    size: [usize; 2],
}

impl Sheet {
    /// Each row's name, bar and figure, under the axis.
    fn bars(&mut self, table: &Table) -> Option<()> {
        const BAR: [usize; 2] = [360, 26];
        let (column, axis, means) = table.bars.as_ref()?;
        let names = table.rows.iter().map(|row| &row[column - 1].text);
        let left = names.map(|name| width(name)).max()? + MARGIN;
        let right = left + BAR[0] + 3 * MARGIN;
        self.draw(&axis.labels("100%", -6), [left, 0], BAR);
        self.text([right, 7], &table.headings()[*column]);
        for ((at, row), &mean) in (1..).zip(&table.rows).zip(means) {
            self.text([0, at * BAR[1] + 4], &row[column - 1].text);
            self.draw(&bar(axis, mean), [left, at * BAR[1]], BAR);
            self.text([right, at * BAR[1] + 4], &row[*column].text);
        }
        Some(())
    }

    /// A plot with its legend on the right.
    fn plot(&mut self, chart: &Chart) {
        self.draw(&chart.panels[0].1, [58, 0], chart.size);
        let left = self.size[0] + 3 * MARGIN;
        self.cover([left, chart.size[1] + 42]);
        for (at, (sign, entry)) in chart.legend.iter().enumerate() {
            self.draw(sign, [left, at * (LINE + 4)], [36, LINE]);
            self.text([left + 44, at * (LINE + 4)], &entry.plain());
        }
    }

    /// Small plots or boards in rows, each under its name.
    fn panels(&mut self, chart: &Chart) {
        let inset = if chart.has_axes { [38, 10] } else { [0, 0] };
        self.text([0, 0], &chart.axes);
        for row in chart.panels.chunks(PANELS_ACROSS) {
            let names = Vec::from_iter(row.iter().map(|(title, _)| wrapped(&title.plain())));
            let top = self.size[1] + MARGIN + LINE * names.iter().map(Vec::len).max().unwrap_or(0);
            for (at, ((_, drawing), name)) in row.iter().zip(&names).enumerate() {
                let left = at * (PANEL + MARGIN);
                for (up, line) in (1..).zip(name.iter().rev()) {
                    self.text([left, top - up * LINE], line);
                }
                self.draw(drawing, [left + inset[0], top + inset[1]], chart.size);
                self.cover([left + PANEL, top + chart.size[1] + 3 * inset[1]]);
            }
        }
    }

    fn draw(&mut self, drawing: &Markup, [x, y]: [usize; 2], [width, height]: [usize; 2]) {
        let placed = html! { svg x=(x) y=(y) width=(width) height=(height) { (drawing) } };
        self.add(placed, [x + width, y + height]);
    }

    /// A line of text with this top left corner.
    fn text(&mut self, [x, y]: [usize; 2], line: &str) {
        let mark = html! { text x=(x) y=(y + 13) { (line) } };
        self.add(mark, [x + width(line), y + LINE]);
    }

    fn add(&mut self, mark: Markup, corner: [usize; 2]) {
        self.marks += &(mark.into_string() + "\n");
        self.cover(corner);
    }

    fn cover(&mut self, corner: [usize; 2]) {
        self.size = [0, 1].map(|side| self.size[side].max(corner[side]));
    }
}

/// A guess, since the font is the reader's. East Asian letters and emoji take twice the room.
fn width(text: &str) -> usize {
    let wide = text.chars().filter(|&letter| letter >= '\u{2e80}');
    LETTER * (text.chars().count() + wide.count())
}

/// `name` in lines that fit a panel, broken between its words or options where that will do.
fn wrapped(name: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in name.split_inclusive([' ', ':', ',', '/']) {
        let is_long = width(word) > PANEL;
        for part in word.split_inclusive(|_| is_long) {
            if width(&line) + width(part) > PANEL {
                lines.push(std::mem::take(&mut line));
            }
            line += part;
        }
    }
    lines.push(line);
    lines
}
