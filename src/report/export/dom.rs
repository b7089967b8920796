//! Finds the parts of a figure in its markup.

use maud::Markup;

pub(super) type Node<'a> = roxmltree::Node<'a, 'a>;

/// HTML's line break is no XML, and XML forbids a few characters that a label may hold.
pub(super) fn as_xml(figures: Markup) -> String {
    let is_forbidden = |letter: char| letter.is_control() || "\u{fffe}\u{ffff}".contains(letter);
    let text = figures.into_string().replace("<br>", ", ");
    format!("<main>{}</main>", text.replace(is_forbidden, "\u{fffd}"))
}

/// Whether `node` fits `selector`, which is a tag, or a dot and a class.
pub(super) fn is(node: Node<'_>, selector: &str) -> bool {
    let mut classes = node.attribute("class").unwrap_or_default().split(' ');
    match selector.strip_prefix('.') {
        Some(class) => classes.any(|own| own == class),
        None => node.has_tag_name(selector),
    }
}

pub(super) fn all<'a>(within: Node<'a>, selector: &'a str) -> impl Iterator<Item = Node<'a>> {
    within.descendants().filter(move |&node| is(node, selector))
}

pub(super) fn first<'a>(within: Node<'a>, selector: &'a str) -> Option<Node<'a>> {
    all(within, selector).next()
}

/// All the text in `node`, with signs for what only the page's style sets apart.
pub(super) fn text(node: Node<'_>) -> String {
    let part = |part: Node<'_>| {
        let is_in = |selector| part.parent().is_some_and(|parent| is(parent, selector));
        match part.text().unwrap_or_default() {
            number if is_in(".number") => format!("{number} "),
            aside if is_in("small") && !is(node, "td") => format!("({aside})"),
            plain => plain.to_owned(),
        }
    };
    let parts = node.descendants().filter(Node::is_text).map(part);
    String::from_iter(parts).trim().to_owned()
}
