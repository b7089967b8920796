//! A folder of entrants.

use std::fs::DirEntry;
use std::path::Path;

use fogbench_games::{Error, Result};

use super::entrants::label_fault;
use crate::limits;
use crate::store::{Entrant, layout, submission};

/// Everything in `class`, as a bot under its name. Whatever is wrong with one shows at its start,
/// so that it is absent and stops nothing.
pub(super) fn all_in(class: &Path) -> Result<Vec<Entrant>> {
    let cannot = |cause: String| Error::file("take bots from", class, cause);
    let mut entries = submission::entries(class).map_err(|error| cannot(error.to_string()))?;
    entries.retain(|entry| entry.path().is_dir() || submission::parts(&entry.path()).0 != "readme");
    let is_run = |path: &Path| layout::holds_run(path) && submission::sources_in(path).is_empty();
    entries.retain(|entry| !is_run(&entry.path()));
    if entries.is_empty() {
        let cure = "put each entrant's folder or zip file in it, or enter one bot as dir:FOLDER";
        return Err(cannot(format!("it holds no entry; {cure}")));
    }
    // A folder with a fit name has the first right to it.
    entries
        .sort_by_cached_key(|entry| !is_folder(entry) || fitted(&name_of(entry)) != name_of(entry));
    let mut bots = Vec::new();
    for entry in &entries {
        let path = entry.path().display().to_string();
        // A spec is trimmed, and would then name a rival's folder.
        let end = if path.ends_with(char::is_whitespace) {
            "/"
        } else {
            ""
        };
        let spec = format!("{}{path}{end}", Entrant::DIR);
        let mut bot = Entrant::labelled(&free_label(entry, &bots), &spec);
        for settings in bot.programs_mut() {
            settings.refuses_link = entry.path().is_symlink();
        }
        bots.push((entry.file_name(), bot));
    }
    bots.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(bots.into_iter().map(|(_, bot)| bot).collect())
}

fn name_of(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().into_owned()
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.path().is_dir()
}

/// A file's name without its ending. If that is `taken`, the whole name, or else that with a number.
fn free_label<T>(entry: &DirEntry, taken: &[(T, Entrant)]) -> String {
    let name = name_of(entry);
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if !is_folder(entry) => stem.trim_end_matches(".tar"),
        _ => &name,
    };
    let is_taken = |label: &str| {
        let mut labels = taken.iter().map(|(_, bot)| bot.label.to_lowercase());
        labels.any(|other| other == label.to_lowercase())
    };
    let (mut label, mut number) = (fitted(stem), 1);
    while is_taken(&label) {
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
