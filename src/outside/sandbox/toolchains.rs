//! What every bot may read: the system's programs, and the languages that the user has installed.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::outside::platform::is_executable;

const SYSTEM: [&str; 7] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
];
/// How the names in /etc begin that programs need in order to start.
const SETTINGS: [&str; 9] = [
    "alternatives",
    "group",
    "java",
    "ld.so",
    "localtime",
    "mono",
    "passwd",
    "python",
    "R",
];
/// A script may start any of these, so all are shown.
const USUAL_PROGRAMS: [&str; 8] = [
    "python3", "python", "node", "java", "javac", "cc", "c++", "rustc",
];
/// What is shown of the folder in which a toolchain is installed. Other parts may hold secrets.
const PARTS: [&str; 12] = [
    "bin",
    "conf",
    "include",
    "lib",
    "lib64",
    "libexec",
    "pyenv.d",
    "pyvenv.cfg",
    "release",
    "shims",
    "version",
    "versions",
];

const RUSTUP_PARTS: [&str; 3] = ["settings.toml", "toolchains", "update-hashes"];

/// The system's programs, and the usual toolchains as our own PATH has them.
pub(super) fn shared() -> Vec<PathBuf> {
    let mut paths = SYSTEM.map(PathBuf::from).to_vec();
    let is_needed = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings.filter(|entry| entry.file_name().to_str().is_some_and(is_needed));
    paths.extend(settings.map(|entry| entry.path()));
    let found = USUAL_PROGRAMS.into_iter().filter_map(on_path);
    paths.extend(found.flat_map(|file| installation(&file)));
    let rustup = rustup_home().into_iter();
    paths.extend(rustup.flat_map(|home| RUSTUP_PARTS.map(|part| home.join(part))));
    paths
}

/// `program`, with the libraries that lie beside it or beside the file that it is a link to.
pub(crate) fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    let files = [std::path::absolute(program), fs::canonicalize(program)];
    for folder in files.iter().flatten().filter_map(|file| file.parent()) {
        if folder.ends_with("bin") || folder.ends_with("shims") {
            paths.extend(PARTS.map(|part| folder.with_file_name(part)));
        }
    }
    paths
}

pub(crate) fn on_path(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
    folders
        .map(|folder| folder.join(name))
        .find(|file| is_executable(file))
}

pub(super) fn rustup_home() -> Option<PathBuf> {
    let usual = || Some(env::home_dir()?.join(".rustup"));
    env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(usual)
}
