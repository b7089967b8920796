//! The files of a sandbox, each at the same path as outside it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// The system gives up on a chain of links at this length.
const MOST_LINKS: usize = 40;
/// The most entries of a folder that are shown one by one. Each slows every start, and bubblewrap
/// takes no more than 3,000.
const MOST_ENTRIES: usize = 200;

enum Mount {
    ReadOnly,
    /// Lies over something hidden in a folder that is shown whole.
    Cover,
    Link(PathBuf),
}

pub(super) struct Mounts {
    /// By real path, so that a folder comes before what it holds.
    mounts: BTreeMap<PathBuf, Mount>,
    hidden: Vec<PathBuf>,
}

impl Mounts {
    /// The `hidden` paths need not exist yet.
    pub fn without(hidden: &[PathBuf]) -> Self {
        Self {
            mounts: BTreeMap::new(),
            hidden: hidden.iter().map(|path| real(path)).collect(),
        }
    }

    /// Makes `path` readable, with the links that lead to it, if it exists.
    pub fn show(&mut self, path: &Path) {
        if path.exists() {
            let mut links = Vec::new();
            let real = follow(path, &mut links);
            let links = links.into_iter();
            self.mounts
                .extend(links.map(|(link, target)| (link, Mount::Link(target))));
            self.show_real(real);
        }
    }

    /// A folder that holds something hidden is shown entry by entry. So what is made in it later,
    /// such as the run's own folder, never appears. A crowded one is shown whole, with covers.
    fn show_real(&mut self, path: PathBuf) {
        let is_within = |hidden: &PathBuf| hidden.starts_with(&path) && *hidden != path;
        if !self.hidden.iter().any(is_within) {
            self.mounts.insert(path, Mount::ReadOnly);
            return;
        }
        let entries = Vec::from_iter(fs::read_dir(&path).into_iter().flatten().flatten());
        if entries.len() > MOST_ENTRIES {
            for hidden in self.hidden.iter().filter(|hidden| is_within(hidden)) {
                // Only what exists can be covered. What cannot be made now will hold no run later.
                if hidden.exists() || fs::create_dir_all(hidden).is_ok() {
                    self.mounts.entry(hidden.clone()).or_insert(Mount::Cover);
                }
            }
            self.mounts.insert(path, Mount::ReadOnly);
            return;
        }
        for entry in entries.iter().map(|entry| entry.path()) {
            if let Ok(target) = fs::read_link(&entry) {
                self.mounts.insert(entry, Mount::Link(target));
            } else if !self.hidden.contains(&entry) && (entry.is_file() || entry.is_dir()) {
                self.show_real(entry);
            }
        }
    }

    /// The options that tell `bwrap` all this.
    pub fn options(&self) -> Vec<OsString> {
        let mut options = Vec::new();
        // The mounts that hold the present one, and whether each shows its files.
        let mut holders: Vec<(&Path, bool)> = Vec::new();
        for (path, mount) in &self.mounts {
            holders.retain(|(holder, _)| path.starts_with(holder));
            let is_shown = holders.last().is_some_and(|&(_, shows)| shows);
            let shows = !matches!(mount, Mount::Cover);
            if shows == is_shown {
                continue;
            }
            holders.push((path, shows));
            let path = path.as_os_str();
            let words: &[&OsStr] = match mount {
                // Another program may delete an entry of a folder between two starts.
                Mount::ReadOnly => &["--ro-bind-try".as_ref(), path, path],
                Mount::Link(target) => &["--symlink".as_ref(), target.as_ref(), path],
                Mount::Cover if Path::new(path).is_dir() => {
                    &["--size".as_ref(), "4096".as_ref(), "--tmpfs".as_ref(), path]
                }
                Mount::Cover => &["--ro-bind".as_ref(), "/dev/null".as_ref(), path],
            };
            options.extend(words.iter().map(OsString::from));
        }
        options
    }
}

/// Where `path` leads, or will once it exists.
pub(super) fn real(path: &Path) -> PathBuf {
    follow(path, &mut Vec::new())
}

/// The same, and adds each link on the way to `links`, with its target.
fn follow(path: &Path, links: &mut Vec<(PathBuf, PathBuf)>) -> PathBuf {
    let mut real = PathBuf::new();
    let whole = std::env::current_dir().unwrap_or_default().join(path);
    for part in whole.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        if links.len() < MOST_LINKS
            && let Ok(target) = fs::read_link(&real)
        {
            links.push((real.clone(), target.clone()));
            real.pop();
            real = follow(&real.join(target), links);
        }
    }
    real
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_shown_without_what_is_hidden_in_it_and_links_are_not_followed() {
        let scratch = tempfile::tempdir().unwrap();
        let root = real(scratch.path());
        for folder in ["own/lib", "own/runs/old", "own/rival"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink("rival", root.join("own/peek")).unwrap();
        std::os::unix::fs::symlink("own", root.join("alias")).unwrap();
        let hidden = ["alias/rival", "own/runs/new", "own"].map(|path| root.join(path));
        let mut mounts = Mounts::without(&hidden);
        mounts.show(&root.join("alias"));
        let options = mounts.options().join(" ".as_ref()).into_string().unwrap();
        assert_eq!(
            options.replace(root.to_str().unwrap(), ""),
            "--symlink own /alias --ro-bind-try /own/lib /own/lib --symlink rival /own/peek \
             --ro-bind-try /own/runs/old /own/runs/old"
        );
    }
}
