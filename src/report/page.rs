//! The frame of every page, and its smallest parts.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

/// The browser itself refuses to fetch anything for the page.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The rules for strokes and fills, which a chart in a file of its own needs too.
pub(super) const INK: &str = include_str!("assets/ink.css");
/// The variables of the style, in light and in dark. The six `c` are Okabe and Ito's colours, which
/// colour-blind readers can tell apart.
pub(super) const COLOURS: [(&str, &str, &str); 13] = [
    ("paper", "#fff", "#14171b"),
    ("ink", "#1b1f24", "#e8ebee"),
    ("faint", "#59616b", "#a3acb7"),
    ("rule", "#dfe3e8", "#31373f"),
    ("wash", "#f3f5f7", "#1f242a"),
    ("c0", "#0072b2", "#4aa3e8"),
    ("c1", "#d55e00", "#f07830"),
    ("c2", "#009e73", "#1fbf92"),
    ("c3", "#cc79a7", "#cc79a7"),
    ("c4", "#e69f00", "#f0e442"),
    ("c5", "#56b4e9", "#b3e0fa"),
    ("ahead", "#5aa5dc", "#1768a6"),
    ("behind", "#f29e4c", "#a34e08"),
];

/// A whole page, with `style` added to the rules that all pages share.
pub(super) fn document(title: &str, style: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style {
                    ":root{" @for (name, light, _) in COLOURS { "--" (name) ":" (light) ";" } "}"
                    "@media screen and (prefers-color-scheme: dark){:root{"
                    @for (name, _, dark) in COLOURS { "--" (name) ":" (dark) ";" } "}}"
                    (PreEscaped([include_str!("assets/page.css"), INK, style].concat()))
                }
            }
            body { main { (body) } }
        }
    };
    page.into_string() + "\n"
}

/// A chart or table under its heading, with a caption that says how to read it.
pub(super) fn figure(class: &str, heading: &str, caption: impl Render, content: Markup) -> Markup {
    html! {
        figure class=(class) {
            figcaption { h3 { (heading) } p { (caption) } }
            (content)
        }
    }
}

/// A user's label. A long spec wraps between its options, and stays apart from the text around it.
pub(super) fn name(label: &str) -> Markup {
    html! { bdi.name { @for part in label.split_inclusive([':', ',']) { span { (part) } } } }
}

/// A command to copy. It wraps between words, and one click selects all of it.
pub(super) fn command(line: &str) -> Markup {
    html! { code.command { @for word in line.split_inclusive(' ') { span { (word) } } } }
}
