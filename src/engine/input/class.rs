//! A folder of entrants.

use std::path::Path;

use fogbench_games::{Error, Result};

use super::entrants::label_fault;
use crate::limits;
use crate::store::Entrant;
use crate::store::bots::submission::{self, name_of};
use crate::store::runs::layout;

/// Everything in `class`, as a bot under its name. Whatever is wrong with one shows at its start,
/// so that it is absent and stops nothing.
pub(super) fn all_in(class: &Path) -> Result<Vec<Entrant>> {
    let cannot = |cause: String| Error::file("take bots from", class, cause);
    let mut entries = submission::entries(class).map_err(|error| cannot(error.to_string()))?;
    entries.retain(|entry| entry.is_dir() || submission::parts(entry).0 != "readme");
    let is_run = |path: &Path| layout::holds_run(path) && submission::sources_in(path).is_empty();
    entries.retain(|entry| !is_run(entry));
    if entries.is_empty() {
        let cure = "put each entrant's folder or zip file in it, or enter one bot as dir:FOLDER";
        return Err(cannot(format!("it holds no entry; {cure}")));
    }
    // A folder with a fit name has the first right to it.
    let is_fit = |name: String| fitted(&name) == name;
    let is_first = |&at: &usize| entries[at].is_dir() && is_fit(name_of(&entries[at]));
    let (first, rest): (Vec<_>, Vec<_>) = (0..entries.len()).partition(is_first);
    let mut labels = vec![String::new(); entries.len()];
    for at in [first, rest].concat() {
        labels[at] = free_label(&entries[at], &labels);
    }
    let bots = labels.iter().zip(&entries);
    Ok(bots.map(|(label, entry)| bot(label, entry)).collect())
}

fn bot(label: &str, entry: &Path) -> Entrant {
    let mut spec = format!("{}{}", Entrant::DIR, entry.display());
    // A spec is trimmed, and would then name a rival's folder.
    if spec.ends_with(char::is_whitespace) {
        spec.push('/');
    }
    let mut bot = Entrant::labelled(label, &spec);
    for settings in bot.programs_mut() {
        settings.refuses_link = entry.is_symlink();
    }
    bot
}

/// A file's name without its ending. If that is `taken`, the whole name, or else that with a number.
fn free_label(entry: &Path, taken: &[String]) -> String {
    let name = name_of(entry);
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if !entry.is_dir() => stem.trim_end_matches(".tar"),
        _ => &name,
    };
    let is_taken = |label: String| taken.iter().any(|it| it.to_lowercase() == label);
    let (mut label, mut number) = (fitted(stem), 1);
    while is_taken(label.to_lowercase()) {
        label = match number {
            1 => fitted(&name),
            _ => format!("{} ({number})", shortened(&fitted(&name))),
        };
        number += 1;
    }
    label
}

/// `name`, changed if it is unfit for a label.
fn fitted(name: &str) -> String {
    let name = name.replace(char::is_control, "_");
    match name.trim() {
        name if label_fault(name).is_none() => name.to_owned(),
        name => format!("_{}", shortened(name)),
    }
}

/// `name` with room for a mark or a number.
fn shortened(name: &str) -> String {
    let start = String::from_iter(name.chars().take(limits::LABEL_CHARS - 10));
    start.trim_end().to_owned()
}
