//! Which files a sandboxed bot sees: its own, and none of the run's or a rival's.

use std::env;
use std::path::{Path, PathBuf};

use fogbench_games::{Error, Result};

use crate::engine::request::Request;
use crate::outside::{Access, installation, on_path};
use crate::store::Entrant;
use crate::store::files::disk::folder_of;
use crate::store::runs::layout;

/// What no bot may see unless it is its own.
pub(super) fn private_paths(request: &Request) -> Vec<PathBuf> {
    // Builds and unpacked entries go to the temporary folder.
    let mut paths = vec![layout::DATED_RUNS.into(), env::temp_dir()];
    paths.extend(request.folder().map(Path::to_owned));
    paths.extend(request.reuse.clone());
    if let Some(config) = &request.config {
        let run = Some(folder_of(config)).filter(|folder| layout::holds_run(folder));
        paths.extend([config.clone()].into_iter().chain(run));
    }
    let programs = request.entrants().flat_map(|(bot, _)| bot.programs());
    paths.extend(programs.flat_map(own_paths));
    paths
}

/// What `entrant` sees, if the `private` paths are those of its run.
pub(super) fn of(entrant: &Entrant, private: &[PathBuf]) -> Result<Access> {
    let mut readable = own_paths(entrant);
    // Only the user names the program of a command. That of a bot.toml opens no door.
    let program = entrant.words().and_then(|words| words.into_iter().next());
    let program = program.filter(|name| !name.contains('/'));
    let mut files = entrant.named_files();
    files.retain(|file| is_installed(file));
    files.extend(program.and_then(|name| on_path(&name)));
    readable.extend(files.iter().flat_map(|file| installation(file)));
    for path in entrant.settings().limits.sandbox_read {
        path.metadata()
            .map_err(|error| Error::file("let bots read", &path, error))?;
        readable.push(path);
    }
    Ok(Access {
        readable,
        hidden: private.to_vec(),
        writable: None,
    })
}

/// Whether `entrant` is a link in a folder of entrants. What that leads to is not its own.
pub(super) fn is_refused_link(entrant: &Entrant) -> bool {
    // Without a slash at its end, which would follow the link.
    let is_link = |entry: PathBuf| entry.components().as_path().is_symlink();
    entrant.settings().refuses_link && entrant.submission().is_some_and(is_link)
}

/// A bot's folder or file. For a command, that is the files that it names with the folders that hold them,
/// or else the folder in which it runs.
fn own_paths(entrant: &Entrant) -> Vec<PathBuf> {
    if let Some(submission) = entrant.submission() {
        let is_there = submission.exists() && !is_refused_link(entrant);
        return Vec::from_iter(is_there.then_some(submission));
    }
    let mut files = entrant.named_files();
    files.retain(|file| !is_installed(file));
    let mut folders = Vec::from_iter(files.iter().map(|file| folder_of(file)));
    if files.is_empty() {
        folders.push(entrant.settings().cwd.unwrap_or(".".into()));
    }
    folders.retain(|folder| folder.exists() && !is_common_ground(folder));
    [files, folders].concat()
}

/// Whether `file` is a program that any bot may use, such as /usr/bin/python3 or that of a virtual
/// environment.
pub(super) fn is_installed(file: &Path) -> bool {
    let folder = folder_of(file);
    folder.ends_with("bin") && folder.with_file_name("lib").is_dir()
}

/// Whether `folder` holds far more than a bot: it is, or holds, the home or the temporary folder.
pub(super) fn is_common_ground(folder: &Path) -> bool {
    let common = env::home_dir().into_iter().chain([env::temp_dir()]);
    let mut common = common.filter_map(|path| path.canonicalize().ok());
    let folder = folder.canonicalize();
    folder.is_ok_and(|folder| common.any(|path| path.starts_with(&folder)))
}
