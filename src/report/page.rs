//! The frame of every page, and its smallest parts.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The browser itself refuses to fetch anything for the page.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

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
                style { (PreEscaped(include_str!("assets/page.css"))) (PreEscaped(style)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string() + "\n"
}

/// A chart or table under its heading, with a caption that says how to read it.
pub(super) fn figure(class: &str, heading: &str, caption: Markup, content: Markup) -> Markup {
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
