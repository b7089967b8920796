//! The parts that the report's tables share: bars with intervals, and shaded cells.

use maud::{Markup, html};

use super::plot::Axis;
use crate::stats::Estimate;

/// A table that scrolls sideways, by touch or by keyboard, where it does not fit.
pub(super) fn scrolling(class: &str, head: Markup, body: Markup) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table class=(class) { thead { (head) } tbody { (body) } }
        }
    }
}

/// A table of `labels` with a [`bar`] along `axis` for `measure`, its interval, and more `figures`.
pub(super) fn with_bars(
    is_ranked: bool,
    labels: &str,
    measure: &str,
    axis: &Axis,
    figures: &[&str],
    body: Markup,
) -> Markup {
    let head = html! {
        tr {
            @if is_ranked { th scope="col" { "#" } }
            th.label scope="col" { (labels) }
            th scope="col" { (measure) }
            th.bar scope="col" { svg { (axis.labels("100%", -6)) } }
            th scope="col" { "95% interval" }
            @for heading in figures { th scope="col" { (heading) } }
        }
    };
    scrolling("bars", head, body)
}

/// A bar from 0 to `value`, with whiskers for its `interval`.
pub(super) fn bar(axis: &Axis, value: Option<f64>, interval: Option<Estimate>) -> Markup {
    html! {
        td.bar {
            svg aria-hidden="true" {
                (axis.uprights())
                svg y="50%" {
                    @if let Some(value) = value {
                        rect x=(axis.x(value.min(0.0))) y="-8" width=(axis.width(value)) height="16" {}
                    }
                    @if let Some(Estimate { low, high, .. }) = interval {
                        line.whisker x1=(axis.x(low)) x2=(axis.x(high)) {}
                        @for end in [low, high] {
                            line.whisker x1=(axis.x(end)) x2=(axis.x(end)) y1="-5" y2="5" {}
                        }
                    }
                }
            }
        }
    }
}

/// The style of a cell that is blue at `lead` 1, plain at 0 and orange at -1.
pub(super) fn shade(lead: f64) -> String {
    let colour = if lead < 0.0 { "behind" } else { "ahead" };
    let strength = 100.0 * lead.abs().min(1.0);
    format!("--hue:var(--{colour});--mix:{strength:.0}%")
}

/// The key to [`shade`], with labels from its orange end to its blue one.
pub(super) fn shade_key(title: &str, labels: [&str; 3]) -> Markup {
    key(title, html! { div.ramp.shades {} }, labels)
}

/// The key to a colour `ramp`, with labels for its ends and its middle.
pub(super) fn key(title: &str, ramp: Markup, labels: [&str; 3]) -> Markup {
    html! {
        div.key {
            div { (title) }
            (ramp)
            div.marks { @for label in labels { span { (label) } } }
        }
    }
}
