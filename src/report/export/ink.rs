//! Makes the page's drawings stand on their own, in SVG that converters and editors read too.

use maud::html;

use super::dom::{Node, is};

/// The page's rules for strokes and fills, with the light colours in place of its variables.
pub(super) fn style() -> String {
    let [page, report] = [
        include_str!("../assets/page.css"),
        include_str!("../assets/report.css"),
    ];
    let is_ink = |rule: &&str| {
        rule.contains("stroke:") || rule.contains("stroke-") || rule.contains("fill:")
    };
    let rules = page.lines().chain(report.lines()).filter(is_ink);
    let mut style = Vec::from_iter(rules).join("\n");
    // The light colours come first, and leave nothing for the dark ones to replace.
    let variables = page
        .lines()
        .filter_map(|line| line.trim().strip_prefix("--")?.split_once(": "));
    for (name, colour) in variables {
        style = style.replace(&format!("var(--{name})"), colour.trim_end_matches(';'));
    }
    style
}

/// The content of the drawing `svg`, for a place of this `size`.
pub(super) fn content(svg: Node<'_>, size: [usize; 2]) -> String {
    svg.children().map(|node| copy(node, size)).collect()
}

fn copy(node: Node<'_>, size: [usize; 2]) -> String {
    let escaped = |text: &str| html! { (text) }.into_string();
    if node.is_text() {
        return escaped(node.text().unwrap_or_default());
    } else if is(node, ".stretched") {
        return content(node, size);
    }
    let is_stretched = |outer| is(outer, ".stretched") || is(outer, "defs");
    let attribute = |attribute: roxmltree::Attribute<'_, '_>| match attribute.name() {
        "d" if node.ancestors().any(is_stretched) => {
            format!(" d=\"{}\"", scaled(attribute.value(), size))
        }
        name => format!(" {name}=\"{}\"", escaped(attribute.value())),
    };
    let attributes = String::from_iter(node.attributes().map(attribute));
    let tag = node.tag_name().name();
    format!("<{tag}{attributes}>{}</{tag}>", content(node, size))
}

/// A `path` in percentages as one in pixels. Few programs can stretch a line and keep its width.
fn scaled(path: &str, [width, height]: [usize; 2]) -> String {
    let pixels = |percent: &str, of: usize| Some(percent.parse::<f64>().ok()? * of as f64 / 100.0);
    let point = |point: &str| {
        let (x, y) = point.split_once(',')?;
        Some(format!(
            "{:.1},{:.1}",
            pixels(x, width)?,
            pixels(y, height)?
        ))
    };
    let points = path.trim_start_matches('M').split(' ').filter_map(point);
    format!("M{}", Vec::from_iter(points).join(" "))
}
