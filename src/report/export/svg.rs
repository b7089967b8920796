//! Lays a chart out as one SVG file. On the page, HTML and its style do that.

use maud::{Markup, PreEscaped, html};

use super::dom::{Node, all, first, text};
use super::ink;

const MARGIN: usize = 12;
/// The height of a line of text, and a width that few of its letters exceed.
const LINE: usize = 16;
const LETTER: usize = 8;
const PANEL: usize = 180;
const PANELS_ACROSS: usize = 4;
const SMALL_PLOT: [usize; 2] = [PANEL - 50, 96];

/// The file of `figure`, if it has a chart.
pub(super) fn chart(figure: Node<'_>, heading: &str, caption: &str) -> Option<String> {
    let mut sheet = Sheet::default();
    if let Some(table) = first(figure, ".bars") {
        sheet.bars(table)?;
    } else if let Some(legend) = first(figure, ".legend") {
        sheet.plot(figure, legend)?;
    } else {
        sheet.panels(figure, first(figure, ".panels")?)?;
    }
    let [width, height] = sheet.size.map(|side| side + 2 * MARGIN);
    let file = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}"))
            font-family="Helvetica, Arial, sans-serif" font-size="12" {
            title { (heading) }
            desc { (caption) }
            style { (ink::style()) }
            rect width="100%" height="100%" fill="#fff" {}
            g transform=(format!("translate({MARGIN} {MARGIN})")) { (PreEscaped(sheet.marks)) }
        }
    };
    Some(file.into_string() + "\n")
}

/// What has been drawn, and the room that it takes.
#[derive(Default)]
struct Sheet {
    marks: String,
    size: [usize; 2],
}

impl Sheet {
    /// Each row's name, bar and figure, under the axis.
    fn bars(&mut self, table: Node<'_>) -> Option<()> {
        const BAR: [usize; 2] = [360, 26];
        let left = all(table, ".label").map(|cell| width(&text(cell))).max()? + MARGIN;
        for (at, row) in all(table, "tr").enumerate() {
            let (top, bar) = (at * BAR[1], first(row, ".bar")?);
            self.drawing(first(bar, "svg")?, [left, top], BAR, "bar");
            // The heading before the axis names the measure, and below it stand the figures.
            let figure = text(bar.prev_sibling()?);
            let drop = if at == 0 { 7 } else { 4 };
            self.text([left + BAR[0] + 3 * MARGIN, top + drop], &figure);
            if at > 0 {
                self.text([0, top + 4], &text(first(row, ".label")?));
            }
        }
        Some(())
    }

    /// A plot with its legend on the right.
    fn plot(&mut self, figure: Node<'_>, legend: Node<'_>) -> Option<()> {
        let size = [520, first(figure, ".crowded").map_or(340, |_| 520)];
        self.drawing(first(first(figure, ".plot")?, "svg")?, [58, 0], size, "");
        let left = self.size[0] + 3 * MARGIN;
        self.cover([left, size[1] + 42]);
        for (at, entry) in legend.children().enumerate() {
            let (top, sample) = (at * (LINE + 4), first(entry, "svg"));
            sample.inspect(|&sample| self.drawing(sample, [left, top], [36, LINE], ""));
            self.text([left + sample.map_or(0, |_| 44), top], &text(entry));
        }
        Some(())
    }

    /// Small plots or boards in rows, each under its name, and then their key.
    fn panels(&mut self, figure: Node<'_>, panels: Node<'_>) -> Option<()> {
        if let Some(shared) = first(figure, ".unseen") {
            self.marks += &ink::content(shared, SMALL_PLOT);
        }
        let mut titles = all(figure, ".axis-title").map(text);
        titles.next().inspect(|up| self.text([0, 0], up));
        for row in Vec::from_iter(panels.children()).chunks(PANELS_ACROSS) {
            let names = row
                .iter()
                .map(|&panel| Some(wrapped(&text(first(panel, "h4")?))));
            let names = names.collect::<Option<Vec<_>>>()?;
            let top = self.size[1] + MARGIN + LINE * names.iter().map(Vec::len).max()?;
            for (at, (&panel, name)) in row.iter().zip(&names).enumerate() {
                let (left, svg) = (at * (PANEL + MARGIN), first(panel, "svg")?);
                for (up, line) in (1..).zip(name.iter().rev()) {
                    self.text([left, top - up * LINE], line);
                }
                if let Some([across, down]) = view_box(svg) {
                    self.drawing(svg, [left, top], [PANEL, PANEL * down / across], "");
                } else {
                    self.drawing(svg, [left + 38, top + 10], SMALL_PLOT, "");
                    self.cover([left + PANEL, top + SMALL_PLOT[1] + 32]);
                }
            }
        }
        if let Some(across) = titles.next() {
            self.text(
                [self.size[0].saturating_sub(width(&across)), self.size[1]],
                &across,
            );
        }
        first(figure, ".key").map_or(Some(()), |key| self.key(key))
    }

    fn key(&mut self, key: Node<'_>) -> Option<()> {
        const WIDTH: usize = 240;
        let colours = first(key, ".ramp")?.attribute("style")?.split([',', ')']);
        let colours = Vec::from_iter(colours.filter(|part| part.starts_with('#')));
        self.text([0, self.size[1] + MARGIN], &text(key.first_child()?));
        let (top, marks) = (self.size[1] + 2, first(key, ".marks")?.children());
        let ramp = html! {
            linearGradient id="ramp" {
                @for (at, colour) in colours.iter().enumerate() {
                    stop offset=(at as f64 / (colours.len() - 1) as f64) stop-color=(colour) {}
                }
            }
            rect y=(top) width=(WIDTH) height="10" fill="url(#ramp)" {}
            @for (at, (mark, anchor)) in marks.zip(["start", "middle", "end"]).enumerate() {
                text.tick x=(at * WIDTH / 2) y=(top + 24) text-anchor=(anchor) { (text(mark)) }
            }
        };
        self.add(ramp, [WIDTH, top + 28]);
        Some(())
    }

    /// Copies `svg` to a place of this `size`, under a `class` by which the style knows it.
    fn drawing(&mut self, svg: Node<'_>, [x, y]: [usize; 2], size: [usize; 2], class: &str) {
        let copy = html! {
            svg class=(class) x=(x) y=(y) width=(size[0]) height=(size[1])
                viewBox=[svg.attribute("viewBox")] {
                (PreEscaped(ink::content(svg, size)))
            }
        };
        self.add(copy, [x + size[0], y + size[1]]);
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

/// The width and height of a board's own units.
fn view_box(svg: Node<'_>) -> Option<[usize; 2]> {
    let mut sides = svg.attribute("viewBox")?.split(' ').skip(2).map(str::parse);
    Some([sides.next()?.ok()?, sides.next()?.ok()?])
}

/// A guess, since the font is the reader's. East Asian letters and emoji take twice the room.
fn width(text: &str) -> usize {
    let letters = text
        .chars()
        .map(|letter| 1 + usize::from(letter >= '\u{2e80}'));
    LETTER * letters.sum::<usize>()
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
