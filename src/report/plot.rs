//! Axes and frames for charts. Places are percentages, so a chart fills any width while its text
//! and lines keep their size.

use std::convert::identity;

use maud::{Markup, html};

use super::figure::Chart;
use super::numbers::duration;
use super::table::Cell;

/// The first digits of round numbers.
const ROUND: [f64; 3] = [1.0, 2.0, 5.0];

/// A scale with its ticks.
#[derive(Clone)]
pub(super) struct Axis {
    pub low: f64,
    pub high: f64,
    is_log: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From 0 to 100%, for shares.
    pub fn shares(steps: u32) -> Self {
        let share = |at| f64::from(at) / f64::from(steps);
        let tick = |at| (share(at), format!("{}%", 100 * at / steps));
        Self::over((0..=steps).map(tick).collect(), false)
    }

    /// From a round number to a round number around `low` to `high`, in about `steps` whole steps.
    pub fn whole(low: f64, high: f64, steps: u32) -> Self {
        let least = (high - low) / f64::from(steps);
        let mut sizes = (0..18).flat_map(|power| ROUND.map(|size| size * 10f64.powi(power)));
        let step = sizes.find(|&size| size >= least).unwrap_or(1e18);
        let first = (low / step).floor() as i64;
        let last = ((high / step).ceil() as i64).max(first + 1);
        let tick = |at| (at as f64 * step, (at as f64 * step).to_string());
        Self::over((first..=last).map(tick).collect(), false)
    }

    /// Round percentages around the shares `low` to `high`.
    pub fn shares_around(low: f64, high: f64) -> Self {
        let ticks = Self::whole(100.0 * low.max(0.0), 100.0 * high.min(1.0), 10).ticks;
        let tick = |(percent, label): (f64, String)| (percent / 100.0, format!("{label}%"));
        Self::over(ticks.into_iter().map(tick).collect(), false)
    }

    /// A log scale around `low` to `high` seconds, as fine as its labels have room for.
    pub fn seconds(low: f64, high: f64) -> Self {
        const MOST_TICKS: usize = 6;
        let around = |(sizes, stride): (&[f64], usize)| {
            let powers = (-24..=24).step_by(stride).map(|power| 10f64.powi(power));
            let decade = |power: f64| sizes.iter().map(move |size| size * power);
            let all: Vec<f64> = powers.flat_map(decade).collect();
            let (below, end) = (all.partition_point(|&tick| tick <= low), all.len() - 1);
            let first = below.clamp(1, end) - 1;
            let last = all.partition_point(|&tick| tick < high);
            all[first..=last.clamp(first + 1, end)].to_vec()
        };
        let fine: [(&[f64], usize); 2] = [(&ROUND, 1), (&[1.0, 3.0], 1)];
        let coarse = (1..=12).map(|stride| (&[1.0][..], stride));
        let mut choices = fine.into_iter().chain(coarse).map(around);
        let ticks = choices.find(|ticks| ticks.len() <= MOST_TICKS);
        let ticks = ticks.unwrap_or(vec![low, high]).into_iter();
        Self::over(ticks.map(|tick| (tick, duration(tick))).collect(), true)
    }

    fn over(ticks: Vec<(f64, String)>, is_log: bool) -> Self {
        Self {
            low: ticks[0].0,
            high: ticks[ticks.len() - 1].0,
            is_log,
            ticks,
        }
    }

    /// How far along `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let warp = if self.is_log { libm::log10 } else { identity };
        ((warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))).clamp(0.0, 1.0)
    }

    /// The place of `value` from the left.
    pub fn x(&self, value: f64) -> String {
        format!("{}%", hundredths(self.share(value)))
    }

    /// The distance of `value` from 0, or from the end that is nearest to 0.
    pub fn width(&self, value: f64) -> String {
        let share = (self.share(value) - self.share(0.0)).abs();
        format!("{}%", hundredths(share))
    }

    /// The place of `value` from the top.
    pub fn y(&self, value: f64) -> String {
        format!("{}%", hundredths(1.0 - self.share(value)))
    }

    /// A thin upright line at each tick.
    pub fn uprights(&self) -> Markup {
        html! {
            @for (value, _) in &self.ticks {
                line.grid x1=(self.x(*value)) x2=(self.x(*value)) y2="100%" {}
            }
        }
    }

    /// The ticks' labels in a row, `drop` pixels below the height `y`.
    pub fn labels(&self, y: &str, drop: i32) -> Markup {
        html! {
            @for (value, label) in &self.ticks {
                text.tick x=(self.x(*value)) y=(y) dy=(drop) text-anchor="middle" { (label) }
            }
        }
    }
}

/// A share in percent, without digits that no screen could show.
fn hundredths(share: f64) -> f64 {
    (share * 10_000.0).round() / 100.0
}

/// A plot's two axes, and its pixels in a file.
pub(super) struct Frame {
    pub x: Axis,
    pub y: Axis,
    pub size: [usize; 2],
}

impl Frame {
    /// The plot of `marks`.
    pub fn draw(&self, description: &str, marks: Markup) -> Markup {
        html! {
            svg role="img" aria-label=(description) {
                (self.x.uprights())
                (self.x.labels("100%", 17))
                @for (value, label) in &self.y.ticks {
                    @let y = self.y.y(*value);
                    line.grid x2="100%" y1=(y) y2=(y) {}
                    text.tick x="-7" y=(y) dy="4" text-anchor="end" { (label) }
                }
                line.axis x2="100%" y1="100%" y2="100%" {}
                line.axis y2="100%" {}
                (marks)
            }
        }
    }

    /// The same as a whole chart, with the titles of its axes.
    pub fn with_legend(
        &self,
        description: &str,
        [across, up]: [&str; 2],
        marks: Markup,
        legend: Vec<(Markup, Cell)>,
    ) -> Chart {
        let marks = html! {
            text x="50%" y="100%" dy="38" text-anchor="middle" { (across) }
            svg y="50%" { text transform="translate(-46) rotate(-90)" text-anchor="middle" { (up) } }
            (marks)
        };
        Chart {
            panels: vec![(Cell::default(), self.draw(description, marks))],
            size: self.size,
            has_axes: true,
            legend,
            axes: String::new(),
        }
    }

    /// The path through `points`, for use inside [`stretched`](Self::stretched).
    pub fn path(&self, points: impl IntoIterator<Item = (f64, f64)>) -> String {
        let [width, height] = self.size.map(|side| side as f64);
        let point = |(x, y)| {
            let (x, y) = (width * self.x.share(x), height * (1.0 - self.y.share(y)));
            format!("{x:.2},{y:.2}")
        };
        let mut points = Vec::from_iter(points.into_iter().map(point));
        points.dedup();
        format!("M{}", points.join(" "))
    }

    /// Fits `paths`, which cannot be given in percentages, to the plot. In a file that changes
    /// nothing, since few programs can stretch a line and keep its width.
    pub fn stretched(&self, paths: Markup) -> Markup {
        let [width, height] = self.size;
        html! { svg viewBox={ "0 0 " (width) " " (height) } preserveAspectRatio="none" { (paths) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|tick| tick.1.as_str()).collect()
    }

    #[test]
    fn an_axis_runs_between_round_numbers() {
        assert_eq!(
            labels(&Axis::whole(12.0, 36.0, 5)),
            ["10", "15", "20", "25", "30", "35", "40"]
        );
        assert_eq!(labels(&Axis::whole(0.0, 0.0, 5)), ["0", "1"]);
        assert_eq!(
            labels(&Axis::shares_around(0.484, 0.505)),
            ["48%", "49%", "50%", "51%"]
        );
        assert_eq!(
            labels(&Axis::seconds(3e-7, 1.5e-6)),
            ["200 ns", "500 ns", "1 µs", "2 µs"]
        );
        assert_eq!(
            labels(&Axis::seconds(2e-6, 3.0)),
            ["1 µs", "100 µs", "10 ms", "1 s", "100 s"]
        );
    }

    #[test]
    fn places_are_measured_from_the_left_and_from_the_top() {
        let (shares, times) = (Axis::shares(4), Axis::seconds(1.1e-3, 0.09));
        assert_eq!([shares.x(0.25), shares.y(0.25)], ["25%", "75%"]);
        assert_eq!(times.x(0.01), "50%");
    }
}
