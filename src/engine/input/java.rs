//! Lays Java sources out as `javac` wants them: in UTF-8 with no byte order mark, and by package.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::store::bots::submission::text_of;

/// Where `file` belongs in a tree of packages.
pub(super) fn place(file: &Path) -> PathBuf {
    let text = text_of(file);
    let mut lines = text.lines();
    let package = lines.find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    // Only names are kept, so that the path cannot lead out of the tree.
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"_$".contains(letter);
    let folder = PathBuf::from_iter(package.unwrap_or_default().0.split(is_gap));
    let name = Path::new(file.file_name().unwrap_or_default());
    folder.join(name.with_extension("java"))
}

/// The full name of the class in `file`.
pub(super) fn class(file: &Path) -> String {
    let place = place(file).with_extension("");
    Vec::from_iter(place.iter().map(|part| part.to_string_lossy())).join(".")
}

/// Copies `files` into `tree`. Of two for one place, the first is taken.
pub(super) fn lay_out(files: &[PathBuf], tree: &Path) -> io::Result<()> {
    files.iter().rev().try_for_each(|file| {
        let copy = tree.join(place(file));
        fs::create_dir_all(copy.parent().unwrap_or(tree))?;
        fs::write(copy, text_of(file))
    })
}
